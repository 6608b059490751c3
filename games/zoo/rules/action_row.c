// Choosing an action card, and what Cards, Sponsors and Association do.
#include "games/zoo/rules/rules.h"

enum {
    CARDS_BREAK_STEPS = 2,
    UNIVERSITIES_FOR_UPGRADE = 2
};

const struct card_side zoo_sides[2] = {
    {.animals = {0, 1, 1, 1, 2},
     .draws = {1, 1, 2, 2, 3},
     .discards = {1, 0, 1, 0, 1},
     .extra_level = 0,
     .money_factor = 1,
     .task_strengths = {2, 4, 5}},
    {.animals = {1, 1, 2, 2, 2},
     .draws = {1, 2, 2, 3, 4},
     .discards = {0, 1, 0, 1, 1},
     .extra_level = 1,
     .money_factor = 2,
     .task_strengths = {2, 4, 4}},
};

static const struct card_side *side_in_use(const struct state *state)
{
    return &zoo_sides[state->in_use.is_upgraded];
}

static void gain_by_action(const struct move *move, int type, int amount)
{
    zoo_gain(move, (struct gain){(uint8_t)type, (uint8_t)amount},
             (struct cause){CAUSE_ACTION, move->state->in_use.card});
}

void zoo_move_to_slot_1(struct zoo *zoo, int card)
{
    memmove(zoo->row + 1, zoo->row, (size_t)slot_of(zoo, card) - 1);
    zoo->row[0] = (uint8_t)card;
}

bool zoo_may_choose(const struct position *at, const struct action *action, struct error *error)
{
    return action->x_tokens <= at->zoo->x_tokens ||
           error_refuse(error, "notEnoughTokens", "That takes %d in X tokens, and you have %d.",
                        action->x_tokens, at->zoo->x_tokens);
}

static void begin_card(const struct move *move)
{
    struct card_in_use *in_use = &move->state->in_use;
    const struct card_side *side = side_in_use(move->state);
    int column = (in_use->strength < SLOTS ? in_use->strength : SLOTS) - 1;
    switch (in_use->card) {
    case CARD_BUILD:
        in_use->left = in_use->strength;
        break;
    case CARD_ANIMALS:
        in_use->left = side->animals[column];
        in_use->has_acted = in_use->is_upgraded && in_use->strength >= SLOTS;
        if (in_use->has_acted)
            gain_by_action(move, GAIN_REPUTATION, 1);
        break;
    case CARD_CARDS:
        in_use->left = side->discards[column];
        in_use->has_acted = true;
        zoo_advance_break(move, CARDS_BREAK_STEPS);
        gain_by_action(move, GAIN_CARDS, side->draws[column]);
        break;
    default:
        in_use->left = 1;
    }
}

void zoo_choose(const struct move *move, const struct action *action)
{
    struct card_in_use *in_use = &move->state->in_use;
    *in_use = (struct card_in_use){
        .card = (uint8_t)action->subject,
        .strength = (uint8_t)(slot_of(move->zoo, action->subject) + action->x_tokens),
        .is_upgraded = has_bit(move->zoo->upgraded_cards, action->subject),
    };
    move->zoo->x_tokens -= action->x_tokens;
    TELL(move, EVENT_CHOSE, in_use->card, 1 + in_use->is_upgraded, in_use->strength,
         action->x_tokens);
    zoo_push_decision(move->state, (struct decision){GAIN_NONE, {CAUSE_ACTION, in_use->card}});
    begin_card(move);
}

void zoo_take_token(const struct move *move, const struct action *action)
{
    zoo_move_to_slot_1(move->zoo, action->subject);
    TELL(move, EVENT_CARD_MOVED, action->subject);
    zoo_gain(move, (struct gain){GAIN_X_TOKENS, 1}, (struct cause){.type = CAUSE_REST});
}

bool zoo_may_discard(const struct position *at, const struct action *action, struct error *error)
{
    return zoo_check_in_hand(at, action->subject, error);
}

void zoo_discard(const struct move *move, const struct action *action)
{
    if (move->state->phase == PHASE_TURN)
        zoo_spend_decision(move->state, 1);
    zoo_take_from_hand(move->zoo, action->subject);
    pile_add(&move->state->discards, action->subject);
    TELL(move, EVENT_DISCARDED, action->subject);
}

bool zoo_may_play_sponsor(const struct position *at, const struct action *action,
                          struct error *error)
{
    const struct card *card = card_at(at->setup, action->subject);
    int level = card->sponsor.level;
    if (!card->is_sponsor)
        return error_refuse(error, "notASponsor", "%s is an animal, not a sponsor.", card->name);
    if (!zoo_check_in_hand(at, action->subject, error))
        return false;
    if (bonus_is_up(at->state, GAIN_SPONSOR))
        return level <= at->zoo->money ||
               error_refuse(error, "notEnoughMoney", "%s costs %d, and you have %d.", card->name,
                            level, at->zoo->money);
    int reach = at->state->in_use.strength + side_in_use(at->state)->extra_level;
    return level <= reach || error_refuse(error, "tooWeak", "%s is of level %d, and you reach %d.",
                                          card->name, level, reach);
}

