// A card serves one purpose: its province, its text, or all its symbols of one kind. Few cards
// could serve more than one, so every way of sharing out the purposes is tried.
#include "games/mythotopia/rules/payment.h"

enum {
    SEEN_BITS = 10,
    CARDS_WORTH_REMEMBERING = 6
};

struct search {
    const struct myth_setup *setup;
    const struct terms *terms;
    struct set reserve;
    int cards[CARD_LIST_MAX];
    int wanted[SYMBOL_COUNT]; // more than this achieves nothing
    unsigned helpers_free;    // bits from FIRST_HELPER
    unsigned helpers_busy;
    uint64_t *seen; // the branches searched, or NULL if there are too few to repeat
    int effort;
    struct payment trial;
    struct payment *best;
};

static inline int printed_yield(const struct myth_setup *setup, struct set reserve, int card,
                                int symbol)
{
    static const int improvers[SYMBOL_COUNT] = {
        [SYMBOL_ARMY] = CARD_LEVIES,    [SYMBOL_SHIP] = NONE,         [SYMBOL_FOOD] = CARD_FARMING,
        [SYMBOL_GOLD] = CARD_GOLD_MINE, [SYMBOL_STONE] = CARD_QUARRY,
    };
    int printed = setup->faces[card].symbols[symbol];
    bool improved = printed && is_province_card(card) && improvers[symbol] != NONE &&
                    set_has(reserve, improvers[symbol]);
    return improved ? setup->amounts.improved_province_symbols : printed;
}

static bool has_any_symbol(const struct myth_setup *setup, int card)
{
    static const uint8_t none[SYMBOL_COUNT];
    return memcmp(setup->faces[card].symbols, none, sizeof none) != 0;
}

static inline int card_yield(const struct myth_setup *setup, struct set reserve, int card,
                             int symbol, int helper)
{
    const struct amounts *amounts = &setup->amounts;
    bool is_goods = symbol == SYMBOL_FOOD || symbol == SYMBOL_GOLD || symbol == SYMBOL_STONE;
    switch (helper) {
    case CARD_ALCHEMIST:
        return symbol == SYMBOL_GOLD ? amounts->alchemist_gold : 0;
    case CARD_MERCHANT:
        return is_goods && has_any_symbol(setup, card) ? amounts->merchant_symbols : 0;
    case CARD_WATER_MILL:
        return is_goods ? amounts->water_mill_factor * printed_yield(setup, reserve, card, symbol)
                        : 0;
    default:
        return printed_yield(setup, reserve, card, symbol);
    }
}

int myth_card_yield(const struct myth_setup *setup, struct set reserve, int card, int symbol,
                    int helper)
{
    return card_yield(setup, reserve, card, symbol, helper);
}

static unsigned helper_bit(int card)
{
    return card >= FIRST_HELPER ? 1U << (card - FIRST_HELPER) : 0;
}

static int shortage(int needed, int given)
{
    return needed > given ? needed - given : 0;
}

// The nearest miss has its province card, then its text card, then its goods, then its pieces.
static int64_t measure_shortfall(const struct terms *terms, const struct payment *trial)
{
    const struct price *price = trial->price;
    int64_t lacks_province = trial->province_card == NONE && !set_is_empty(price->province_cards);
    int64_t lacks_text = !trial->has_text && !set_is_empty(price->text_cards);
    int64_t goods = 0;
    for (int symbol = 0; symbol < SYMBOL_COUNT; symbol++)
        goods += shortage(price->cost[symbol], trial->given[symbol]);
    return lacks_province << 33 | lacks_text << 32 | goods << 16 |
           shortage(terms->least_pieces, trial->pieces);
}

static bool is_better(const struct payment *trial, const struct payment *best)
{
    if (trial->shortfall != best->shortfall)
        return trial->shortfall < best->shortfall;
    if (trial->idle_cards != best->idle_cards)
        return trial->idle_cards < best->idle_cards;
    return trial->worth > best->worth;
}

static void judge_trial(struct search *search)
{
    const struct terms *terms = search->terms;
    struct payment *trial = &search->trial;
    int symbols = trial->given[terms->piece];
    trial->pieces = symbols < terms->most_pieces ? symbols : terms->most_pieces;
    trial->pays_extra = terms->extra_cost > 0 && trial->given[terms->extra] >= terms->extra_cost;
    trial->worth = 4 * trial->pieces + 2 * trial->has_hero + trial->pays_extra;
    trial->shortfall = measure_shortfall(terms, trial);
    if (is_better(trial, search->best))
        *search->best = *trial;
}

static void assign_from(struct search *search, int index);

static void try_role(struct search *search, int index, int role)
{
    search->trial.uses[index] =
        (struct use){.card = (uint8_t)search->cards[index], .role = (uint8_t)role};
    assign_from(search, index + 1);
}

