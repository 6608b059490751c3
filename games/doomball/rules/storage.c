#include "games/doomball/rules/storage.h"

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

void doom_encode(const void *any_setup, const void *any_state, struct buffer *out)
{
    const struct state *state = any_state;
    encode_uint(out, FORMAT);
    encode_rng(out, &state->rng);
    encode_int(out, state->phase);
    encode_int(out, state->round);
    for (int round = 0; round < rounds_decided(state); round++) {
        encode_int(out, state->results[round].winner);
        encode_int(out, state->results[round].ending);
    }
    encode_int(out, state->turns_played);
    encode_int(out, state->artifact);
    for (int seat = 0; seat < SEATS; seat++) {
        encode_int(out, state->unit_counts[seat]);
        BITS_EACH (id, units_of(state, seat)) {
            const struct unit *unit = &state->units[id];
            encode_int(out, unit->type);
            encode_int(out, unit->cell);
            encode_int(out, MARK_HIT * unit->hits + MARK_MOVED * unit->moved +
                                MARK_ACTED * unit->acted + MARK_PINNED * unit->pinned +
                                MARK_UNLOADED * unit->unloaded);
        }
    }
}

static void decode_unit(struct decoder *in, const struct doom_setup *setup, struct state *state,
                        int id)
{
    int type = (int)decode_int(in, 0, setup->roster.count - 1);
    int cell = (int)decode_int(in, WAITING, CELLS - 1);
    int marks = (int)decode_int(in, 0, MARK_HIT * HITS_MAX);
    state->units[id] = (struct unit){
        .type = (uint8_t)type,
        .hits = (uint8_t)(marks / MARK_HIT),
        .cell = GONE,
        .moved = marks & MARK_MOVED,
        .acted = marks & MARK_ACTED,
        .pinned = marks & MARK_PINNED,
        .unloaded = marks & MARK_UNLOADED,
    };
    put_unit(state, id, cell);
}

bool doom_decode(const void *any_setup, struct bytes encoded, void *any_state, struct error *error)
{
    const struct doom_setup *setup = any_setup;
    struct state *state = any_state;
    struct decoder in = {.rest = encoded};
    *state = (struct state){0};
    if (!decode_state_format(&in, FORMAT, error))
        return false;
    decode_rng(&in, &state->rng);
    state->phase = (enum phase)decode_int(&in, PHASE_DRAFT, PHASE_OVER);
    state->round = (int)decode_int(&in, 0, setup->rounds - 1);
    for (int round = 0; round < rounds_decided(state); round++) {
        state->results[round].winner = (int)decode_int(&in, 0, SEATS - 1);
        state->results[round].ending = (enum ending)decode_int(&in, 0, ENDING_COUNT - 1);
    }
    state->turns_played = (int)decode_int(&in, 0, SEATS * TURNS_EACH - 1);
    state->artifact = (int)decode_int(&in, NOWHERE, CELLS - 1);
    for (int seat = 0; seat < SEATS; seat++) {
        state->unit_counts[seat] = (int)decode_int(&in, 0, ARMY_MAX);
        BITS_EACH (id, units_of(state, seat))
            decode_unit(&in, setup, state, id);
    }
    return decode_state_end(&in, error) && doom_check_invariants(setup, state, error);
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
