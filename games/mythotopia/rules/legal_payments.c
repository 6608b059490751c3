// Finds payments by filling a bill's needs one after another: the province card, the text card,
// the goods, the pieces. payment.c has the last word on each.
#include "common/base/memory.h"
#include "games/mythotopia/rules/legal.h"

enum {
    ALL_USEFUL_CARDS = 0, // as a number of cards that place pieces
    LARGEST_FORCES_FIRST = 8,
    STEPS_MAX = 4096, // cards tried for one bill, however many the seat holds
    // Effort is counted in the branches that payment.c searches.
    EFFORT_A_PAYMENT = 4, // for all else that working one out takes
    PASS_EFFORT_MIN = 48, // so that the last targets get some choice too
    PASS_SHARE = 12 // a pass over a bill's prices has one such part of the effort that is left
};

struct finder {
    struct walk *walk;
    const struct move *move;
    const struct bill *bill;
    const struct price *price;
    struct set cards;
    int cost[SYMBOL_COUNT];
    int piece_cards;
    int steps;
    int effort;
    int effort_max;
    int wanted;
    int count;
    struct set *found;
};

// Effort cuts short the other ways to pay, but never the first.
static bool is_finished(const struct finder *finder)
{
    return finder->count == finder->wanted || finder->steps >= STEPS_MAX ||
           (finder->count > 0 && finder->effort >= finder->effort_max);
}

static int next_card(struct finder *finder, struct set *cards)
{
    if (is_finished(finder))
        return NONE;
    finder->steps++;
    return next_choice(finder->walk, cards);
}

static int yield_of(const struct finder *finder, int card, int symbol, int helper)
{
    const struct move *move = finder->move;
    return myth_card_yield(move->setup, move->player->piles[PILE_RESERVE], card, symbol, helper);
}

static bool may_pay(const struct price *price, struct set cards)
{
    return (set_is_empty(price->province_cards) || set_overlaps(cards, price->province_cards)) &&
           (set_is_empty(price->text_cards) || set_overlaps(cards, price->text_cards));
}

// Unlike a refusal, this needs no nearest miss, so prices that lack their cards are left out.
static bool work_out(struct finder *finder, struct set cards, struct payment *payment)
{
    struct bill bill;
    bill.terms = finder->bill->terms;
    bill.price_count = 0;
    for (int i = 0; i < finder->bill->price_count; i++) {
        if (may_pay(&finder->bill->prices[i], cards))
            bill.prices[bill.price_count++] = finder->bill->prices[i];
    }
    payment->shortfall = 1;
    if (bill.price_count == 0)
        return false;
    bool pays =
        myth_work_out_payment(finder->move->setup, finder->move->player, &bill, cards, payment);
    payment->price = NULL;
    finder->effort += payment->effort + EFFORT_A_PAYMENT;
    finder->walk->effort_left -= payment->effort + EFFORT_A_PAYMENT;
    return pays;
}

// No fewer than the cards would place.
static int most_pieces_of(const struct finder *finder, struct set cards)
{
    int symbol = (int)finder->bill->terms.piece;
    int pieces = 0;
    SET_EACH (card, set_common(cards, finder->move->setup->cards_with[symbol]))
        pieces += yield_of(finder, card, symbol, NO_HELPER);
    return pieces;
}

static bool wastes_a_card(struct finder *finder, struct set cards, const struct payment *payment)
{
    SET_EACH (card, cards) {
        struct set rest = set_without(cards, card);
        struct payment fewer;
        if (payment->pieces > 0 && most_pieces_of(finder, rest) < payment->pieces)
            continue;
        work_out(finder, rest, &fewer);
        if (fewer.shortfall == 0 && fewer.worth >= payment->worth)
            return true;
    }
    return false;
}

static void consider(struct finder *finder, struct set cards)
{
    struct payment payment;
    int size = set_count(cards);
    for (int i = 0; i < finder->count; i++) {
        if (set_equals(finder->found[i], cards))
            return;
    }
    if (is_finished(finder) || size > CARD_LIST_MAX || !work_out(finder, cards, &payment))
        return;
    if (!finder->walk->rng && wastes_a_card(finder, cards, &payment))
        return;

    int place = finder->count++;
    for (; place > 0 && set_count(finder->found[place - 1]) > size; place--)
        finder->found[place] = finder->found[place - 1];
    finder->found[place] = cards;
}

