// What a zoo is worth, for bots.
#include "games/zoo/rules/bots.h"

// In points, unless a comment says otherwise. They were fitted by self-play.
struct weights {
    float money;
    float money_a_turn; // more for each turn left, since it can be invested
    float spare_money;  // a share, for what is beyond PURSE
    float breaks_a_turn;
    float fading_turns; // over the last so many, what is not a point loses its worth
    float x_token;
    float reputation;
    float conservation; // beyond its points, until the track's last bonus
    float university;
    float library;
    float card;
    float animal_share; // of an animal's profit, while it is in the hand
    float housed_share; // the same, if a home is waiting
    float home;         // for having one
    float home_a_cell;
    float paid_for;      // for each coin of a housed animal's cost that is in the purse
    float unaffordable;  // the share that is left of an animal's worth without the money
    float next_animal;   // each further animal in the hand counts for this share of the one before
    float spare_cell;    // of an enclosure that no animal in the hand needs
    float spare_terrain; // if that touches rock, and if water
    float spare_space;
    float sponsor_share;
    float animals_a_turn; // of one class
    float perk;
    float set;
    float near_set;
    float bonus_in_reach;
    float covered_cell;
    float slots[SLOTS];    // for each slot that an action card has moved up
    float upgrades[SLOTS]; // for each turn left
};

static const struct weights weights = {
    .money = 0.11F,
    .money_a_turn = 0.0049F,
    .spare_money = 0.21F,
    .breaks_a_turn = 0.1F,
    .fading_turns = 4.0F,
    .x_token = 0.35F,
    .reputation = 1.4F,
    .conservation = 1.6F,
    .university = 2.2F,
    .library = 3.0F,
    .card = 0.09F,
    .animal_share = 0.013F,
    .housed_share = 0.2F,
    .home = 0.3F,
    .home_a_cell = 0.36F,
    .paid_for = 0.047F,
    .unaffordable = 0.92F,
    .next_animal = 0.95F,
    .spare_cell = 0.45F,
    .spare_terrain = 0.076F,
    .spare_space = 0.26F,
    .sponsor_share = 0.11F,
    .animals_a_turn = 0.12F,
    .perk = 0.54F,
    .set = 0.72F,
    .near_set = 0.35F,
    .bonus_in_reach = 0.12F,
    .covered_cell = 0.067F,
    .slots = {0.43F, 0.35F, 0.087F, 0.23F, 0.5F},
    .upgrades = {1.5F, 0.25F, 0.47F, 0.12F, 0.11F},
};

enum {
    PURSE = 35,
    SPARE_HOMES = 2,
    HAND_JUDGED = 8,
    POINTS_IN_TEN_TURNS = 36
};

// What things are worth with so many turns left.
struct prices {
    float turns;
    float fading; // from 1 down to 0
    float money;
    float income;
    float appeal;
    float conservation;
};

// What is not yet promised to an animal in the hand.
struct means {
    uint64_t homes; // a bit for each building
    int money;
};

static float smaller(float a, float b)
{
    return a < b ? a : b;
}

static float positive(float value)
{
    return value > 0 ? value : 0;
}

static struct prices prices_for(const struct zoo *zoo, int turns_left)
{
    struct prices prices = {.turns = (float)turns_left};
    prices.fading = smaller(1, prices.turns / weights.fading_turns);
    prices.money = weights.money + weights.money_a_turn * prices.turns;
    prices.income = positive(prices.turns - 2) * weights.breaks_a_turn *
                    (weights.money + weights.money_a_turn * prices.turns / 2);
    prices.appeal = 1 + prices.income / (zoo->appeal < 17 ? 2.0F : 4.0F);
    prices.conservation = zoo->conservation < zoo_reward_stops[1] ? 2 + weights.conservation : 3;
    return prices;
}

static float worth_of_gain(const struct prices *prices, struct gain gain)
{
    float amount = gain.amount;
    switch (gain.type) {
    case GAIN_MONEY:
        return amount * prices->money;
    case GAIN_APPEAL:
    case GAIN_PAVILION:
        return amount * prices->appeal;
    case GAIN_REPUTATION:
        return amount * weights.reputation;
    case GAIN_CONSERVATION:
        return amount * prices->conservation;
    case GAIN_X_TOKENS:
        return amount * weights.x_token;
    case GAIN_KIOSK:
        return 1.5F * prices->income;
    case GAIN_UPGRADE:
        return weights.upgrades[CARD_ASSOCIATION] * prices->turns;
    case GAIN_SIZE_3:
    case GAIN_UNIVERSITY:
    case GAIN_REWARD:
        return 2.5F;
    default:
        return amount * weights.card;
    }
}

