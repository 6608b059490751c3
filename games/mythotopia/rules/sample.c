// Random play that gets somewhere: it builds when it can, and fights its wars to their end.
#include "common/base/memory.h"
#include "games/mythotopia/rules/legal.h"

enum focus {
    ANYTHING,
    WARS,
    PEACEFUL_PROVINCES,
    CARDS_WORTH_KEEPING,
    CARDS_IN_HAND,
    IMPROVEMENTS
};

static const struct urge {
    enum action_kind kind;
    enum focus focus;
    int weight;
} urges[] = {
    {ACTION_END_GAME, ANYTHING, 2000},
    {ACTION_END_WAR, ANYTHING, 2000},
    {ACTION_BUILD, ANYTHING, 2000},
    {ACTION_INVADE, ANYTHING, 600},
    {ACTION_PLACE_ARMIES, WARS, 600},
    {ACTION_PLAY_CARD, ANYTHING, 600},
    {ACTION_PATRONAGE, ANYTHING, 400},
    {ACTION_RESERVE, CARDS_WORTH_KEEPING, 300},
    {ACTION_DISCARD, CARDS_IN_HAND, 160},
    {ACTION_PLACE_SHIPS, ANYTHING, 100},
    {ACTION_BUY, ANYTHING, 100},
    {ACTION_DRAFT, ANYTHING, 50},
    {ACTION_REMOVE_ARMIES, PEACEFUL_PROVINCES, 30},
    {ACTION_REMOVE_ARMIES, ANYTHING, 6},
    {ACTION_PLACE_ARMIES, ANYTHING, 6},
    {ACTION_REMOVE_SHIPS, ANYTHING, 6},
    {ACTION_RESERVE, ANYTHING, 6},
    {ACTION_DISCARD, ANYTHING, 6},
    {ACTION_REMOVE_CARDS, IMPROVEMENTS, 3},
    {ACTION_REMOVE_CARDS, ANYTHING, 1},
    {ACTION_PASS, ANYTHING, 2},
    {ACTION_END_TURN, ANYTHING, 2},
};

static struct set cards_worth_keeping(const struct player *player)
{
    struct set cards = build_cards();
    SET_EACH (card, set_common(player->piles[PILE_HAND], improvement_cards())) {
        if (myth_card_timing(card) == TIMING_RESERVE)
            set_add(&cards, card);
    }
    return cards;
}

static struct set focus_on(const struct move *move, enum focus focus)
{
    switch (focus) {
    case WARS:
        return provinces_at_war(move->state);
    case PEACEFUL_PROVINCES:
        return set_minus(move->player->provinces, provinces_at_war(move->state));
    case CARDS_WORTH_KEEPING:
        return cards_worth_keeping(move->player);
    case CARDS_IN_HAND:
        return move->player->piles[PILE_HAND];
    case IMPROVEMENTS:
        return improvement_cards();
    default:
        return move->setup->cards;
    }
}

static bool keep_first(void *context, const void *action)
{
    *(struct action *)context = *(const struct action *)action;
    return false;
}

// Draws urges by weight until one can be acted on. Passing always can.
static void follow_an_urge(struct walk *walk)
{
    int weights[COUNT_OF(urges)];
    int total = 0;
    for (size_t i = 0; i < COUNT_OF(urges); i++)
        total += weights[i] = urges[i].weight;
    while (!walk->stopped) {
        size_t drawn = 0;
        for (int lot = quick_below(walk->rng, total);
             drawn + 1 < COUNT_OF(urges) && lot >= weights[drawn]; drawn++)
            lot -= weights[drawn];
        total -= weights[drawn];
        weights[drawn] = 0;
        walk->focus = focus_on(&walk->move, urges[drawn].focus);
        myth_walk_kind(walk, (int)urges[drawn].kind);
    }
}

void myth_sample_action(const void *setup, const void *any_state, int seat, struct quick_rng *rng,
                        void *action)
{
    const struct state *state = any_state;
    struct walk walk;
    myth_walk_init(&walk, setup, state, seat, keep_first, action);
    walk.rng = rng;
    if (state->phase == PHASE_DRAFT)
        myth_walk_kind(&walk, ACTION_RETURN_PROVINCES);
    else
        follow_an_urge(&walk);
}

void myth_default_action(const void *setup, const void *state, int seat, void *any_action)
{
    struct action *action = any_action;
    *action = blank_action(ACTION_END_TURN);
    myth_walk_legal(setup, state, seat, ACTION_RETURN_PROVINCES, keep_first, action);
}
