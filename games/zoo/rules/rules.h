// The rules, by file. A zoo_may_ function decides and changes nothing; the function beside it acts.
#pragma once

#include "games/zoo/rules/state.h"

// These numbers are stored, so new ones go at the end. forms.c has their values.
enum event_type {
    EVENT_CHOSE,
    EVENT_PLACED,
    EVENT_GAINED,
    EVENT_DREW,
    EVENT_ANIMAL_PLAYED,
    EVENT_SPONSOR_PLAYED,
    EVENT_DISCARDED,
    EVENT_JOINED_UNIVERSITY,
    EVENT_PROJECT_DONE,
    EVENT_UPGRADED,
    EVENT_CARD_MOVED,
    EVENT_DECLINED,
    EVENT_SKIPPED,
    EVENT_IDLED,
    EVENT_BREAK_MOVED,
    EVENT_BREAK_BEGAN,
    EVENT_INCOME,
    EVENT_RESHUFFLED,
    EVENT_TARGET_REACHED,
    EVENT_TURN_ENDED,
    EVENT_ROUND_BEGAN
};

// One seat changing the game.
struct move {
    const struct zoo_setup *setup;
    struct state *state;
    int seat;
    struct zoo *zoo;
    struct effects *effects;
};

static inline struct move move_by(const struct zoo_setup *setup, struct state *state, int seat,
                                  struct effects *effects)
{
    return (struct move){setup, state, seat, &state->zoos[seat], effects};
}

// One seat looking at it.
struct position {
    const struct zoo_setup *setup;
    const struct state *state;
    const struct zoo *zoo;
};

static inline struct position position_of(const struct zoo_setup *setup, const struct state *state,
                                          int seat)
{
    return (struct position){setup, state, &state->zoos[seat]};
}

#define TELL(move, type, ...) EFFECTS_ADD((move)->effects, type, (move)->seat, __VA_ARGS__)

typedef bool action_test(const struct position *at, const struct action *action,
                         struct error *error);
typedef void action_work(const struct move *move, const struct action *action);

// action_row.c
struct card_side {
    uint8_t animals[SLOTS]; // by strength
    uint8_t draws[SLOTS];
    uint8_t discards[SLOTS];
    uint8_t extra_level;
    uint8_t money_factor;
    uint8_t task_strengths[TASK_COUNT];
};
extern const struct card_side zoo_sides[2];
action_test zoo_may_choose, zoo_may_discard, zoo_may_play_sponsor, zoo_may_campaign,
    zoo_may_join_university, zoo_may_do_project;
action_work zoo_choose, zoo_take_token, zoo_discard, zoo_play_sponsor, zoo_take_money, zoo_campaign,
    zoo_join_university, zoo_do_project;
void zoo_move_to_slot_1(struct zoo *zoo, int card);
void zoo_add_sponsor(const struct zoo_setup *setup, struct zoo *zoo, int card);

// animals.c
action_test zoo_may_play_animal;
action_work zoo_play_animal;
// Whether the building has room for the animal, and the rock and water that it needs.
bool zoo_suits(const struct zoo *zoo, const struct building *building, const struct animal *animal,
               struct error *error);
void zoo_add_animal(const struct zoo_setup *setup, struct state *state, int seat, int card,
                    int home);

// bonuses.c
extern const struct gain zoo_reputation_track[REPUTATION_MAX + 1];
extern const struct gain zoo_reward_gains[REWARD_COUNT];
extern const struct gain zoo_university_gains[UNIVERSITY_COUNT];
extern const int zoo_reward_stops[REWARD_STOPS];
struct gain zoo_conservation_bonus(int conservation);
// Takes it at once, with all that it sets off. Whatever needs a choice goes on the stack.
void zoo_gain(const struct move *move, struct gain gain, struct cause cause);
void zoo_push_decision(struct state *state, struct decision decision);
// Before acting on the decision that is up: ends a bonus, or uses up `amount` of the action.
void zoo_spend_decision(struct state *state, int amount);
action_test zoo_may_upgrade, zoo_may_take_reward, zoo_may_move_card;
action_work zoo_upgrade, zoo_take_reward, zoo_move_card;

// building.c
action_test zoo_may_place;
action_work zoo_place;
// False if the visitor stopped the walk.
bool zoo_walk_placements(const struct position *at, action_visitor *visit, void *context);
void zoo_add_building(const struct zoo_map *map, struct zoo *zoo, int type, int footprint);

// deck.c
void zoo_draw(const struct move *move, int count);
void zoo_take_from_hand(struct zoo *zoo, int card);
bool zoo_check_in_hand(const struct position *at, int card, struct error *error);
IMPLEMENTS(redeal) zoo_redeal;

// breaks.c
struct income {
    int appeal;
    int kiosks;
    int sponsors;
    int total;
};
struct income zoo_income(const struct zoo_setup *setup, const struct zoo *zoo);
int zoo_income_for_appeal(int appeal);
int zoo_hand_limit(const struct zoo *zoo);
// Steps of the track; 0 for one seat, whose breaks come after fixed rounds.
int zoo_break_length(const struct zoo_setup *setup);
// The round that the next solo break follows, from this one on, or NOBODY.
int zoo_next_solo_break(int round);
void zoo_advance_break(const struct move *move, int steps);
bool zoo_break_is_due(const struct zoo_setup *setup, const struct state *state);
seat_set zoo_seats_discarding(const struct zoo_setup *setup, const struct state *state);
// Pays the income and goes on with the game, unless someone has yet to discard.
void zoo_try_to_end_break(const struct zoo_setup *setup, struct state *state,
                          struct effects *effects);

// turns.c
IMPLEMENTS(start) zoo_start;
int zoo_round_limit(const struct zoo_setup *setup);
int zoo_conservation_points(int conservation);
int zoo_score(const struct zoo *zoo);
void zoo_end_turn(const struct move *move);
// To the next seat that is playing, or else ends the game.
void zoo_pass_turn(const struct zoo_setup *setup, struct state *state, struct effects *effects);
IMPLEMENTS(seats_to_move) zoo_seats_to_move;
IMPLEMENTS(seats_playing) zoo_seats_playing;
IMPLEMENTS(resign) zoo_resign;
IMPLEMENTS(result) zoo_result;

// play.c
// A bit for each kind of action that answers the decision that is up.
unsigned zoo_kinds_open(const struct state *state);
// For an action of such a kind.
bool zoo_allows(const struct position *at, const struct action *action, struct error *error);
// The two halves of zoo_apply: the action itself, and then passing over what has no choice.
bool zoo_act(const struct zoo_setup *setup, struct state *state, int seat,
             const struct action *action, struct effects *effects, struct error *error);
void zoo_settle(const struct move *move);
IMPLEMENTS(apply) zoo_apply;

// legal.c
// Whether the decision that is up can be answered with anything but `done`.
bool zoo_has_choice(const struct position *at);
IMPLEMENTS(walk_legal) zoo_walk_legal;
IMPLEMENTS(sample_action) zoo_sample_action;
IMPLEMENTS(default_action) zoo_default_action;

// storage.c
IMPLEMENTS(code_state) zoo_code_state;
IMPLEMENTS(check_invariants) zoo_check_invariants;
