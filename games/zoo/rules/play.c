// One action: whether it answers the decision that is up, what it does, and what is up next.
#include "games/zoo/rules/rules.h"

#define KIND(name) (1U << ACTION_##name)

struct question {
    unsigned kinds;
    const char *task; // ends the sentence "You are to"
};

static const struct question card_questions[SLOTS] = {
    [CARD_BUILD] = {KIND(PLACE) | KIND(DONE), "place a building"},
    [CARD_ANIMALS] = {KIND(PLAY_ANIMAL) | KIND(DONE), "play an animal"},
    [CARD_CARDS] = {KIND(DISCARD), "discard a card"},
    [CARD_SPONSORS] = {KIND(PLAY_SPONSOR) | KIND(TAKE_MONEY) | KIND(DONE),
                       "play a sponsor or take money"},
    [CARD_ASSOCIATION] = {KIND(CAMPAIGN) | KIND(UNIVERSITY) | KIND(PROJECT) | KIND(DONE),
                          "choose a task"},
};

static const struct question bonus_questions[GAIN_TYPE_COUNT] = {
    [GAIN_KIOSK] = {KIND(PLACE) | KIND(DONE), "place a free kiosk"},
    [GAIN_PAVILION] = {KIND(PLACE) | KIND(DONE), "place a free pavilion"},
    [GAIN_SIZE_3] = {KIND(PLACE) | KIND(DONE), "place a free enclosure of size 3"},
    [GAIN_SPONSOR] = {KIND(PLAY_SPONSOR) | KIND(DONE), "play a sponsor, paying its level"},
    [GAIN_UNIVERSITY] = {KIND(UNIVERSITY) | KIND(DONE), "choose a university"},
    [GAIN_UPGRADE] = {KIND(UPGRADE) | KIND(DONE), "upgrade an action card"},
    [GAIN_MOVE_CARD] = {KIND(MOVE_CARD) | KIND(DONE), "move an action card to slot 1"},
    [GAIN_REWARD] = {KIND(REWARD) | KIND(DONE), "choose a reward"},
};

static struct question question_up(const struct state *state)
{
    if (state->phase == PHASE_BREAK)
        return (struct question){KIND(DISCARD), "discard down to your hand limit"};
    if (state->depth == 0)
        return (struct question){KIND(CHOOSE) | KIND(TAKE_TOKEN), "choose an action card"};
    if (!bonus_is_up(state, GAIN_NONE))
        return bonus_questions[newest_decision(state)->gain];
    // With no strength left, the Engineer may still copy a building.
    if (state->in_use.left == 0 && state->in_use.card != CARD_BUILD)
        return (struct question){KIND(DONE), "end the action"};
    return card_questions[state->in_use.card];
}

unsigned zoo_kinds_open(const struct state *state)
{
    return question_up(state).kinds;
}

// `event` tells of a bonus that is given up.
static void close_decision(const struct move *move, enum event_type event)
{
    struct state *state = move->state;
    int gain = state->pending[--state->depth].gain;
    if (gain != GAIN_NONE) {
        TELL(move, (int)event, gain);
        return;
    }
    if (!state->in_use.has_acted)
        TELL(move, EVENT_IDLED, state->in_use.card);
    zoo_move_to_slot_1(move->zoo, state->in_use.card);
    state->in_use = (struct card_in_use){0};
}

static void decline(const struct move *move, const struct action *action)
{
    close_decision(move, EVENT_DECLINED);
}

static const struct {
    action_test *allows; // NULL if it always may
    action_work *work;
} handlers[ACTION_KIND_COUNT] = {
    [ACTION_CHOOSE] = {zoo_may_choose, zoo_choose},
    [ACTION_TAKE_TOKEN] = {NULL, zoo_take_token},
    [ACTION_PLACE] = {zoo_may_place, zoo_place},
    [ACTION_PLAY_ANIMAL] = {zoo_may_play_animal, zoo_play_animal},
    [ACTION_DISCARD] = {zoo_may_discard, zoo_discard},
    [ACTION_PLAY_SPONSOR] = {zoo_may_play_sponsor, zoo_play_sponsor},
    [ACTION_TAKE_MONEY] = {NULL, zoo_take_money},
    [ACTION_CAMPAIGN] = {zoo_may_campaign, zoo_campaign},
    [ACTION_UNIVERSITY] = {zoo_may_join_university, zoo_join_university},
    [ACTION_PROJECT] = {zoo_may_do_project, zoo_do_project},
    [ACTION_UPGRADE] = {zoo_may_upgrade, zoo_upgrade},
    [ACTION_REWARD] = {zoo_may_take_reward, zoo_take_reward},
    [ACTION_MOVE_CARD] = {zoo_may_move_card, zoo_move_card},
    [ACTION_DONE] = {NULL, decline},
};

bool zoo_allows(const struct position *at, const struct action *action, struct error *error)
{
    return !handlers[action->kind].allows || handlers[action->kind].allows(at, action, error);
}

bool zoo_act(const struct zoo_setup *setup, struct state *state, int seat,
             const struct action *action, struct effects *effects, struct error *error)
{
    if (!seat_in(zoo_seats_to_move(setup, state), seat))
        return error_set(error, ERROR_NOT_YOUR_TURN, "It is not your turn.");
    struct question question = question_up(state);
    struct position at = position_of(setup, state, seat);
    if (!has_bit(question.kinds, (int)action->kind))
        return error_refuse(error, "notNow", "You are to %s now.", question.task);
    if (!zoo_allows(&at, action, error))
        return false;
    struct move move = move_by(setup, state, seat, effects);
    handlers[action->kind].work(&move, action);
    return true;
}

// Everyone sees a decision skipped, so that may follow only from what everyone knows.
static bool must_ask(const struct position *at)
{
    bool is_about_hand = zoo_kinds_open(at->state) & (KIND(PLAY_ANIMAL) | KIND(PLAY_SPONSOR));
    if (is_about_hand && at->zoo->hand.count > 0 && !at->setup->skips_by_hand)
        return true;
    return zoo_has_choice(at);
}

void zoo_settle(const struct move *move)
{
    struct state *state = move->state;
    struct position at = position_of(move->setup, state, move->seat);
    if (state->phase == PHASE_BREAK) {
        move->effects->ended_turn = !seat_in(zoo_seats_discarding(move->setup, state), move->seat);
        zoo_try_to_end_break(move->setup, state, move->effects);
        return;
    }
    while (state->depth > 0 && !must_ask(&at))
        close_decision(move, EVENT_SKIPPED);
    if (state->depth == 0)
        zoo_end_turn(move);
}

bool zoo_apply(const void *any_setup, void *any_state, int seat, const void *any_action,
               struct effects *effects, struct error *error)
{
    if (!zoo_act(any_setup, any_state, seat, any_action, effects, error))
        return false;
    struct move move = move_by(any_setup, any_state, seat, effects);
    zoo_settle(&move);
    return true;
}
