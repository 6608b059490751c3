// Joins a target to libFuzzer. scripts/fuzz runs it.
//
// FUZZ_TARGET names the target, and without it the names are printed. Its seeds are written to the
// folder FUZZ_CORPUS.
#include <stdio.h>

#include "tests/fuzz/target.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const struct fuzz_target *target;

static void write_seed(struct seeds *seeds, struct bytes input)
{
    static int count;
    (void)seeds;
    struct buffer path = {0};
    buffer_printf(&path, "%s/seed-%d", getenv("FUZZ_CORPUS"), count++);
    FILE *file = fopen(buffer_text(&path), "wb");
    fuzz_require(file && fwrite(input.data, input.size, 1, file) == 1 && fclose(file) == 0,
                 "a seed is written");
    buffer_free(&path);
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    (void)argc;
    (void)argv;
    const char *name = getenv("FUZZ_TARGET");
    if (!name) {
        for (size_t i = 0; fuzz_target_name(i); i++)
            puts(fuzz_target_name(i));
        exit(0);
    }
    target = fuzz_target_find(name);
    fuzz_require(target, "FUZZ_TARGET names a target");
    if (getenv("FUZZ_CORPUS"))
        target->make_seeds(&(struct seeds){write_seed});
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    target->run((struct bytes){(const char *)data, size});
    return 0;
}