void zoo_add_sponsor(const struct zoo_setup *setup, struct zoo *zoo, int card)
{
    pile_add(&zoo->sponsors, card);
    zoo->perks |= (uint8_t)(1U << card_at(setup, card)->sponsor.perk);
}

void zoo_play_sponsor(const struct move *move, const struct action *action)
{
    const struct card *card = card_at(move->setup, action->subject);
    int cost = bonus_is_up(move->state, GAIN_SPONSOR) ? card->sponsor.level : 0;
    zoo_spend_decision(move->state, 1);
    move->zoo->money -= cost;
    zoo_take_from_hand(move->zoo, action->subject);
    zoo_add_sponsor(move->setup, move->zoo, action->subject);
    TELL(move, EVENT_SPONSOR_PLAYED, action->subject, cost);
    for (int i = 0; i < CARD_GAINS_MAX; i++)
        zoo_gain(move, card->gains[i], (struct cause){CAUSE_CARD, (uint8_t)action->subject});
}

void zoo_take_money(const struct move *move, const struct action *action)
{
    int strength = move->state->in_use.strength;
    zoo_spend_decision(move->state, 1);
    gain_by_action(move, GAIN_MONEY, strength * side_in_use(move->state)->money_factor);
    zoo_advance_break(move, strength);
}

static bool may_do_task(const struct position *at, enum task task, struct error *error)
{
    int needed = side_in_use(at->state)->task_strengths[task];
    if (has_bit(at->zoo->tasks_done, (int)task))
        return error_refuse(error, "taskDone", "You have done that task since the last break.");
    if (at->state->in_use.strength < needed)
        return error_refuse(error, "tooWeak", "That task takes strength %d, and you have %d.",
                            needed, at->state->in_use.strength);
    return true;
}

static void do_task(const struct move *move, enum task task)
{
    if (card_is_up(move->state, CARD_ASSOCIATION))
        move->zoo->tasks_done |= (uint8_t)(1U << task);
    zoo_spend_decision(move->state, 1);
}

bool zoo_may_campaign(const struct position *at, const struct action *action, struct error *error)
{
    return may_do_task(at, TASK_CAMPAIGN, error);
}

void zoo_campaign(const struct move *move, const struct action *action)
{
    do_task(move, TASK_CAMPAIGN);
    gain_by_action(move, GAIN_REPUTATION, CAMPAIGN_REPUTATION);
}

bool zoo_may_join_university(const struct position *at, const struct action *action,
                             struct error *error)
{
    if (has_bit(at->zoo->universities, action->subject))
        return error_refuse(error, "oneAZoo", "You have that university already.");
    return bonus_is_up(at->state, GAIN_UNIVERSITY) || may_do_task(at, TASK_UNIVERSITY, error);
}

void zoo_join_university(const struct move *move, const struct action *action)
{
    struct cause cause = {CAUSE_UNIVERSITY, (uint8_t)action->subject};
    do_task(move, TASK_UNIVERSITY);
    move->zoo->universities |= (uint8_t)(1U << action->subject);
    TELL(move, EVENT_JOINED_UNIVERSITY, action->subject);
    zoo_gain(move, zoo_university_gains[action->subject], cause);
    if (__builtin_popcount(move->zoo->universities) == UNIVERSITIES_FOR_UPGRADE)
        zoo_gain(move, (struct gain){GAIN_UPGRADE, 1}, cause);
}

bool zoo_may_do_project(const struct position *at, const struct action *action, struct error *error)
{
    const char *class = zoo_class_keys[action->subject];
    int claimed = at->zoo->sets_claimed[action->subject];
    int animals = at->zoo->class_counts[action->subject];
    if (!may_do_task(at, TASK_PROJECT, error))
        return false;
    if (claimed == SET_SIZES)
        return error_refuse(error, "noSet", "You have claimed every set of %ss.", class);
    if (animals < SMALLEST_SET + claimed)
        return error_refuse(error, "noSet", "Your next set takes %d %ss, and you have %d.",
                            SMALLEST_SET + claimed, class, animals);
    return true;
}

void zoo_do_project(const struct move *move, const struct action *action)
{
    int size = SMALLEST_SET + move->zoo->sets_claimed[action->subject]++;
    do_task(move, TASK_PROJECT);
    TELL(move, EVENT_PROJECT_DONE, action->subject, size);
    gain_by_action(move, GAIN_CONSERVATION, PROJECT_CONSERVATION);
}
