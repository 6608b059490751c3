// What is fuzzed. A target takes any bytes, and aborts if a promise is broken.
#pragma once

#include "common/base/memory.h"
#include "common/game_kit.h"
#include "common/referee.h"

// Gets each sound input from which the fuzzer starts.
struct seeds {
    void (*add)(struct seeds *seeds, struct bytes input);
};

struct fuzz_target {
    const char *name;
    void (*make_seeds)(struct seeds *seeds);
    void (*run)(struct bytes input);
    const struct fuzz_target *next;
};

void fuzz_register(struct fuzz_target *target);
// Lists a target, ahead of the constructors that count them.
#define FUZZ_TARGET(name, make_seeds, run)                                 \
    BEFORE_MAIN static void register_##name(void)                          \
    {                                                                      \
        static struct fuzz_target target = {#name, make_seeds, run, NULL}; \
        fuzz_register(&target);                                            \
    }

// Each ruleset is a target too, under its id.
const struct fuzz_target *ruleset_target(const struct ruleset *ruleset);

// NULL past the last.
const char *fuzz_target_name(size_t index);
// NULL for an unknown name. A process fuzzes one ruleset at most.
const struct fuzz_target *fuzz_target_find(const char *name);

void fuzz_require(bool holds, const char *promise);
void fuzz_require_reason(const struct error *error);
// Ends it.
void fuzz_require_sound(struct referee *referee);
// Also frees it.
void fuzz_require_json(struct buffer *text, const char *promise);
// Adds it and frees it.
void fuzz_add_seed(struct seeds *seeds, struct buffer *input);

// Reads a player's map, and starts a game on it.
void fuzz_map(struct bytes input);
// Shows the state, lists its actions, and plays a few.
void fuzz_play_on(const struct rules *rules, void *state);
// The same from the start, if a game can be made from these.
void fuzz_start_game(const struct ruleset *ruleset, const struct cJSON *options,
                     const struct map_document *map);
