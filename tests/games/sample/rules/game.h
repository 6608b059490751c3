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
    EVENT_STEPPED,
    EVENT_PLAYED,
    EVENT_ROLLED,
    EVENT_DISCARDED,
    EVENT_TURN_ENDED,
    EVENT_DREW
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
IMPLEMENTS(define_setup) sample_define_setup;
IMPLEMENTS(load_setup) sample_load_setup;
IMPLEMENTS(free_setup) sample_free_setup;

// play.c
IMPLEMENTS(start) sample_start;
IMPLEMENTS(seats_to_move) sample_seats_to_move;
IMPLEMENTS(walk_legal) sample_walk_legal;
IMPLEMENTS(write_obstacles) sample_write_obstacles;
IMPLEMENTS(apply) sample_apply;
IMPLEMENTS(resign) sample_resign;
IMPLEMENTS(result) sample_result;
IMPLEMENTS(redeal) sample_redeal;
