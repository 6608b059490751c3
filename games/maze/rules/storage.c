// A state as bytes, and what must be true of any state.
#include "games/maze/rules/game.h"

enum {
    FORMAT = 1
};

void maze_encode(const void *any_setup, const void *any_state, struct buffer *out)
{
    const struct maze_setup *setup = any_setup;
    const struct state *state = any_state;
    encode_uint(out, FORMAT);
    encode_rng(out, &state->rng);
    for (int seat = 0; seat < setup->seat_count; seat++) {
        encode_int(out, state->robots[seat].node);
        encode_int(out, state->robots[seat].treasures);
        encode_uint(out, state->robots[seat].seen);
    }
    encode_uint(out, state->treasure);
    encode_uint(out, state->trodden);
    encode_int(out, state->round);
    encode_int(out, state->turn);
    encode_int(out, state->steps_taken);
    encode_int(out, state->first_to_end);
}

bool maze_decode(const void *any_setup, struct bytes encoded, void *any_state, struct error *error)
{
    const struct maze_setup *setup = any_setup;
    struct state *state = any_state;
    int spawn_count = setup->level.spawn_count;
    spawn_set all = spawn_count == 0 ? 0 : UINT64_MAX >> (SPAWNS_MAX - spawn_count);
    struct decoder in = {.rest = encoded};
    *state = (struct state){0};
    if (!decode_state_format(&in, FORMAT, error))
        return false;
    decode_rng(&in, &state->rng);
    for (int seat = 0; seat < setup->seat_count; seat++) {
        state->robots[seat].node = (int)decode_int(&in, NOWHERE, setup->board->node_count - 1);
        state->robots[seat].treasures = (int)decode_int(&in, 0, SPAWNS_MAX);
        state->robots[seat].seen = decode_uint(&in, all);
    }
    state->treasure = decode_uint(&in, all);
    state->trodden = decode_uint(&in, all);
    state->round = (int)decode_int(&in, 1, ROUNDS_MAX);
    state->turn = (int)decode_int(&in, NOBODY, setup->seat_count - 1);
    state->steps_taken = (int)decode_int(&in, 0, STEPS_A_TURN - 1);
    state->first_to_end = (int)decode_int(&in, NOBODY, setup->seat_count - 1);
    return decode_state_end(&in, error) && maze_check_invariants(setup, state, error);
}

static bool check_robot(const struct maze_setup *setup, const struct state *state, int seat,
                        struct error *error)
{
    int node = state->robots[seat].node;
    if (node == NOWHERE)
        return seat != state->turn ||
               error_set(error, ERROR_DAMAGED, "Seat %d has left, and is to move.", seat);
    if (!level_is_open(&setup->level, node))
        return error_set(error, ERROR_DAMAGED, "Robot %d stands on a closed node.", seat);
    for (int other = 0; other < seat; other++) {
        if (state->robots[other].node == node)
            return error_set(error, ERROR_DAMAGED, "Robots %d and %d share a node.", other, seat);
    }
    return true;
}

bool maze_check_invariants(const void *any_setup, const void *any_state, struct error *error)
{
    const struct maze_setup *setup = any_setup;
    const struct state *state = any_state;
    int treasures = __builtin_popcountll(state->treasure);
    for (int seat = 0; seat < setup->seat_count; seat++) {
        if (!check_robot(setup, state, seat, error))
            return false;
        treasures += state->robots[seat].treasures;
    }
    if (treasures != maze_treasure_count(&setup->level) || (state->treasure & state->trodden))
        return error_set(error, ERROR_DAMAGED, "The treasure does not add up.");
    return true;
}