static void add_piece_cards(struct finder *finder, struct set chosen, struct set rest, int more)
{
    if (more == 0) {
        consider(finder, chosen);
        return;
    }
    for (int card; (card = next_card(finder, &rest)) != NONE;)
        add_piece_cards(finder, set_with(chosen, card), rest, more - 1);
}

// The richest cards go first, so that none of those taken is to spare.
static void add_all_useful_cards(struct finder *finder, struct set chosen, struct set rest)
{
    const struct terms *terms = &finder->bill->terms;
    for (int pieces = 0; pieces < terms->most_pieces && !set_is_empty(rest);) {
        int richest = NONE;
        int most = 0;
        SET_EACH (card, rest) {
            int yield = yield_of(finder, card, (int)terms->piece, NO_HELPER);
            if (yield > most || (yield == most && card == CARD_HERO)) {
                richest = card;
                most = yield;
            }
        }
        chosen = set_with(chosen, richest);
        rest = set_without(rest, richest);
        pieces += most;
    }
    consider(finder, chosen);
}

static void add_pieces(struct finder *finder, struct set chosen)
{
    const struct move *move = finder->move;
    struct set unused = set_minus(finder->cards, chosen);
    struct set rest = set_common(unused, move->setup->cards_with[finder->bill->terms.piece]);
    if (finder->piece_cards == ALL_USEFUL_CARDS)
        add_all_useful_cards(finder, chosen, rest);
    else
        add_piece_cards(finder, chosen, rest, finder->piece_cards);
}

static void add_goods_from(struct finder *finder, struct set chosen, int symbol);

static void add_symbols(struct finder *finder, struct set chosen, struct set rest, int symbol,
                        int owed)
{
    static const int helpers[] = {NO_HELPER, CARD_MERCHANT, CARD_WATER_MILL, CARD_ALCHEMIST};
    if (owed <= 0) {
        add_goods_from(finder, chosen, symbol + 1);
        return;
    }
    rest = set_minus(rest, chosen);
    for (int card; (card = next_card(finder, &rest)) != NONE;) {
        struct set with_card = set_with(chosen, card);
        struct set unused = set_minus(finder->cards, with_card);
        for (const int *helper = helpers; helper < helpers + COUNT_OF(helpers); helper++) {
            if (*helper != NO_HELPER && !set_has(unused, *helper))
                continue;
            int yield = yield_of(finder, card, symbol, *helper);
            struct set paid = *helper == NO_HELPER ? with_card : set_with(with_card, *helper);
            if (yield > 0)
                add_symbols(finder, paid, rest, symbol, owed - yield);
        }
    }
}

static void add_goods_from(struct finder *finder, struct set chosen, int symbol)
{
    while (symbol < SYMBOL_COUNT && finder->cost[symbol] == 0)
        symbol++;
    if (symbol == SYMBOL_COUNT) {
        add_pieces(finder, chosen);
        return;
    }
    struct set sources = finder->cards;
    if (!set_has(sources, CARD_MERCHANT) && !set_has(sources, CARD_ALCHEMIST))
        sources = set_common(sources, finder->move->setup->cards_with[symbol]);
    add_symbols(finder, chosen, sources, symbol, finder->cost[symbol]);
}

static void add_text_card(struct finder *finder, struct set chosen)
{
    struct set rest = set_common(finder->cards, finder->price->text_cards);
    if (set_is_empty(finder->price->text_cards))
        add_goods_from(finder, chosen, 0);
    for (int card; (card = next_card(finder, &rest)) != NONE;)
        add_goods_from(finder, set_with(chosen, card), 0);
}

static void add_province_card(struct finder *finder)
{
    struct set rest = set_common(finder->cards, finder->price->province_cards);
    if (set_is_empty(finder->price->province_cards))
        add_text_card(finder, EMPTY_SET);
    for (int card; (card = next_card(finder, &rest)) != NONE;)
        add_text_card(finder, set_of(card));
}

