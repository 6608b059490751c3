// A state as bytes, and what must be true of any state.
#include "games/maze/rules/game.h"

enum {
    FORMAT = 1
};

void maze_code_state(const void *any_setup, void *any_state, struct codec *codec)
{
    const struct maze_setup *setup = any_setup;
    struct state *state = any_state;
    int spawn_count = setup->level.spawn_count;
    spawn_set all = spawn_count == 0 ? 0 : UINT64_MAX >> (SPAWNS_MAX - spawn_count);
    code_format(codec, FORMAT);
    code_rng(codec, &state->rng);
    for (int seat = 0; seat < setup->seat_count; seat++) {
        CODE_INT(codec, state->robots[seat].node, NOWHERE, setup->board->node_count - 1);
        CODE_INT(codec, state->robots[seat].treasures, 0, SPAWNS_MAX);
        CODE_UINT(codec, state->robots[seat].seen, all);
    }
    CODE_UINT(codec, state->treasure, all);
    CODE_UINT(codec, state->trodden, all);
    CODE_INT(codec, state->round, 1, ROUNDS_MAX);
    CODE_INT(codec, state->turn, NOBODY, setup->seat_count - 1);
    CODE_INT(codec, state->steps_taken, 0, STEPS_A_TURN - 1);
    CODE_INT(codec, state->first_to_end, NOBODY, setup->seat_count - 1);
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
