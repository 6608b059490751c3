// A position and a move. Cells are numbered from 0 in the board's order, leaving out the holes.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    PLAYERS_MIN = 2,
    PLAYERS_MAX = 3,
    CELLS_MAX = 1024,
    WORD_BITS = 64,
    WORDS_MAX = CELLS_MAX / WORD_BITS,
    NO_CELL = UINT16_MAX,
    MOVE_CLOCK_LIMIT = 100,
    MOVE_NUMBER_MAX = 1000000
};

// Stored: add to the end.
enum ending {
    ENDING_NONE,
    ENDING_LAST_STANDING,
    ENDING_NO_MOVES,
    ENDING_STUCK,
    ENDING_MOVE_CLOCK,
    ENDING_COUNT
};

struct state {
    uint64_t pieces[PLAYERS_MAX][WORDS_MAX];
    int turn;
    int move_clock;  // moves in a row without a clone
    int move_number; // rises each time the turn comes round
    enum ending ending;
};

enum move_kind {
    MOVE_CLONE,
    MOVE_JUMP,
    MOVE_PASS
};

// A clone is from its own target, and a pass is from and to NO_CELL.
struct move {
    uint16_t from;
    uint16_t to;
};

#define PASS ((struct move){NO_CELL, NO_CELL})

static inline struct move move_between(int from, int to)
{
    return (struct move){(uint16_t)from, (uint16_t)to};
}

static inline enum move_kind move_kind(struct move move)
{
    return move.from != move.to ? MOVE_JUMP : move.to == NO_CELL ? MOVE_PASS : MOVE_CLONE;
}

// A move, as the ruleset interface has it.
struct action {
    enum move_kind kind;
    struct move move;
};

static inline struct action action_for(struct move move)
{
    return (struct action){move_kind(move), move};
}

static inline bool move_equal(struct move a, struct move b)
{
    return a.from == b.from && a.to == b.to;
}

static inline bool bits_have(const uint64_t *words, int cell)
{
    return words[cell / WORD_BITS] >> (cell % WORD_BITS) & 1;
}

static inline void bits_add(uint64_t *words, int cell)
{
    words[cell / WORD_BITS] |= UINT64_C(1) << (cell % WORD_BITS);
}

// The seat whose piece is on the cell, or -1.
static inline int state_owner(const struct state *state, int cell)
{
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (bits_have(state->pieces[seat], cell))
            return seat;
    }
    return -1;
}

static inline int state_count(const struct state *state, int seat)
{
    int count = 0;
    for (int word = 0; word < WORDS_MAX; word++)
        count += __builtin_popcountll(state->pieces[seat][word]);
    return count;
}
