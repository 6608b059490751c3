// Computer players, written against ruleset.h alone.
#pragma once

#include "common/rules.h"

// Stored with a seat: add to the end.
enum bot_level {
    BOT_RANDOM,
    BOT_LEVEL_COUNT
};

// The levels' names, by level. Ends with NULL.
extern const char *const bot_levels[];

// For a seat that is to move. The choice depends only on `rng` and on what that seat may know.
void bot_choose(enum bot_level level, const struct rules *rules, const void *state, int seat,
                struct quick_rng *rng, union action_space *action);
