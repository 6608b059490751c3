// Counts the sequences of moves, to compare the rules with other programs'.
#pragma once

#include "common/base/memory.h"
#include "games/hexxagon/rules/engine/position.h"

ALWAYS_INLINE uint64_t count_legal(const struct hexx_setup *setup, const struct position *position)
{
    int count = generate(&setup->layout, position, NULL);
    if (find_ending(setup, position, count > 0) != ENDING_NONE)
        return 0;
    return count > 0 ? (uint64_t)count : 1;
}

// Nearly all the time goes here. Inlined with a constant `turn`, the position stays in registers.
ALWAYS_INLINE uint64_t count_replies(const struct hexx_setup *setup, struct position position,
                                     int turn, const struct move *moves, int count)
{
    uint64_t total = 0;
    position.turn = turn;
    for (int i = 0; i < count; i++) {
        struct position next = after_move(&setup->layout, &position, moves[i]);
        total += count_legal(setup, &next);
    }
    return total;
}

// For a depth of 2 or more. `moves` has room for the lists of every depth.
static uint64_t count_sequences(const struct hexx_setup *setup, const struct position *position,
                                int depth, struct move *moves)
{
    int count = list_moves(&setup->layout, position, moves);
    if (find_ending(setup, position, move_kind(moves[0]) != MOVE_PASS) != ENDING_NONE)
        return 0;
    if (depth == 2)
        return position->turn == 0   ? count_replies(setup, *position, 0, moves, count)
               : position->turn == 1 ? count_replies(setup, *position, 1, moves, count)
                                     : count_replies(setup, *position, 2, moves, count);
    uint64_t total = 0;
    for (int i = 0; i < count; i++) {
        struct position next = after_move(&setup->layout, position, moves[i]);
        total += count_sequences(setup, &next, depth - 1, moves + count);
    }
    return total;
}

static uint64_t perft(const struct hexx_setup *setup, const struct state *state, int depth)
{
    struct position position = position_of(setup, state);
    if (depth < 2)
        return depth == 0 ? 1 : count_legal(setup, &position);
    struct move *moves =
        memory_resize(NULL, (size_t)depth * (size_t)setup->layout.moves_max * sizeof *moves);
    uint64_t total = count_sequences(setup, &position, depth, moves);
    free(moves);
    return total;
}