static float worth_when_played(const struct prices *prices, const struct card *card)
{
    return worth_of_gain(prices, card->gains[0]) + worth_of_gain(prices, card->gains[1]);
}

// Apart from its income.
static float lasting_worth(const struct prices *prices, const struct sponsor *sponsor)
{
    return prices->turns * (weights.animals_a_turn * worth_of_gain(prices, sponsor->each_animal) +
                            (sponsor->perk == PERK_NONE ? 0 : weights.perk));
}

// Its house, or else the smallest enclosure that suits it, or NOWHERE.
static int find_home(const struct zoo *zoo, const struct animal *animal, uint64_t open)
{
    int best = NOWHERE;
    BITS_EACH (i, open) {
        if (zoo_suits(zoo, &zoo->buildings[i], animal, NULL) &&
            (best == NOWHERE || is_special_enclosure(zoo->buildings[i].type) ||
             (zoo->buildings[i].type < zoo->buildings[best].type &&
              is_plain_enclosure(zoo->buildings[best].type))))
            best = i;
    }
    return best;
}

static float worth_of_spare_homes(const struct zoo *zoo, uint64_t open)
{
    float worth = 0;
    int plain = 0;
    BITS_EACH (i, open) {
        const struct building *building = &zoo->buildings[i];
        const struct blueprint *blueprint = &zoo_blueprints[building->type];
        if (is_special_enclosure(building->type))
            worth += weights.spare_space * (float)(blueprint->spaces - building->used);
        else if (plain++ < SPARE_HOMES)
            worth += weights.spare_cell * (float)blueprint->size +
                     weights.spare_terrain * (float)((building->rock > 0) + (building->water > 0));
    }
    return worth;
}

static uint64_t open_homes(const struct zoo *zoo)
{
    uint64_t open = 0;
    for (int i = 0; i < zoo->building_count; i++) {
        const struct building *building = &zoo->buildings[i];
        int room = is_plain_enclosure(building->type) ? 1 : zoo_blueprints[building->type].spaces;
        open |= (uint64_t)(building->used < room) << i;
    }
    return open;
}

static float worth_of_animal(const struct zoo *zoo, const struct prices *prices,
                             const struct card *card, struct means *means)
{
    const struct animal *animal = &card->animal;
    float profit = positive((float)animal->appeal * prices->appeal +
                            worth_when_played(prices, card) - (float)animal->cost * prices->money);
    int home = find_home(zoo, animal, means->homes);
    if (home == NOWHERE)
        return weights.card + weights.animal_share * profit;
    if (is_plain_enclosure(zoo->buildings[home].type))
        means->homes &= ~((uint64_t)1 << home);
    float worth = weights.card + weights.housed_share * profit + weights.home +
                  weights.home_a_cell * (float)animal->size;
    if (animal->cost > means->money)
        return weights.unaffordable * worth;
    means->money -= animal->cost;
    return worth + weights.paid_for * (float)animal->cost;
}

// The best cards count the most, since there is neither time nor money for all.
static float worth_of_hand_and_homes(const struct position *at, const struct prices *prices)
{
    const struct pile *hand = &at->zoo->hand;
    struct means means = {open_homes(at->zoo), at->zoo->money};
    float best[HAND_JUDGED + 1] = {0};
    for (int i = 0; i < hand->count; i++) {
        const struct card *card = card_at(at->setup, hand->cards[i]);
        float worth = card->is_sponsor
                          ? weights.sponsor_share * (worth_when_played(prices, card) +
                                                     lasting_worth(prices, &card->sponsor) +
                                                     (float)card->sponsor.income * prices->income)
                          : worth_of_animal(at->zoo, prices, card, &means);
        int place = i < HAND_JUDGED ? i : HAND_JUDGED;
        for (; place > 0 && best[place - 1] < worth; place--)
            best[place] = best[place - 1];
        best[place] = worth;
    }
    float total = 0;
    for (int i = HAND_JUDGED - 1; i >= 0; i--)
        total = best[i] + weights.next_animal * total;
    return total + worth_of_spare_homes(at->zoo, means.homes);
}

