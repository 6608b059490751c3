// What the expert thinks of a position, in hundredths of a piece. It looks at each empty cell,
// since that is where pieces are won and lost. Nothing here depends on the board's shape.
#pragma once

#include "games/hexxagon/rules/engine/position.h"

enum reach {
    REACH_NONE,
    REACH_JUMP,
    REACH_CLONE,
    REACH_COUNT
};

enum {
    // A side's hold on an empty cell: 0 for none, 1 for a jump, and else 1 + its pieces beside it.
    HOLD_MAX = 7
};

struct side_weights {
    int empty_cell[REACH_COUNT][HOLD_MAX + 1]; // by the other side's reach, and this side's hold
    int best_gain;                             // each piece by which its best move changes the lead
    int exposed_piece;                         // one that the other side could turn at once
    int edge_piece;
    int island_cell; // an empty cell of an island that it has to itself
};

// Fitted to the results of games that the expert played against itself, on several boards.
static const struct {
    int tempo;
    struct side_weights mover;
    struct side_weights waiter;
} weights = {
    .tempo = 14,
    .mover =
        {
            .empty_cell = {{1, 5, 4, 18, 2, -19, 2, -4},
                           {-3, 0, -4, 9, 11, -2, -4, -4},
                           {-2, -11, 12, 2, -1, -12, -8, -3}},
            .best_gain = 40,
            .exposed_piece = -33,
            .edge_piece = 41,
            .island_cell = 41,
        },
    .waiter =
        {
            .empty_cell = {{-1, 3, 3, 17, 6, -14, -7, -3},
                           {-5, 0, -11, 11, 6, 4, -2, 2},
                           {-4, -6, 13, 7, -1, -10, -1, 3}},
            .best_gain = 8,
            .exposed_piece = -37,
            .edge_piece = 39,
            .island_cell = 44,
        },
};

struct side {
    const struct side_weights *weights;
    struct cell_set pieces;
    struct cell_set threatened; // the cells beside those that it can move to
    int best_gain;
    int score;
};

struct contact {
    int neighbours;
    int reach;
};

ALWAYS_INLINE struct contact contact_with(const struct layout *layout, const struct side *side,
                                          int cell)
{
    int neighbours = count_common(near_to(layout, cell), side->pieces);
    bool reaches = sets_meet(set_or(near_to(layout, cell), far_from(layout, cell)), side->pieces);
    return (struct contact){neighbours, reaches + (neighbours > 0)};
}

// Without branches, which the processor could not predict.
ALWAYS_INLINE void weigh_cell(struct side *side, struct cell_set around, struct contact own,
                              struct contact other)
{
    int reaches = own.reach != REACH_NONE;
    int hold = own.neighbours + reaches;
    int gain = (2 * other.neighbours + own.reach - 1) * reaches;
    side->score += side->weights->empty_cell[other.reach][hold < HOLD_MAX ? hold : HOLD_MAX];
    side->best_gain = gain > side->best_gain ? gain : side->best_gain;
    for (int i = 0; i < SET_WORDS; i++)
        side->threatened.words[i] |= around.words[i] & -(uint64_t)reaches;
}

ALWAYS_INLINE int total_of(const struct layout *layout, const struct side *side,
                           const struct side *other, struct cell_set empty)
{
    int score = side->score + SCORE_PIECE * set_count(side->pieces) +
                side->weights->best_gain * side->best_gain +
                side->weights->exposed_piece * count_common(side->pieces, other->threatened) +
                side->weights->edge_piece * count_common(side->pieces, set_load(layout->edge, 0));
    for (int i = 0; i < layout->island_count; i++) {
        struct cell_set island = set_load(layout->islands, i);
        if (sets_meet(island, side->pieces) && !sets_meet(island, other->pieces))
            score += side->weights->island_cell * count_common(island, empty);
    }
    return score;
}

// For the side to move.
static int evaluate(const struct layout *layout, struct cell_set moving, struct cell_set waiting,
                    struct cell_set empty)
{
    struct side mover = {.weights = &weights.mover, .pieces = moving};
    struct side waiter = {.weights = &weights.waiter, .pieces = waiting};
    struct cell_set cells = empty;
    for (int cell; set_take(&cells, &cell);) {
        struct contact of_mover = contact_with(layout, &mover, cell);
        struct contact of_waiter = contact_with(layout, &waiter, cell);
        weigh_cell(&mover, near_to(layout, cell), of_mover, of_waiter);
        weigh_cell(&waiter, near_to(layout, cell), of_waiter, of_mover);
    }
    return weights.tempo + total_of(layout, &mover, &waiter, empty) -
           total_of(layout, &waiter, &mover, empty);
}
