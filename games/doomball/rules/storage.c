// A state as bytes, and what must be true of any state.
#include "games/doomball/rules/rules.h"

enum {
    FORMAT = 1,
    // A unit's marks, with its hits above them.
    MARK_MOVED = 1,
    MARK_ACTED = 2,
    MARK_PINNED = 4,
    MARK_UNLOADED = 8,
    MARK_HIT = 16
};

static void code_unit(struct codec *codec, const struct doom_setup *setup, struct state *state,
                      int id)
{
    struct unit unit = state->units[id];
    int marks = MARK_HIT * unit.hits + MARK_MOVED * unit.moved + MARK_ACTED * unit.acted +
                MARK_PINNED * unit.pinned + MARK_UNLOADED * unit.unloaded;
    CODE_INT(codec, unit.type, 0, setup->roster.count - 1);
    CODE_INT(codec, unit.cell, WAITING, CELLS - 1);
    CODE_INT(codec, marks, 0, MARK_HIT * HITS_MAX);
    if (!is_decoding(codec))
        return;
    state->units[id] = (struct unit){
        .type = unit.type,
        .hits = (uint8_t)(marks / MARK_HIT),
        .cell = GONE,
        .moved = marks & MARK_MOVED,
        .acted = marks & MARK_ACTED,
        .pinned = marks & MARK_PINNED,
        .unloaded = marks & MARK_UNLOADED,
    };
    put_unit(state, id, unit.cell);
}

void doom_code_state(const void *any_setup, void *any_state, struct codec *codec)
{
    const struct doom_setup *setup = any_setup;
    struct state *state = any_state;
    code_format(codec, FORMAT);
    code_rng(codec, &state->rng);
    CODE_INT(codec, state->phase, PHASE_DRAFT, PHASE_OVER);
    CODE_INT(codec, state->round, 0, setup->rounds - 1);
    for (int round = 0; round < rounds_decided(state); round++) {
        CODE_INT(codec, state->results[round].winner, 0, SEATS - 1);
        CODE_INT(codec, state->results[round].ending, 0, ENDING_COUNT - 1);
    }
    CODE_INT(codec, state->turns_played, 0, SEATS * TURNS_EACH - 1);
    CODE_INT(codec, state->artifact, NOWHERE, CELLS - 1);
    for (int seat = 0; seat < SEATS; seat++) {
        CODE_INT(codec, state->unit_counts[seat], 0, ARMY_MAX);
        BITS_EACH (id, units_of(state, seat))
            code_unit(codec, setup, state, id);
    }
}

static bool check_army(const struct doom_setup *setup, const struct state *state, int seat,
                       struct error *error)
{
    cell_set held = 0;
    int waiting = 0;
    BITS_EACH (id, units_of(state, seat)) {
        int cell = state->units[id].cell;
        waiting += cell == WAITING;
        if (cell < 0)
            continue;
        if (state->ids[cell] != id || field_of(setup, state)->terrain[cell] == MOUNTAIN)
            return error_set(error, ERROR_DAMAGED, "A unit on %s has no room.", CELL_NAME(cell));
        held |= cell_bit(cell);
    }
    if (held != state->held[seat])
        return error_set(error, ERROR_DAMAGED, "Seat %d's cells are not its units'.", seat);
    if (waiting > __builtin_popcountll(doom_deployment_cells(setup, state, seat)))
        return error_set(error, ERROR_DAMAGED, "Seat %d has no room to deploy.", seat);
    bool is_in_the_field = state->phase == PHASE_ARTIFACT || state->phase == PHASE_BATTLE;
    if (is_in_the_field ? !held || waiting : state->phase == PHASE_DEPLOY && !held && !waiting)
        return error_set(error, ERROR_DAMAGED, "Seat %d's army does not fit the phase.", seat);
    return true;
}

static bool is_artifact_in_place(const struct doom_setup *setup, const struct state *state)
{
    int cell = state->artifact;
    if (state->phase != PHASE_BATTLE)
        return state->phase == PHASE_OVER || cell == NOWHERE;
    if (cell == NOWHERE || field_of(setup, state)->terrain[cell] == MOUNTAIN)
        return false;
    return !cell_in(occupied(state), cell) ||
           !cell_in(goal_of(role_of(state, seat_at(state, cell))), cell);
}

static bool is_phase_right(const struct doom_setup *setup, const struct state *state)
{
    if (state->phase == PHASE_OVER)
        return doom_is_match_over(setup, state);
    if (2 * doom_rounds_won(state, 0) > setup->rounds ||
        2 * doom_rounds_won(state, 1) > setup->rounds)
        return false;
    if (state->phase == PHASE_DEPLOY && doom_waiting_unit(state, 0, NO_TYPE) == NOBODY &&
        doom_waiting_unit(state, 1, NO_TYPE) == NOBODY)
        return false;
    return doom_seats_to_move(setup, state) &&
           (state->phase == PHASE_BATTLE || state->turns_played == 0);
}

bool doom_check_invariants(const void *any_setup, const void *any_state, struct error *error)
{
    if (!check_army(any_setup, any_state, 0, error) || !check_army(any_setup, any_state, 1, error))
        return false;
    if (!is_artifact_in_place(any_setup, any_state))
        return error_set(error, ERROR_DAMAGED, "The artifact is out of place.");
    return is_phase_right(any_setup, any_state) ||
           error_set(error, ERROR_DAMAGED, "The phase does not fit the rounds and turns played.");
}