static float worth_of_row(const struct zoo *zoo, const struct prices *prices)
{
    float worth = weights.x_token * (float)zoo->x_tokens;
    for (int slot = 0; slot < SLOTS; slot++) {
        int card = zoo->row[slot];
        worth += weights.slots[card] * (float)slot;
        if (has_bit(zoo->upgraded_cards, card))
            worth += weights.upgrades[card] * prices->turns;
    }
    return worth;
}

static float worth_of_tracks(const struct zoo *zoo)
{
    float worth =
        weights.reputation * (float)zoo->reputation +
        weights.conservation * smaller((float)zoo->conservation, (float)zoo_reward_stops[1]) +
        weights.university * (float)__builtin_popcount(zoo->universities) +
        (has_bit(zoo->universities, UNIVERSITY_LIBRARY) ? weights.library : 0);
    int sets = 0;
    for (int i = 0; i < CLASS_COUNT; i++) {
        int beyond = zoo->class_counts[i] - SMALLEST_SET + 1;
        sets += (beyond < 0 ? 0 : beyond < SET_SIZES ? beyond : SET_SIZES) - zoo->sets_claimed[i];
        worth += beyond >= 0 && beyond < SET_SIZES ? weights.near_set : 0;
    }
    return worth + weights.set * smaller((float)sets, 2);
}

static float worth_of_ground(const struct zoo_map *map, const struct zoo *zoo)
{
    return weights.bonus_in_reach *
               (float)cells_count(map->bonus_cells & (zoo->touching | zoo->covered)) +
           weights.covered_cell * (float)cells_count(zoo->covered & map->land);
}

float zoo_worth(const struct zoo_setup *setup, const struct state *state, int seat, int turns_left)
{
    struct position at = position_of(setup, state, seat);
    const struct zoo *zoo = at.zoo;
    struct prices prices = prices_for(zoo, state->phase == PHASE_OVER ? 0 : turns_left);
    float purse = smaller((float)zoo->money, PURSE);
    float promise = prices.money * (purse + weights.spare_money * ((float)zoo->money - purse)) +
                    worth_of_hand_and_homes(&at, &prices) + worth_of_row(zoo, &prices) +
                    worth_of_tracks(zoo) + worth_of_ground(&setup->map, zoo);
    for (int i = 0; i < zoo->sponsors.count; i++)
        promise += lasting_worth(&prices, &card_at(setup, zoo->sponsors.cards[i])->sponsor);
    for (int i = 0; i < state->depth && seat == state->turn; i++) {
        if (state->pending[i].gain != GAIN_NONE)
            promise += worth_of_gain(&prices, (struct gain){state->pending[i].gain, 1});
    }
    // A break that is waiting for discards is as good as paid.
    float breaks = state->phase == PHASE_BREAK ? prices.fading * prices.money : 0;
    return (float)zoo_score(zoo) + prices.fading * promise +
           (prices.income + breaks) * (float)zoo_income(setup, zoo).total;
}

int zoo_turns_left(const struct zoo_setup *setup, const struct state *state, int seat)
{
    int by_limit = zoo_round_limit(setup) - state->round;
    if (state->finisher != NOBODY)
        return state->phase == PHASE_BREAK;
    int best = zoo_score(&state->zoos[seat]);
    for (int other = 0; other < setup->seat_count; other++) {
        int score = zoo_score(&state->zoos[other]);
        best = score > best && !state->zoos[other].has_resigned ? score : best;
    }
    int by_pace = 1 + (setup->target_score - best) * 10 / POINTS_IN_TEN_TURNS;
    by_pace = by_pace < 1 ? 1 : by_pace;
    return by_pace < by_limit ? by_pace : by_limit;
}

void zoo_evaluate(const void *any_setup, const void *any_state, int scores[SEATS_MAX])
{
    const struct zoo_setup *setup = any_setup;
    for (int seat = 0; seat < setup->seat_count; seat++)
        scores[seat] =
            (int)(10 * zoo_worth(setup, any_state, seat, zoo_turns_left(setup, any_state, seat)));
}
