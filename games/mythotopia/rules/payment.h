// What an action costs, and what each card of a payment is used for.
#pragma once

#include "games/mythotopia/rules/state.h"

enum route {
    ROUTE_OPEN,
    ROUTE_HILLS,
    ROUTE_SEA,
    ROUTE_PORTAL
};

enum {
    PRICES_MAX = 6
};

// One way to pay. An invasion has one for each route to its target.
struct price {
    int cost[SYMBOL_COUNT];
    struct set province_cards; // one of these is needed, unless there are none
    struct set text_cards;     // likewise
    struct set kept_cards;     // at work in the reserve, so they cannot also pay
    struct set origins;
    enum route route;
};

// What holds whichever price is paid.
struct terms {
    const char *purpose; // starts a sentence: "Building a city"

    // Each of these symbols places a piece, if `most_pieces` is not 0.
    enum symbol piece;
    int least_pieces;
    int most_pieces;

    // Paying this much more earns a counter, if `extra_cost` is not 0.
    enum symbol extra;
    int extra_cost;

    bool allows_alchemist;
    bool welcomes_hero;
    struct set cards_behind_mountains; // to explain a refusal
};

struct bill {
    struct terms terms;
    int price_count; // 0 for an action that takes no payment
    struct price prices[PRICES_MAX];
};

// A card's role is a symbol, or one of these.
enum {
    ROLE_PROVINCE = SYMBOL_COUNT,
    ROLE_TEXT,
    ROLE_IDLE
};

// A helper is the alchemist, the merchant or the water mill, when it changes another card.
enum {
    NO_HELPER = 0
};

struct use {
    uint8_t card;
    uint8_t role;
    uint8_t amount;
    uint8_t helper;
};

struct payment {
    const struct price *price;
    int count;
    struct use uses[CARD_LIST_MAX];
    int given[SYMBOL_COUNT];
    int province_card; // or NONE
    bool has_text;
    bool has_hero;
    int idle_cards;

    int pieces;
    bool pays_extra;
    int64_t shortfall; // 0 if nothing is missing; more, the further it is from paying
    int worth;         // more, the more it achieves
    int effort;        // the branches that were searched to find it
};

// What a card gives of a symbol, changed by a helper or by NO_HELPER. `reserve` is what works
// there.
int myth_card_yield(const struct myth_setup *setup, struct set reserve, int card, int symbol,
                    int helper);

// Finds the best use of the cards or, if they do not pay, the nearest miss. They pay if nothing is
// missing and none of them is idle.
bool myth_work_out_payment(const struct myth_setup *setup, const struct player *player,
                           const struct bill *bill, struct set cards, struct payment *payment);

static inline struct price *add_price(struct bill *bill, enum symbol symbol, int cost)
{
    struct price *price = &bill->prices[bill->price_count++];
    *price = (struct price){0};
    price->cost[symbol] = cost;
    return price;
}

// As a value of an event.
static inline int pack_use(struct use use)
{
    return use.card | use.role << 8 | use.amount << 12 | use.helper << 20;
}

static inline struct use unpack_use(int packed)
{
    unsigned bits = (unsigned)packed;
    return (struct use){bits & 0xFF, bits >> 8 & 0xF, bits >> 12 & 0xFF, bits >> 20 & 0xFF};
}
