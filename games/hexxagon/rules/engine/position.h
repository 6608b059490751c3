// The rules: which moves there are, what each does, and when the game is over.
#pragma once

#include "games/hexxagon/rules/engine/cell_set.h"
#include "games/hexxagon/rules/engine/engine.h"

struct position {
    struct cell_set pieces[PLAYERS_MAX];
    struct cell_set empty;
    int turn;
    int move_clock;
};

static inline struct position position_of(const struct hexx_setup *setup, const struct state *state)
{
    struct position position = {.empty = set_load(setup->layout.all, 0),
                                .turn = state->turn,
                                .move_clock = state->move_clock};
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        position.pieces[seat] = set_load(state->pieces[seat], 0);
        position.empty = set_minus(position.empty, position.pieces[seat]);
    }
    return position;
}

ALWAYS_INLINE struct cell_set near_to(const struct layout *layout, int cell)
{
    return set_load(layout->near, cell);
}

ALWAYS_INLINE struct cell_set far_from(const struct layout *layout, int cell)
{
    return set_load(layout->far, cell);
}

ALWAYS_INLINE struct cell_set all_pieces(const struct position *position)
{
    return set_or(set_or(position->pieces[0], position->pieces[1]), position->pieces[2]);
}

ALWAYS_INLINE struct cell_set rivals_of(const struct position *position, int seat)
{
    return set_minus(all_pieces(position), position->pieces[seat]);
}

ALWAYS_INLINE int count_seats_left(const struct position *position)
{
    return set_any(position->pieces[0]) + set_any(position->pieces[1]) +
           set_any(position->pieces[2]);
}

// The one move generator. It counts the clones and jumps, and also lists them unless `moves` is
// NULL: the jumps first, since the clones are known only once every piece has been seen.
ALWAYS_INLINE int generate(const struct layout *layout, const struct position *position,
                           struct move *moves)
{
    struct cell_set pieces = position->pieces[position->turn];
    struct cell_set clones = {{0}};
    int count = 0;
    for (int from; set_take(&pieces, &from);) {
        struct cell_set jumps = set_and(far_from(layout, from), position->empty);
        clones = set_or(clones, near_to(layout, from));
        if (!moves)
            count += set_count(jumps);
        for (int to; moves && set_take(&jumps, &to);)
            moves[count++] = move_between(from, to);
    }
    clones = set_and(clones, position->empty);
    if (!moves)
        count += set_count(clones);
    for (int to; moves && set_take(&clones, &to);)
        moves[count++] = move_between(to, to);
    return count;
}

__attribute__((nonnull)) static inline int
list_moves(const struct layout *layout, const struct position *position, struct move *moves)
{
    int count = generate(layout, position, moves);
    if (count == 0)
        moves[count++] = PASS;
    return count;
}

static inline bool any_can_move(const struct layout *layout, struct cell_set pieces,
                                struct cell_set empty)
{
    for (int cell; set_take(&pieces, &cell);) {
        if (sets_meet(set_or(near_to(layout, cell), far_from(layout, cell)), empty))
            return true;
    }
    return false;
}

static inline bool mover_can_move(const struct layout *layout, const struct position *position)
{
    return any_can_move(layout, position->pieces[position->turn], position->empty);
}

// A seat with no pieces is skipped. If that leaves nobody else, the game is over.
ALWAYS_INLINE int next_turn(const struct position *position, int seat)
{
    if (seat == 0)
        return set_any(position->pieces[1]) || !set_any(position->pieces[2]) ? 1 : 2;
    if (seat == 1)
        return set_any(position->pieces[2]) ? 2 : 0;
    return set_any(position->pieces[0]) ? 0 : 1;
}

ALWAYS_INLINE struct position after_move(const struct layout *layout,
                                         const struct position *position, struct move move)
{
    struct position next = *position;
    next.move_clock++;
    if (move.to != NO_CELL) {
        // A clone's source is its target, which it leaves and then takes.
        struct cell_set source = set_of(move.from);
        struct cell_set target = set_of(move.to);
        struct cell_set around = near_to(layout, move.to);
        struct cell_set gained = set_or(set_minus(around, position->empty), target);
        for (int seat = 0; seat < PLAYERS_MAX; seat++)
            next.pieces[seat] = seat == position->turn
                                    ? set_or(set_minus(position->pieces[seat], source), gained)
                                    : set_minus(position->pieces[seat], around);
        next.empty = set_minus(set_or(position->empty, source), target);
        next.move_clock = move.from == move.to ? 0 : next.move_clock;
    }
    next.turn = next_turn(&next, position->turn);
    return next;
}

// `can_move` is whether the seat to move has a clone or a jump, which most callers know already.
ALWAYS_INLINE enum ending find_ending(const struct hexx_setup *setup,
                                      const struct position *position, bool can_move)
{
    if (count_seats_left(position) <= 1)
        return ENDING_LAST_STANDING;
    if (!can_move && !any_can_move(&setup->layout, all_pieces(position), position->empty))
        return ENDING_NO_MOVES;
    if (!can_move && setup->fills)
        return ENDING_STUCK;
    return position->move_clock >= MOVE_CLOCK_LIMIT ? ENDING_MOVE_CLOCK : ENDING_NONE;
}
