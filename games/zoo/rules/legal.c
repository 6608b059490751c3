// The list of choices, a random one, and the one for a seat that is out of time.
#include "games/zoo/rules/rules.h"

struct walk {
    struct position at;
    action_visitor *visit;
    void *context;
};

// Each of these is false once the visitor has had enough.
static bool offer(const struct walk *walk, struct action action)
{
    return !zoo_allows(&walk->at, &action, NULL) || walk->visit(walk->context, &action);
}

static bool offer_homes(const struct walk *walk, int card)
{
    const struct zoo *zoo = walk->at.zoo;
    const struct animal *animal = &card_at(walk->at.setup, card)->animal;
    for (int i = 0; i < zoo->building_count; i++) {
        int cell = cells_first(building_cells(walk->at.setup, &zoo->buildings[i]));
        if (zoo_suits(zoo, &zoo->buildings[i], animal, NULL) &&
            !offer(walk, (struct action){ACTION_PLAY_ANIMAL, card, .cell = cell}))
            return false;
    }
    return true;
}

static bool offer_hand(const struct walk *walk, enum action_kind kind)
{
    const struct pile *hand = &walk->at.zoo->hand;
    for (int i = 0; i < hand->count; i++) {
        bool goes_on = kind == ACTION_PLAY_ANIMAL
                           ? offer_homes(walk, hand->cards[i])
                           : offer(walk, (struct action){kind, .subject = hand->cards[i]});
        if (!goes_on)
            return false;
    }
    return true;
}

static bool offer_kind(const struct walk *walk, enum action_kind kind)
{
    static const int subject_counts[ACTION_KIND_COUNT] = {
        [ACTION_CHOOSE] = SLOTS,
        [ACTION_TAKE_TOKEN] = SLOTS,
        [ACTION_TAKE_MONEY] = 1,
        [ACTION_CAMPAIGN] = 1,
        [ACTION_UNIVERSITY] = UNIVERSITY_COUNT,
        [ACTION_PROJECT] = CLASS_COUNT,
        [ACTION_UPGRADE] = SLOTS,
        [ACTION_REWARD] = REWARD_COUNT,
        [ACTION_MOVE_CARD] = SLOTS,
        [ACTION_DONE] = 1,
    };
    if (kind == ACTION_PLACE)
        return zoo_walk_placements(&walk->at, walk->visit, walk->context);
    if (subject_counts[kind] == 0)
        return offer_hand(walk, kind);
    int most_tokens = kind == ACTION_CHOOSE ? walk->at.zoo->x_tokens : 0;
    for (int subject = 0; subject < subject_counts[kind]; subject++) {
        for (int tokens = 0; tokens <= most_tokens; tokens++) {
            if (!offer(walk, (struct action){kind, subject, .x_tokens = tokens}))
                return false;
        }
    }
    return true;
}

static bool offer_kinds(const struct walk *walk, unsigned kinds)
{
    BITS_EACH (kind, kinds & zoo_kinds_open(walk->at.state)) {
        if (!offer_kind(walk, (enum action_kind)kind))
            return false;
    }
    return true;
}

static bool stop(void *context, const void *action)
{
    return false;
}

bool zoo_has_choice(const struct position *at)
{
    return !offer_kinds(&(struct walk){*at, stop, NULL}, ~(1U << ACTION_DONE));
}

void zoo_walk_legal(const void *any_setup, const void *any_state, int seat, int kind,
                    action_visitor *visit, void *context)
{
    if (!seat_in(zoo_seats_to_move(any_setup, any_state), seat))
        return;
    struct walk walk = {position_of(any_setup, any_state, seat), visit, context};
    offer_kinds(&walk, kind == ACTION_KIND_ANY ? ~0U : 1U << kind);
}

struct sampling {
    const struct zoo *zoo;
    struct lottery lottery;
    struct action *chosen;
};

// Strong cards are likelier than weak ones, and doing nothing is rare.
static int weigh(const struct zoo *zoo, const struct action *action)
{
    int slot = slot_of(zoo, action->subject);
    if (action->kind == ACTION_CHOOSE)
        return slot * slot * (action->x_tokens == 0 ? 4 : 1);
    if (action->kind == ACTION_PLACE)
        return zoo_blueprints[action->subject].size == 1 ? 20 : 10;
    return action->kind == ACTION_DONE || action->kind == ACTION_TAKE_TOKEN ? 1 : 40;
}

static bool draw_lots(void *context, const void *any_action)
{
    struct sampling *sampling = context;
    if (lottery_enter(&sampling->lottery, weigh(sampling->zoo, any_action)))
        *sampling->chosen = *(const struct action *)any_action;
    return true;
}

void zoo_sample_action(const void *any_setup, const void *any_state, int seat,
                       struct quick_rng *rng, void *any_action)
{
    const struct state *state = any_state;
    struct sampling sampling = {&state->zoos[seat], {rng, 0}, any_action};
    zoo_default_action(any_setup, state, seat, any_action);
    zoo_walk_legal(any_setup, state, seat, ACTION_KIND_ANY, draw_lots, &sampling);
}

void zoo_default_action(const void *any_setup, const void *any_state, int seat, void *any_action)
{
    const struct state *state = any_state;
    const struct zoo *zoo = &state->zoos[seat];
    struct action *action = any_action;
    unsigned kinds = zoo_kinds_open(state);
    if (has_bit(kinds, ACTION_TAKE_TOKEN))
        *action = (struct action){ACTION_TAKE_TOKEN, .subject = zoo->row[0]};
    else if (has_bit(kinds, ACTION_DISCARD) && zoo->hand.count > 0)
        *action = (struct action){ACTION_DISCARD, .subject = zoo->hand.cards[zoo->hand.count - 1]};
    else
        *action = (struct action){.kind = ACTION_DONE};
}
