// Computer players, written against ruleset.h alone.
#pragma once

#include "common/referee.h"

// Stored with a seat: add to the end.
enum bot_level {
    BOT_RANDOM,
    BOT_EASY,
    BOT_HARD,
    BOT_EXPERT,
    BOT_LEVEL_COUNT
};

// The levels' names, by level. Ends with NULL.
extern const char *const bot_levels[];

// How much a bot may think. A node is one position looked at, so that the choice repeats on any
// machine. `should_stop` is for a cap on time: a search asks it about once a millisecond, and on
// true plays the best that it has found.
struct bot_budget {
    int64_t nodes;
    bool (*should_stop)(void *context); // may be NULL
    void *context;
};

// A ruleset's own search, for every level but BOT_RANDOM.
struct own_bots {
    int64_t usual_nodes[BOT_LEVEL_COUNT];
    void (*choose)(enum bot_level level, const struct bot_budget *budget, const void *setup,
                   const void *state, int seat, struct quick_rng *rng, void *action);
};

// About 0.1 s of one core for BOT_HARD and 1 s for BOT_EXPERT, with no cap on time.
struct bot_budget bot_usual_budget(enum bot_level level, const struct ruleset *ruleset);

// For a seat that is to move. The choice depends only on `rng`, the budget and what that seat may
// know. It is legal however small the budget is.
void bot_choose(enum bot_level level, const struct bot_budget *budget,
                const struct referee *referee, const void *state, int seat, struct quick_rng *rng,
                union action_space *action);
