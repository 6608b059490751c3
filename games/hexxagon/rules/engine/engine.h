// The rules and the searches, on bit sets. They are written once, in this folder's other headers,
// and compiled for each width of set, so that a board of up to 64 cells is played in single words.
#pragma once

#include "common/bots/bot.h"
#include "games/hexxagon/rules/setup.h"

enum {
    SEARCH_DEPTH_MAX = 60,
    SCORE_PIECE = 100,
    SCORE_WON = 1000000 // and 1 more for each piece of the lead
};

// What a search has learnt about a position.
struct known_position {
    uint32_t check; // the half of the hash that did not choose the slot
    int32_t score;
    struct move best;
    uint8_t depth;
    uint8_t bound;
};

// A transposition table. It starts zeroed, and is good for one setup and one seat.
struct search_memory {
    struct known_position *slots;
    size_t size; // a power of two
};

struct search_progress {
    int depth;
    int score;
    int64_t nodes;
    struct move best;
};

struct search_request {
    struct bot_budget budget;
    struct quick_rng *rng; // chooses between equal moves
    int depth;             // 0 lets the deep search go on until the budget is spent

    // For the deep search; each may be NULL. `report` gets the budget's context.
    struct search_memory *memory;
    void (*report)(void *context, const struct search_progress *progress); // after each depth
};

struct engine {
    int words; // in a set of cells

    // These ignore the state's `ending`, and leave it alone.
    enum ending (*find_ending)(const struct hexx_setup *setup, const struct state *state);
    bool (*can_move)(const struct hexx_setup *setup, const struct state *state);
    // `moves` has room for the layout's moves_max. A seat that cannot move has the pass.
    int (*list_moves)(const struct hexx_setup *setup, const struct state *state,
                      struct move *moves);
    void (*play)(const struct hexx_setup *setup, struct state *state, struct move move);
    uint64_t (*perft)(const struct hexx_setup *setup, const struct state *state, int depth);

    // For a game that is not over.
    struct move (*search_shallow)(const struct hexx_setup *setup, const struct state *state,
                                  const struct search_request *request);
    struct move (*search_deep)(const struct hexx_setup *setup, const struct state *state,
                               const struct search_request *request);
};

// By the most cells that each has room for.
extern const struct engine hexx_engine_64;
extern const struct engine hexx_engine_128;
extern const struct engine hexx_engine_1024;

static inline const struct engine *engine_of(const struct hexx_setup *setup)
{
    if (setup->layout.words == 1)
        return &hexx_engine_64;
    return setup->layout.words == 2 ? &hexx_engine_128 : &hexx_engine_1024;
}
