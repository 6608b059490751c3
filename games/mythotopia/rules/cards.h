// The cards and victory cards that the rules know by name. Their numbers are stored: never reorder.
#pragma once

#include "games/mythotopia/rules/set.h"

enum {
    PROVINCES_MAX = 128,
    CARD_LIST_MAX = 32 // in one action
};

enum symbol {
    SYMBOL_ARMY,
    SYMBOL_SHIP,
    SYMBOL_FOOD,
    SYMBOL_GOLD,
    SYMBOL_STONE,
    SYMBOL_COUNT
};

enum timing {
    TIMING_NONE,
    TIMING_ACTION,
    TIMING_PAYMENT,
    TIMING_FREE,
    TIMING_RESERVE
};

// X(name, key, timing). The cards that change another card come last, which payment.c counts on.
#define CARD_LIST(X)                        \
    X(ARMY_START, "armyStart", NONE)        \
    X(SHIP_START, "shipStart", NONE)        \
    X(MARKET_START, "marketStart", NONE)    \
    X(BUILD_START, "buildStart", NONE)      \
    X(ARMY, "army", NONE)                   \
    X(BUILD, "build", NONE)                 \
    X(MARKET, "market", NONE)               \
    X(SHIP, "ship", NONE)                   \
    X(DIPLOMAT, "diplomat", ACTION)         \
    X(COUNSELLOR, "counsellor", FREE)       \
    X(MARAUDERS, "marauders", FREE)         \
    X(MERCENARY, "mercenary", FREE)         \
    X(MILITIA, "militia", FREE)             \
    X(MYSTIC, "mystic", FREE)               \
    X(PHILOSOPHER, "philosopher", FREE)     \
    X(PROVIDENCE, "providence", FREE)       \
    X(CAVALRY, "cavalry", RESERVE)          \
    X(LIMES, "limes", RESERVE)              \
    X(FARMING, "farming", RESERVE)          \
    X(GOLD_MINE, "goldMine", RESERVE)       \
    X(QUARRY, "quarry", RESERVE)            \
    X(LEVIES, "levies", RESERVE)            \
    X(QUEEN, "queen", RESERVE)              \
    X(RANGER, "ranger", RESERVE)            \
    X(RESERVE_ARMY, "reserveArmy", RESERVE) \
    X(SCRIBE, "scribe", RESERVE)            \
    X(WAREHOUSE, "warehouse", RESERVE)      \
    X(GENERAL, "general", PAYMENT)          \
    X(HERO, "hero", PAYMENT)                \
    X(PORTAL, "portal", PAYMENT)            \
    X(MERCHANT, "merchant", PAYMENT)        \
    X(WATER_MILL, "waterMill", PAYMENT)     \
    X(ALCHEMIST, "alchemist", PAYMENT)

// A province's card has the province's number, so a set of provinces is also a set of cards.
enum card {
    LAST_PROVINCE_CARD = PROVINCES_MAX - 1,
#define X(name, key, timing) CARD_##name,
    CARD_LIST(X)
#undef X
    CARD_COUNT,
    FIRST_START_CARD = CARD_ARMY_START,
    FIRST_IMPROVEMENT = CARD_ARMY,
    FIRST_HELPER = CARD_MERCHANT,
    IMPROVEMENT_COUNT = CARD_COUNT - FIRST_IMPROVEMENT
};

enum victory {
    VICTORY_CASTLE,
    VICTORY_CITY,
    VICTORY_ROADS,
    VICTORY_CITADEL,
    VICTORY_DRAGONS,
    VICTORY_RUNESTONES,
    VICTORY_DEFENDER,
    VICTORY_SPOILS,
    VICTORY_GUILDS,
    VICTORY_INNS,
    VICTORY_ISLES,
    VICTORY_SEAS,
    VICTORY_PATRONAGE,
    VICTORY_COUNT,
    FIRST_VARIABLE_VICTORY = VICTORY_CITADEL,
    VARIABLE_VICTORY_COUNT = VICTORY_COUNT - FIRST_VARIABLE_VICTORY
};

// These end with NULL. The card keys start at FIRST_START_CARD.
extern const char *const myth_symbol_keys[];
extern const char *const myth_card_keys[];
extern const char *const myth_victory_keys[];

enum timing myth_card_timing(int card);

static inline bool is_province_card(int card)
{
    return card < PROVINCES_MAX;
}

static inline struct set start_cards(void)
{
    return set_minus(set_below(FIRST_IMPROVEMENT), set_below(FIRST_START_CARD));
}

static inline struct set improvement_cards(void)
{
    return set_minus(set_below(CARD_COUNT), set_below(FIRST_IMPROVEMENT));
}

static inline struct set ship_cards(void)
{
    return set_with(set_of(CARD_SHIP_START), CARD_SHIP);
}

static inline struct set build_cards(void)
{
    return set_with(set_of(CARD_BUILD_START), CARD_BUILD);
}
