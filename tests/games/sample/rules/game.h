// Sample's setup, state, actions and events. The game is only for the server's tests.
#pragma once

#include "common/game_kit.h"
#include "common/map_spec.h"

enum {
    PLAYERS_MAX = 4,
    HAND_SIZE = 5,
    CARD_MAX = 20,
    DIE_SIDES = 6,
    ACTIONS_MAX = 2,
    ROUNDS_MAX = 500,
    SCORE_MAX = 9 + ROUNDS_MAX * ACTIONS_MAX * CARD_MAX,
    NOBODY = -1
};

// In the order of the choices of the option "setup".
enum opening {
    OPENING_DEAL,
    OPENING_DRAFT,
    OPENING_NO_CARDS
};

struct sample_setup {
    int seat_count;
    int max_rounds;
    int actions_a_turn;
    int opening;
    char head_start[PLAYERS_MAX + 1]; // a digit for each of the first seats
    int homes[PLAYERS_MAX];
    struct board *board;
};

struct player {
    unsigned hand; // bit n stands for card n
    int cell;
    int score;
};

struct state {
    struct rng rng;
    struct player players[PLAYERS_MAX];
    seat_set playing;
    seat_set drafting;
    int round;
    int turn; // a seat, or NOBODY once the game is over
    int actions_taken;
};

// The last legal one is what a seat plays when its time is up.
enum action_kind {
    ACTION_PASS,
    ACTION_STEP,
    ACTION_JUMP,
    ACTION_PLAY,
    ACTION_ROLL,
    ACTION_DISCARD,
    ACTION_END_TURN
};

struct action {
    int kind;
    int target; // a card or a cell
};

enum event_type {
    EVENT_PASSED,
    EVENT_STEPPED,    // to
    EVENT_PLAYED,     // card
    EVENT_ROLLED,     // pips
    EVENT_DISCARDED,  // card, which is secret
    EVENT_TURN_ENDED, // round
    EVENT_DREW        // card, which is secret
};

static inline bool holds_card(const struct player *player, int card)
{
    return player->hand >> card & 1;
}

static inline bool is_gate(const struct board *board, int cell)
{
    return elements_find(&board->cells[cell].elements, "gate") != NULL;
}

extern const struct asset_set sample_data;
extern const struct asset_set sample_rules_page;

// setup.c
extern const struct option_spec sample_options[];
extern const struct map_spec sample_maps;
bool sample_define_setup(const struct ruleset *ruleset, const struct cJSON *options,
                         const struct map_document *map, int seat_count, struct json_writer *json,
                         struct error *error);
void *sample_load_setup(const struct ruleset *ruleset, const struct cJSON *definition,
                        struct error *error);
void sample_free_setup(void *any_setup);

// play.c
void sample_start(const void *any_setup, const struct seed *seed, void *any_state);
seat_set sample_seats_to_move(const void *any_setup, const void *any_state);
void sample_walk_legal(const void *any_setup, const void *any_state, int seat, int kind,
                       action_visitor *visit, void *context);
void sample_write_obstacles(const void *any_setup, const void *any_state, int seat,
                            struct json_writer *json);
bool sample_apply(const void *any_setup, void *any_state, int seat, const void *any_action,
                  struct effects *effects, struct error *error);
void sample_resign(const void *any_setup, void *any_state, int seat, struct effects *effects);
void sample_result(const void *any_setup, const void *any_state, struct result *result);
void sample_redeal(const void *any_setup, void *any_state, seat_set knowers,
                   const struct seed *seed);
