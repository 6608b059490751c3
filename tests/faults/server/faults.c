#include "tests/faults/server/faults.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int fault_random(int limit)
{
    static _Thread_local unsigned state;
    const char *seed = getenv("FAULT_SEED");
    if (state == 0 && seed)
        state = (unsigned)strtoul(seed, NULL, 10);
    return rand_r(&state) % limit;
}

bool fault_strikes(const char *name)
{
    FILE *file = fopen("faults", "re");
    if (!file)
        return false;
    long odds = 0;
    size_t length = strlen(name);
    for (char line[64]; fgets(line, sizeof line, file);) {
        if (strncmp(line, name, length) == 0 && line[length] == ' ')
            odds = strtol(line + length, NULL, 10);
    }
    fclose(file);
    return odds > 0 && fault_random((int)odds) == 0;
}