// False if the card, with that helper, gives nothing that is wanted.
static bool try_symbols(struct search *search, int index, int helper)
{
    struct payment *trial = &search->trial;
    int card = search->cards[index];
    bool had_hero = trial->has_hero;
    bool gives = false;
    for (int symbol = 0; symbol < SYMBOL_COUNT; symbol++) {
        int amount = search->wanted[symbol]
                         ? card_yield(search->setup, search->reserve, card, symbol, helper)
                         : 0;
        if (amount == 0)
            continue;
        gives = true;
        trial->uses[index] =
            (struct use){(uint8_t)card, (uint8_t)symbol, (uint8_t)amount, (uint8_t)helper};
        trial->has_hero |=
            card == CARD_HERO && symbol == SYMBOL_ARMY && search->terms->welcomes_hero;
        trial->given[symbol] += amount;
        assign_from(search, index + 1);
        trial->given[symbol] -= amount;
        trial->has_hero = had_hero;
    }
    return gives;
}

static void try_helpers(struct search *search, int index)
{
    for (int helper = FIRST_HELPER; search->helpers_free && helper < CARD_COUNT; helper++) {
        unsigned bit = helper_bit(helper);
        // A helper's own role is settled when its turn comes, so it only helps the cards before it.
        if (!(search->helpers_free & bit) || helper <= search->cards[index])
            continue;
        search->helpers_free &= ~bit;
        search->helpers_busy |= bit;
        try_symbols(search, index, helper);
        search->helpers_busy &= ~bit;
        search->helpers_free |= bit;
    }
}

// Any card could take each helper, but most such choices come to the same. A branch that has
// achieved just what an earlier one had cannot end better. Forgetting one only costs time.
static bool repeats_a_branch(struct search *search, int index)
{
    const struct payment *trial = &search->trial;
    int flags = (trial->province_card != NONE) << 2 | trial->has_text << 1 | trial->has_hero;
    uint64_t key = (uint64_t)(index << 16 | trial->idle_cards << 8 | flags << 4);
    key |= search->helpers_busy;
    for (int symbol = 0; symbol < SYMBOL_COUNT; symbol++) {
        int wanted = search->wanted[symbol];
        key = key * (uint64_t)(wanted + 1) + (uint64_t)shortage(wanted, trial->given[symbol]);
    }
    uint64_t *slot = &search->seen[key * UINT64_C(0x9E3779B97F4A7C15) >> (64 - SEEN_BITS)];
    bool repeats = *slot == key;
    *slot = key;
    return repeats;
}

static void assign_from(struct search *search, int index)
{
    struct payment *trial = &search->trial;
    search->effort++;
    if (search->seen && index > 0 && repeats_a_branch(search, index))
        return;
    if (index == trial->count) {
        judge_trial(search);
        return;
    }
    int card = search->cards[index];
    if (search->helpers_busy & helper_bit(card)) {
        try_role(search, index, ROLE_TEXT);
        return;
    }
    if (trial->province_card == NONE && set_has(trial->price->province_cards, card)) {
        trial->province_card = card;
        try_role(search, index, ROLE_PROVINCE);
        trial->province_card = NONE;
    }
    if (!trial->has_text && set_has(trial->price->text_cards, card)) {
        trial->has_text = true;
        try_role(search, index, ROLE_TEXT);
        trial->has_text = false;
    }
    // Symbols over the cost are lost, so a card with a wanted symbol is never idle.
    if (!try_symbols(search, index, NO_HELPER)) {
        trial->idle_cards++;
        try_role(search, index, ROLE_IDLE);
        trial->idle_cards--;
    }
    try_helpers(search, index);
}

static void try_price(struct search *search, const struct price *price)
{
    const struct terms *terms = search->terms;
    memcpy(search->wanted, price->cost, sizeof search->wanted);
    search->wanted[terms->piece] += terms->most_pieces;
    search->wanted[terms->extra] += terms->extra_cost;
    if (search->seen)
        memset(search->seen, 0, sizeof *search->seen << SEEN_BITS);
    search->trial.price = price;
    assign_from(search, 0);
}

bool myth_work_out_payment(const struct myth_setup *setup, const struct player *player,
                           const struct bill *bill, struct set cards, struct payment *payment)
{
    uint64_t seen[1 << SEEN_BITS];
    struct search search = {
        .setup = setup,
        .terms = &bill->terms,
        .reserve = set_minus(player->piles[PILE_RESERVE], cards),
        .trial = {.province_card = NONE},
        .best = payment,
    };
    *payment = search.trial;
    payment->price = &bill->prices[0];
    payment->shortfall = INT64_MAX;

    search.trial.count = set_list(cards, search.cards);
    for (int i = 0; i < search.trial.count; i++)
        search.helpers_free |= helper_bit(search.cards[i]);
    if (!bill->terms.allows_alchemist)
        search.helpers_free &= ~helper_bit(CARD_ALCHEMIST);
    if (search.helpers_free && search.trial.count >= CARDS_WORTH_REMEMBERING)
        search.seen = seen;

    for (int i = 0; i < bill->price_count; i++) {
        if (!set_overlaps(cards, bill->prices[i].kept_cards))
            try_price(&search, &bill->prices[i]);
    }
    payment->effort = search.effort;
    return payment->shortfall == 0 && payment->idle_cards == 0;
}
