// Where the treasure lies: the game's one secret.
#include "common/games/maze/game.h"

int maze_treasure_count(const struct level *level)
{
    return (level->spawn_count + 1) / 2;
}

spawn_set maze_spawn_at(const struct level *level, int node)
{
    int spawn = level->spots[node].spawn;
    return spawn == NOWHERE ? 0 : (spawn_set)1 << spawn;
}

spawn_set maze_spawns_beside(const struct level *level, int node)
{
    const struct board_node *here = &level->board->nodes[node];
    spawn_set spawns = 0;
    for (int i = 0; i < here->border_count; i++)
        spawns |= maze_spawn_at(level, here->neighbours[i]);
    return spawns;
}

void maze_hide_treasure(const struct level *level, struct state *state, spawn_set known, int count)
{
    spawn_set unknown[SPAWNS_MAX] = {0};
    size_t unknown_count = 0;
    for (int i = 0; i < level->spawn_count; i++) {
        spawn_set spawn = maze_spawn_at(level, level->spawns[i]);
        if (!(known & spawn))
            unknown[unknown_count++] = spawn;
    }
    rng_shuffle(&state->rng, unknown, unknown_count, sizeof *unknown);
    state->treasure &= known;
    for (int i = 0; i < count; i++)
        state->treasure |= unknown[i];
}

void maze_redeal(const void *any_setup, void *any_state, seat_set knowers, const struct seed *seed)
{
    const struct setup *setup = any_setup;
    struct state *state = any_state;
    spawn_set known = state->trodden;
    for (int seat = 0; seat < setup->seat_count; seat++) {
        if (seat_in(knowers, seat))
            known |= state->robots[seat].seen;
    }
    state->rng = (struct rng){.key = *seed};
    maze_hide_treasure(&setup->level, state, known, __builtin_popcountll(state->treasure & ~known));
}