static void try_every_price(struct finder *finder, int piece_cards, int extra_cost)
{
    const struct bill *bill = finder->bill;
    finder->piece_cards = piece_cards;
    finder->effort = 0;
    int left = finder->walk->effort_left;
    finder->effort_max = PASS_EFFORT_MIN + (left > 0 ? left / PASS_SHARE : 0);
    for (int i = 0; i < bill->price_count && !is_finished(finder); i++) {
        finder->price = &bill->prices[i];
        finder->cards = set_minus(finder->move->offered, finder->price->kept_cards);
        if (!bill->terms.allows_alchemist)
            set_remove(&finder->cards, CARD_ALCHEMIST);
        memcpy(finder->cost, finder->price->cost, sizeof finder->cost);
        finder->cost[bill->terms.extra] += extra_cost;
        add_province_card(finder);
    }
}

// The largest forces get a share of the list first, so that they neither crowd out the small ones
// nor are crowded out.
static void find_forces(struct finder *finder)
{
    finder->wanted = LARGEST_FORCES_FIRST;
    try_every_price(finder, ALL_USEFUL_CARDS, 0);
    bool has_more = is_finished(finder);
    finder->wanted = LISTED_PAYMENTS_MAX;
    for (int cards = 1; cards <= LISTED_CARDS_MAX; cards++)
        try_every_price(finder, cards, 0);
    if (has_more)
        try_every_price(finder, ALL_USEFUL_CARDS, 0);
}

static int find_payments(struct walk *walk, const struct bill *bill, struct set *payments)
{
    const struct terms *terms = &bill->terms;
    struct finder finder = {
        .walk = walk,
        .move = &walk->move,
        .bill = bill,
        .wanted = walk->rng ? 1 : LISTED_PAYMENTS_MAX,
        .found = payments,
    };
    if (terms->extra_cost > 0)
        try_every_price(&finder, ALL_USEFUL_CARDS, terms->extra_cost);
    if (terms->most_pieces > 0 && !walk->rng)
        find_forces(&finder);
    else
        try_every_price(&finder, ALL_USEFUL_CARDS, 0);
    return finder.count;
}

// Keeps only what matters to these cards, so that the bills of many targets become alike.
static void narrow_bill(struct bill *narrow, const struct bill *bill, struct set cards)
{
    narrow->terms = bill->terms;
    narrow->price_count = 0;
    for (const struct price *price = bill->prices; price < bill->prices + bill->price_count;
         price++) {
        if (!may_pay(price, cards))
            continue;
        struct price *kept = &narrow->prices[narrow->price_count++];
        *kept = *price;
        kept->province_cards = set_common(price->province_cards, cards);
        kept->text_cards = set_common(price->text_cards, cards);
    }
}

static bool terms_are_alike(const struct terms *a, const struct terms *b)
{
    return a->piece == b->piece && a->least_pieces == b->least_pieces &&
           a->most_pieces == b->most_pieces && a->extra == b->extra &&
           a->extra_cost == b->extra_cost && a->allows_alchemist == b->allows_alchemist &&
           a->welcomes_hero == b->welcomes_hero;
}

static bool prices_are_alike(const struct price *a, const struct price *b)
{
    return memcmp(a->cost, b->cost, sizeof a->cost) == 0 &&
           set_equals(a->province_cards, b->province_cards) &&
           set_equals(a->text_cards, b->text_cards) && set_equals(a->kept_cards, b->kept_cards);
}

static bool bills_are_alike(const struct bill *a, const struct bill *b)
{
    bool alike = a->price_count == b->price_count && terms_are_alike(&a->terms, &b->terms);
    for (int i = 0; i < a->price_count && alike; i++)
        alike = prices_are_alike(&a->prices[i], &b->prices[i]);
    return alike;
}

int myth_find_payments(struct walk *walk, struct set payments[LISTED_PAYMENTS_MAX])
{
    struct paid_bills *paid = walk->paid;
    if (!paid)
        return find_payments(walk, &walk->move.bill, payments);
    struct bill bill;
    narrow_bill(&bill, &walk->move.bill, walk->move.offered);
    if (bill.price_count == 0)
        return 0;
    struct paid_bill *entry = paid->entries;
    while (entry < paid->entries + paid->count && !bills_are_alike(&entry->bill, &bill))
        entry++;
    if (entry == paid->entries + PAID_BILLS_MAX)
        return find_payments(walk, &bill, payments);
    if (entry == paid->entries + paid->count) {
        paid->count++;
        entry->bill = bill;
        entry->count = find_payments(walk, &bill, entry->payments);
    }
    memcpy(payments, entry->payments, (size_t)entry->count * sizeof *payments);
    return entry->count;
}
