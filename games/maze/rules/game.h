// Maze's setup, state, actions and events, and the functions of its ruleset.
#pragma once

#include "common/game_kit.h"
#include "games/maze/rules/level.h"

enum {
    STEPS_A_TURN = 3,
    ROUNDS_MAX = 100,
    TREASURE_POINTS = 2,
    END_POINTS = 3,
    NOBODY = -1
};

// What never changes in a game.
struct maze_setup {
    int seat_count;
    struct board *board;
    struct level level;
};

// Bit n stands for the level's spawn n.
typedef uint64_t spawn_set;

struct robot {
    int node; // NOWHERE once its seat has resigned
    int treasures;
    spawn_set seen; // the spawns that it has stood beside
};

// Flat, so that a copy is one memcpy.
struct state {
    struct rng rng;
    struct robot robots[ROBOTS_MAX];
    spawn_set treasure; // still to be found
    spawn_set trodden;  // everyone knows that these are empty
    int round;
    int turn; // a seat, or NOBODY once the game is over
    int steps_taken;
    int first_to_end; // a seat, or NOBODY
};

// In the order of maze_action_kinds.
enum action_kind {
    ACTION_STEP,
    ACTION_END_TURN
};

struct action {
    enum action_kind kind;
    int to;
};

// These numbers are stored, so new ones go at the end.
enum event_type {
    EVENT_STEPPED,     // from, to
    EVENT_SPOTTED,     // node
    EVENT_FOUND,       // node
    EVENT_REACHED_END, // node
    EVENT_TURN_ENDED,  // steps
    EVENT_ROUND_BEGAN  // round
};

// setup.c
extern const struct option_spec maze_options[];
bool maze_define_setup(const struct ruleset *ruleset, const struct cJSON *options,
                       const struct map_document *map, int seat_count, struct json_writer *json,
                       struct error *error);
void *maze_load_setup(const struct ruleset *ruleset, const struct cJSON *definition,
                      struct error *error);
void maze_free_setup(void *any_setup);

// play.c
void maze_start(const void *any_setup, const struct seed *seed, void *any_state);
bool maze_allows(const struct maze_setup *setup, const struct state *state, int seat,
                 const struct action *action, struct error *error);
bool maze_apply(const void *any_setup, void *any_state, int seat, const void *any_action,
                struct effects *effects, struct error *error);
void maze_resign(const void *any_setup, void *any_state, int seat, struct effects *effects);
seat_set maze_seats_playing(const void *any_setup, const void *any_state);
int maze_score(const struct state *state, int seat);
// What the robot that is to move would gain by stepping there.
int maze_points_at(const struct maze_setup *setup, const struct state *state, int node);
void maze_result(const void *any_setup, const void *any_state, struct result *result);

// treasure.c
int maze_treasure_count(const struct level *level);
spawn_set maze_spawn_at(const struct level *level, int node);
spawn_set maze_spawns_beside(const struct level *level, int node);
// Puts `count` treasures on a random few of the spawns that are not `known`.
void maze_hide_treasure(const struct level *level, struct state *state, spawn_set known, int count);
void maze_redeal(const void *any_setup, void *any_state, seat_set knowers, const struct seed *seed);
void *maze_setup_known_to(const void *any_setup, void *any_state, int seat);

// view.c
extern const char *const maze_action_kinds[];
bool maze_parse_action(const void *any_setup, const struct cJSON *json, void *any_action,
                       struct error *error);
void maze_write_action(const void *any_setup, const void *any_action, int seat, int viewer,
                       struct json_writer *json);
bool maze_preview(const void *any_setup, const void *any_state, int seat, const void *any_action,
                  struct json_writer *json, struct error *error);
void maze_write_reference(const struct ruleset *ruleset, struct json_writer *json);
void maze_write_setup(const void *any_setup, int viewer, struct json_writer *json);
void maze_write_state(const void *any_setup, const void *any_state, int viewer,
                      struct json_writer *json);
void maze_write_event(const void *any_setup, const struct event *event, int viewer,
                      struct json_writer *json);

// storage.c
void maze_encode(const void *any_setup, const void *any_state, struct buffer *out);
bool maze_decode(const void *any_setup, struct bytes encoded, void *any_state, struct error *error);
bool maze_check_invariants(const void *any_setup, const void *any_state, struct error *error);
