// What a viewer is shown. Whatever is kept from them in the setup and the state is kept here.
#include "games/maze/rules/game.h"

// Plays the action on a copy. What a spectator would be told of it is just what is sure to happen.
bool maze_preview(const void *any_setup, const void *any_state, int seat, const void *any_action,
                  struct json_writer *json, struct error *error)
{
    struct state after = *(const struct state *)any_state;
    struct buffer events = {0};
    if (!maze_apply(any_setup, &after, seat, any_action, &(struct effects){.events = &events},
                    error))
        return false;
    json_object_begin(json);
    json_field_int(json, "points", maze_score(&after, seat) - maze_score(any_state, seat));
    write_preview_events(&maze_forms, any_setup, &events, VIEWER_SPECTATOR, json);
    json_object_end(json);
    return true;
}

void maze_write_reference(const struct ruleset *ruleset, struct json_writer *json)
{
    json_field_object(json, "amounts");
    json_field_int(json, "steps", STEPS_A_TURN);
    json_field_int(json, "maxRounds", ROUNDS_MAX);
    json_field_int(json, "treasurePoints", TREASURE_POINTS);
    json_field_int(json, "endPoints", END_POINTS);
    json_object_end(json);
}

void maze_write_setup(const void *any_setup, int viewer, struct json_writer *json)
{
    const struct maze_setup *setup = any_setup;
    unsigned secrets = viewer == VIEWER_ADMIN ? BOARD_WITH_HIDDEN : 0;
    json_object_begin(json);
    json_field_int(json, "seatCount", setup->seat_count);
    maze_write_reference(NULL, json);
    json_key(json, "board");
    board_write(setup->board, BOARD_WITH_EVERY_PLACE | secrets, json);
    json_object_end(json);
}

static spawn_set treasure_in_sight(const struct maze_setup *setup, const struct state *state,
                                   int viewer)
{
    if (viewer == VIEWER_ADMIN)
        return state->treasure;
    if (viewer == VIEWER_SPECTATOR || state->robots[viewer].node == NOWHERE)
        return 0;
    return state->treasure & maze_spawns_beside(&setup->level, state->robots[viewer].node);
}

void maze_write_state(const void *any_setup, const void *any_state, int viewer,
                      struct json_writer *json)
{
    const struct maze_setup *setup = any_setup;
    const struct level *level = &setup->level;
    const struct state *state = any_state;
    json_object_begin(json);
    json_field_int(json, "round", state->round);
    json_field_int(json, "stepsLeft",
                   state->turn == NOBODY ? 0 : STEPS_A_TURN - state->steps_taken);
    json_field_index(json, "firstToEnd", state->first_to_end);
    json_field_array(json, "robots");
    for (int seat = 0; seat < setup->seat_count; seat++) {
        json_object_begin(json);
        json_field_index(json, "node", state->robots[seat].node);
        json_field_int(json, "treasures", state->robots[seat].treasures);
        json_field_int(json, "score", maze_score(state, seat));
        json_object_end(json);
    }
    json_array_end(json);
    spawn_set in_sight = treasure_in_sight(setup, state, viewer);
    json_field_array(json, "treasure");
    for (int i = 0; i < level->spawn_count; i++) {
        if (in_sight & maze_spawn_at(level, level->spawns[i]))
            json_int(json, level->spawns[i]);
    }
    json_array_end(json);
    json_object_end(json);
}
