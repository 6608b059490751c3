// Gaining things, the tracks' bonuses that follow, and the stack of those that need a choice.
#include "games/zoo/rules/rules.h"

enum {
    CONSERVATION_FOR_UPGRADE = 2
};

const struct gain zoo_reputation_track[REPUTATION_MAX + 1] = {
    [5] = {GAIN_UPGRADE, 1},   [10] = {GAIN_CARDS, 1}, [11] = {GAIN_CONSERVATION, 1},
    [12] = {GAIN_X_TOKENS, 1}, [13] = {GAIN_CARDS, 1}, [14] = {GAIN_CONSERVATION, 1},
    [15] = {GAIN_X_TOKENS, 1},
};

const struct gain zoo_reward_gains[REWARD_COUNT] = {
    [REWARD_5_MONEY] = {GAIN_MONEY, 5},         [REWARD_10_MONEY] = {GAIN_MONEY, 10},
    [REWARD_SIZE_3] = {GAIN_SIZE_3, 1},         [REWARD_REPUTATION] = {GAIN_REPUTATION, 2},
    [REWARD_X_TOKENS] = {GAIN_X_TOKENS, 3},     [REWARD_CARDS] = {GAIN_CARDS, 3},
    [REWARD_UNIVERSITY] = {GAIN_UNIVERSITY, 1},
};

const struct gain zoo_university_gains[UNIVERSITY_COUNT] = {
    [UNIVERSITY_LIBRARY] = {GAIN_REPUTATION, 1},
    [UNIVERSITY_SCIENCE] = {GAIN_REPUTATION, 2},
    [UNIVERSITY_FIELDWORK] = {GAIN_CONSERVATION, 1},
};

const int zoo_reward_stops[REWARD_STOPS] = {5, 8};

struct gain zoo_conservation_bonus(int conservation)
{
    if (conservation == zoo_reward_stops[0] || conservation == zoo_reward_stops[1])
        return (struct gain){GAIN_REWARD, 1};
    if (conservation == CONSERVATION_FOR_UPGRADE)
        return (struct gain){GAIN_UPGRADE, 1};
    return (struct gain){GAIN_NONE, 0};
}

void zoo_push_decision(struct state *state, struct decision decision)
{
    if (state->depth == DECISIONS_MAX)
        return; // only in a damaged state
    // Moving a card comes after the action, so it goes under all the rest.
    int place = decision.gain == GAIN_MOVE_CARD ? 0 : state->depth;
    memmove(&state->pending[place + 1], &state->pending[place],
            (size_t)(state->depth - place) * sizeof decision);
    state->pending[place] = decision;
    state->depth++;
}

void zoo_spend_decision(struct state *state, int amount)
{
    if (!bonus_is_up(state, GAIN_NONE)) {
        state->depth--;
        return;
    }
    state->in_use.left = (uint8_t)(state->in_use.left - amount);
    state->in_use.has_acted = true;
}

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

// Less what is over a limit.
static int amount_kept(const struct move *move, struct gain gain)
{
    const struct zoo *zoo = move->zoo;
    if (gain.type == GAIN_X_TOKENS)
        return smaller(gain.amount, X_TOKENS_MAX - zoo->x_tokens);
    if (gain.type == GAIN_CARDS)
        return smaller(gain.amount, move->state->deck.count + move->state->discards.count);
    if (gain.type == GAIN_REPUTATION && !has_bit(zoo->upgraded_cards, CARD_CARDS))
        return smaller(gain.amount, REPUTATION_MAX_WITH_CARDS_1 - zoo->reputation);
    return gain.amount;
}

static void gain_reputation(const struct move *move, int amount)
{
    struct zoo *zoo = move->zoo;
    for (; amount > 0 && zoo->reputation < REPUTATION_MAX; amount--) {
        zoo->reputation++;
        zoo_gain(move, zoo_reputation_track[zoo->reputation],
                 (struct cause){CAUSE_REPUTATION, (uint8_t)zoo->reputation});
    }
    if (amount > 0)
        zoo_gain(move, (struct gain){GAIN_APPEAL, (uint8_t)amount},
                 (struct cause){CAUSE_REPUTATION, REPUTATION_MAX});
}

static void gain_conservation(const struct move *move, int amount)
{
    for (; amount > 0; amount--) {
        int reached = ++move->zoo->conservation;
        zoo_gain(move, zoo_conservation_bonus(reached),
                 (struct cause){CAUSE_CONSERVATION, (uint8_t)reached});
    }
}

void zoo_gain(const struct move *move, struct gain gain, struct cause cause)
{
    if (gain.type == GAIN_NONE)
        return;
    int amount = amount_kept(move, gain);
    TELL(move, EVENT_GAINED, gain.type, amount, cause.type, cause.value);
    switch (gain.type) {
    case GAIN_MONEY:
        move->zoo->money += amount;
        break;
    case GAIN_APPEAL:
        move->zoo->appeal += amount;
        break;
    case GAIN_X_TOKENS:
        move->zoo->x_tokens += amount;
        break;
    case GAIN_REPUTATION:
        gain_reputation(move, amount);
        break;
    case GAIN_CONSERVATION:
        gain_conservation(move, amount);
        break;
    case GAIN_CARDS:
        zoo_draw(move, amount);
        break;
    default:
        zoo_push_decision(move->state, (struct decision){gain.type, cause});
    }
}

bool zoo_may_upgrade(const struct position *at, const struct action *action, struct error *error)
{
    return !has_bit(at->zoo->upgraded_cards, action->subject) ||
           error_refuse(error, "alreadyUpgraded", "That card is on side II already.");
}

void zoo_upgrade(const struct move *move, const struct action *action)
{
    zoo_spend_decision(move->state, 0);
    move->zoo->upgraded_cards |= (uint8_t)(1U << action->subject);
    TELL(move, EVENT_UPGRADED, action->subject);
}

static int stop_of_reward(const struct state *state)
{
    return newest_decision(state)->cause.value == zoo_reward_stops[1];
}

bool zoo_may_take_reward(const struct position *at, const struct action *action,
                         struct error *error)
{
    return action->subject == REWARD_5_MONEY ||
           has_bit(at->state->tiles[stop_of_reward(at->state)], action->subject) ||
           error_refuse(error, "tileNotThere", "That tile is not on offer here.");
}

void zoo_take_reward(const struct move *move, const struct action *action)
{
    move->state->tiles[stop_of_reward(move->state)] &= (uint8_t) ~(1U << action->subject);
    zoo_spend_decision(move->state, 0);
    zoo_gain(move, zoo_reward_gains[action->subject],
             (struct cause){CAUSE_REWARD, (uint8_t)action->subject});
}

bool zoo_may_move_card(const struct position *at, const struct action *action, struct error *error)
{
    return at->zoo->row[0] != action->subject ||
           error_refuse(error, "alreadyInSlot1", "That card is in slot 1 already.");
}

void zoo_move_card(const struct move *move, const struct action *action)
{
    zoo_spend_decision(move->state, 0);
    zoo_move_to_slot_1(move->zoo, action->subject);
    TELL(move, EVENT_CARD_MOVED, action->subject);
}
