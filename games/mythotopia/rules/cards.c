#include "games/mythotopia/rules/cards.h"

_Static_assert((int)CARD_COUNT <= (int)SET_CAPACITY, "A set must hold every card.");

const char *const myth_symbol_keys[] = {"army", "ship", "food", "gold", "stone", NULL};

const char *const myth_card_keys[] = {
#define X(name, key, timing) key,
    CARD_LIST(X)
#undef X
        NULL,
};

const char *const myth_victory_keys[] = {
    [VICTORY_CASTLE] = "castle",
    [VICTORY_CITY] = "city",
    [VICTORY_ROADS] = "roads",
    [VICTORY_CITADEL] = "citadel",
    [VICTORY_DRAGONS] = "hereBeDragons",
    [VICTORY_RUNESTONES] = "runestones",
    [VICTORY_DEFENDER] = "defenderOfTheRealm",
    [VICTORY_SPOILS] = "spoilsOfWar",
    [VICTORY_GUILDS] = "guildedCity",
    [VICTORY_INNS] = "roadsideInns",
    [VICTORY_ISLES] = "lordOfTheIsles",
    [VICTORY_SEAS] = "masterOfTheSeas",
    [VICTORY_PATRONAGE] = "patronage",
    [VICTORY_COUNT] = NULL,
};

enum timing myth_card_timing(int card)
{
    static const uint8_t timings[CARD_COUNT] = {
#define X(name, key, timing) [CARD_##name] = TIMING_##timing,
        CARD_LIST(X)
#undef X
    };
    return timings[card];
}
