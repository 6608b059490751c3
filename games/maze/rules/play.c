// The rules of games/maze/rules.md.
#include "games/maze/rules/game.h"

void maze_start(const void *any_setup, const struct seed *seed, void *any_state)
{
    const struct maze_setup *setup = any_setup;
    const struct level *level = &setup->level;
    struct state *state = any_state;
    *state = (struct state){.rng.key = *seed, .round = 1, .turn = 0, .first_to_end = NOBODY};
    for (int seat = 0; seat < setup->seat_count; seat++) {
        int node = level->starts[seat];
        state->robots[seat] = (struct robot){.node = node, .seen = maze_spawns_beside(level, node)};
    }
    maze_hide_treasure(level, state, 0, maze_treasure_count(level));
}

static bool allows_step(const struct maze_setup *setup, const struct state *state, int to,
                        struct error *error)
{
    int from = state->robots[state->turn].node;
    if (board_border_between_nodes(setup->board, from, to) == NOWHERE)
        return error_refuse(error, "notANeighbour", "A step goes to a node next to your robot.");
    if (setup->board->nodes[to].on_rim)
        return error_refuse(error, "onTheRim", "A robot cannot step onto the rim.");
    if (setup->level.spots[to].walled)
        return error_refuse(error, "walled", "A wall is in the way.");
    for (int seat = 0; seat < setup->seat_count; seat++) {
        if (state->robots[seat].node == to)
            return error_refuse(error, "occupied", "Another robot stands there.");
    }
    return true;
}

bool maze_allows(const struct maze_setup *setup, const struct state *state, int seat,
                 const struct action *action, struct error *error)
{
    if (seat != state->turn)
        return error_set(error, ERROR_NOT_YOUR_TURN, "It is not your turn.");
    return action->kind == ACTION_END_TURN || allows_step(setup, state, action->to, error);
}

static void end_round(struct state *state, struct effects *effects)
{
    if (state->first_to_end != NOBODY || state->round == ROUNDS_MAX) {
        state->turn = NOBODY;
        return;
    }
    state->turn = 0;
    state->round++;
    EFFECTS_ADD(effects, EVENT_ROUND_BEGAN, NOBODY, state->round);
}

static void pass_turn(const struct maze_setup *setup, struct state *state, struct effects *effects)
{
    state->steps_taken = 0;
    effects->ended_turn = true;
    do {
        if (++state->turn == setup->seat_count)
            end_round(state, effects);
    } while (state->turn != NOBODY && state->robots[state->turn].node == NOWHERE);
}

static bool has_treasure(const struct maze_setup *setup, const struct state *state, int node)
{
    return (state->treasure & maze_spawn_at(&setup->level, node)) != 0;
}

static bool wins_the_race(const struct maze_setup *setup, const struct state *state, int node)
{
    return setup->level.spots[node].is_end && state->first_to_end == NOBODY;
}

static void look_round(const struct maze_setup *setup, struct state *state, struct effects *effects)
{
    struct robot *robot = &state->robots[state->turn];
    const struct board_node *here = &setup->board->nodes[robot->node];
    for (int i = 0; i < here->border_count; i++) {
        spawn_set spawn = maze_spawn_at(&setup->level, here->neighbours[i]);
        if (state->treasure & spawn & ~robot->seen)
            EFFECTS_ADD(effects, EVENT_SPOTTED, state->turn, here->neighbours[i]);
        robot->seen |= spawn;
    }
    // Even with nothing in sight: if only some steps could be undone, that would show the spawns.
    effects->revealed = true;
}

static void step(const struct maze_setup *setup, struct state *state, int to,
                 struct effects *effects)
{
    int seat = state->turn;
    struct robot *robot = &state->robots[seat];
    EFFECTS_ADD(effects, EVENT_STEPPED, seat, robot->node, to);
    robot->node = to;
    state->steps_taken++;
    if (has_treasure(setup, state, to)) {
        robot->treasures++;
        EFFECTS_ADD(effects, EVENT_FOUND, seat, to);
    }
    state->trodden |= maze_spawn_at(&setup->level, to);
    state->treasure &= ~state->trodden;
    if (wins_the_race(setup, state, to)) {
        state->first_to_end = seat;
        EFFECTS_ADD(effects, EVENT_REACHED_END, seat, to);
    }
    look_round(setup, state, effects);
}

bool maze_apply(const void *any_setup, void *any_state, int seat, const void *any_action,
                struct effects *effects, struct error *error)
{
    const struct maze_setup *setup = any_setup;
    struct state *state = any_state;
    const struct action *action = any_action;
    if (!maze_allows(setup, state, seat, action, error))
        return false;
    if (action->kind == ACTION_STEP)
        step(setup, state, action->to, effects);
    if (action->kind == ACTION_END_TURN || state->steps_taken == STEPS_A_TURN) {
        EFFECTS_ADD(effects, EVENT_TURN_ENDED, seat, state->steps_taken);
        pass_turn(setup, state, effects);
    }
    return true;
}

seat_set maze_seats_playing(const void *any_setup, const void *any_state)
{
    const struct maze_setup *setup = any_setup;
    const struct state *state = any_state;
    seat_set playing = 0;
    for (int seat = 0; seat < setup->seat_count; seat++) {
        if (state->robots[seat].node != NOWHERE)
            playing |= seat_bit(seat);
    }
    return playing;
}

static bool is_abandoned(const struct maze_setup *setup, const struct state *state)
{
    int needed = setup->seat_count == 1 ? 1 : 2;
    return __builtin_popcount(maze_seats_playing(setup, state)) < needed;
}

void maze_resign(const void *any_setup, void *any_state, int seat, struct effects *effects)
{
    struct state *state = any_state;
    state->robots[seat].node = NOWHERE;
    if (is_abandoned(any_setup, state))
        state->turn = NOBODY;
    else if (seat == state->turn)
        pass_turn(any_setup, state, effects);
}

int maze_score(const struct state *state, int seat)
{
    return TREASURE_POINTS * state->robots[seat].treasures +
           END_POINTS * (seat == state->first_to_end);
}

int maze_points_at(const struct maze_setup *setup, const struct state *state, int node)
{
    return TREASURE_POINTS * has_treasure(setup, state, node) +
           END_POINTS * wins_the_race(setup, state, node);
}

void maze_result(const void *any_setup, const void *any_state, struct result *result)
{
    const struct maze_setup *setup = any_setup;
    const struct state *state = any_state;
    bool end_reached = state->first_to_end != NOBODY;
    *result = result_for(end_reached ? "endReached" : "maxRounds");
    if (is_abandoned(setup, state))
        *result = result_for("abandoned");

    // A player alone wins only by reaching the end.
    seat_set contenders =
        setup->seat_count > 1 || end_reached ? maze_seats_playing(setup, state) : 0;
    for (int seat = 0; seat < setup->seat_count; seat++)
        result->scores[seat] = maze_score(state, seat);
    result->winners = seats_in_the_lead(contenders, result->scores);
}
