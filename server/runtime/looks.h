// What a name looks like, so that nobody can take one that passes for another's.
#pragma once

#include <stdbool.h>

#include "server/runtime/arena.h"

// Two skeletons (UTS 39), since case must not matter and yet changes what a letter resembles:
// "BiII" passes for "Bill" only as it is typed, and "BILL" is that name only in small letters.
struct looks {
    const char *typed;
    const char *small;
};

// `name` is a tidy line. Both are "" if nothing of it shows. They last as long as the arena.
struct looks looks_of(struct arena *arena, const char *name);
// Whether either of one's skeletons is either of the other's.
bool looks_alike(struct looks left, struct looks right);
