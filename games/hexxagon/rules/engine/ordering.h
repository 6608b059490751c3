// Which moves the expert tries first. It tries only the first few in any depth, so this matters as
// much as the evaluation.
#pragma once

#include <limits.h>

#include "games/hexxagon/rules/engine/position.h"

enum {
    PROMISE_FLIP = 16,
    PROMISE_CLONE = 14,
    PROMISE_SHELTER = 4, // for each friend beside the cell that is filled
    PROMISE_HOLE = -6,   // for each friend beside the cell that a jump leaves
    PROMISE_SETTLE = 40, // for the first piece on an island
    PROMISE_KILLER = 20  // for the move that last refuted a sibling
};

struct move_list {
    struct move *moves;
    int *promises;
    int count;
};

static inline struct cell_set unsettled_islands(const struct layout *layout,
                                                struct cell_set friends)
{
    struct cell_set cells = {{0}};
    for (int i = 0; i < layout->island_count; i++) {
        if (!sets_meet(set_load(layout->islands, i), friends))
            cells = set_or(cells, set_load(layout->islands, i));
    }
    return cells;
}

static inline void rate_moves(const struct layout *layout, struct move_list *list,
                              struct cell_set friends, struct cell_set foes, struct move known_best,
                              struct move killer)
{
    if (list->count == 1) {
        list->promises[0] = 0;
        return;
    }
    struct cell_set unsettled = unsettled_islands(layout, friends);
    for (int i = 0; i < list->count; i++) {
        struct move move = list->moves[i];
        struct cell_set around = near_to(layout, move.to);
        int left_open = count_common(near_to(layout, move.from), friends);
        int promise = PROMISE_FLIP * count_common(around, foes) +
                      PROMISE_SHELTER * count_common(around, friends) +
                      (move.from == move.to ? PROMISE_CLONE : PROMISE_HOLE * left_open) +
                      PROMISE_SETTLE * sets_meet(set_of(move.to), unsettled) +
                      PROMISE_KILLER * move_equal(move, killer);
        list->promises[i] = move_equal(move, known_best) ? INT_MAX : promise;
    }
}

// Brings the most promising of the moves from `index` on to that place. Most lists are dropped
// after a move or two, so they are not sorted.
static inline struct move pick_move(struct move_list *list, int index)
{
    int best = index;
    int most = list->promises[index];
    for (int i = index + 1; i < list->count; i++) {
        best = list->promises[i] > most ? i : best;
        most = list->promises[i] > most ? list->promises[i] : most;
    }
    struct move move = list->moves[best];
    list->moves[best] = list->moves[index];
    list->promises[best] = list->promises[index];
    list->moves[index] = move;
    list->promises[index] = most;
    return move;
}
