// The quick form of scripts/fuzz: each target's seeds, and some damaged copies of them.
#include "tests/fuzz/target.h"
#include "tests/unit/support/test.h"

enum {
    COPIES = 3
};

struct trial {
    struct seeds seeds;
    const struct fuzz_target *target;
    struct quick_rng rng;
    int count;
};

static void run_damaged(struct trial *trial, struct bytes sound)
{
    int place = quick_below(&trial->rng, (int)sound.size);
    size_t size = quick_below(&trial->rng, 4) ? sound.size : (size_t)place + 1;
    char *copy = memory_copy(sound.data, size);
    copy[place] = (char)(copy[place] ^ (1 << quick_below(&trial->rng, 8)));
    trial->target->run((struct bytes){copy, size});
    free(copy);
}

static void run_seed(struct seeds *seeds, struct bytes input)
{
    struct trial *trial = CONTAINER_OF(seeds, struct trial, seeds);
    trial->target->run(input);
    for (int i = 0; i < COPIES; i++)
        run_damaged(trial, input);
    trial->count++;
}

static size_t count_targets(void)
{
    size_t count = 0;
    while (fuzz_target_name(count))
        count++;
    return count;
}

TEST_EACH(a_target_keeps_its_promises, count_targets())
{
    struct trial trial = {.seeds.add = run_seed,
                          .target = fuzz_target_find(fuzz_target_name((size_t)row)),
                          .rng = quick_from_seed(&(struct seed){{3}})};
    trial.target->make_seeds(&trial.seeds);
    ck_assert_int_gt(trial.count, 1);
}
