// Every number of the rules, as read from amounts.json and fitted to the seats and the map.
#pragma once

#include "common/base/error.h"
#include "common/base/json_writer.h"
#include "games/mythotopia/rules/cards.h"

enum {
    PLAYERS_MIN = 2,
    PLAYERS_MAX = 4,
    ROADS_MAX = 64,
    COUNTERS_MAX = 32, // on one victory card
    PIECES_MAX = 99    // of one kind, in one action
};

enum scaling {
    SCALE_NOT,
    SCALE_DOWN, // in proportion to the map, rounded down
    SCALE_UP    // and rounded up, so that there are pieces enough for the counters
};

// X(field, key, least, most, scaling)
#define AMOUNT_LIST(X)                                                            \
    X(provinces, "provinces", 1, PROVINCES_MAX, DOWN)                             \
    X(towns, "towns", 1, PROVINCES_MAX, UP)                                       \
    X(fixed_counters, "fixedCounters", 1, COUNTERS_MAX, DOWN)                     \
    X(cities, "cities", 0, 16, UP)                                                \
    X(roads, "roads", 0, ROADS_MAX, UP)                                           \
    X(castles, "castles", 0, PROVINCES_MAX, UP)                                   \
    X(mercenaries, "mercenaries", 0, 16, NOT)                                     \
    X(stock_armies, "stockArmies", 0, 40, NOT)                                    \
    X(stock_ships, "stockShips", 0, 16, NOT)                                      \
    X(pool_armies, "poolArmies", 0, 40, NOT)                                      \
    X(pool_ships, "poolShips", 0, 16, NOT)                                        \
    X(draft_extra, "draftExtra", 1, 3, NOT)                                       \
    X(display, "display", 0, IMPROVEMENT_COUNT, NOT)                              \
    X(variable_victories, "variableVictoryCards", 0, VARIABLE_VICTORY_COUNT, NOT) \
    X(hand, "hand", 1, 10, NOT)                                                   \
    X(fourth_seat_hand, "fourthSeatHand", 1, 10, NOT)                             \
    X(actions, "actions", 1, 9, NOT)                                              \
    X(reserve, "reserve", 0, 9, NOT)                                              \
    X(reserve_per_city, "reservePerCity", 0, 2, NOT)                              \
    X(remove_limit, "removeLimit", 1, 3, NOT)                                     \
    X(invade_food, "invadeFood", 1, 9, NOT)                                       \
    X(hills_food, "hillsFood", 1, 9, NOT)                                         \
    X(piece_gold, "pieceGold", 1, 9, NOT)                                         \
    X(draft_gold, "draftGold", 1, 9, NOT)                                         \
    X(patronage_gold, "patronageGold", 1, 9, NOT)                                 \
    X(mercenary_gold, "mercenaryGold", 1, 9, NOT)                                 \
    X(city_stone, "cityStone", 1, 9, NOT)                                         \
    X(castle_stone, "castleStone", 1, 9, NOT)                                     \
    X(road_stone, "roadStone", 1, 9, NOT)                                         \
    X(guild_gold, "guildGold", 1, 9, NOT)                                         \
    X(inn_food, "innFood", 1, 9, NOT)                                             \
    X(ship_strength, "shipStrength", 0, 9, NOT)                                   \
    X(rugged_defence, "ruggedDefence", 0, 9, NOT)                                 \
    X(castle_defence, "castleDefence", 0, 9, NOT)                                 \
    X(citadel_defence, "citadelDefence", 0, 9, NOT)                               \
    X(dragon_defence, "dragonDefence", 0, 9, NOT)                                 \
    X(province_points, "provincePoints", 0, 9, NOT)                               \
    X(seas_to_master, "seasToMaster", 1, 9, NOT)                                  \
    X(empty_to_claim, "emptyCardsToClaim", 1, VICTORY_COUNT, NOT)                 \
    X(empty_for_last_round, "emptyCardsForLastRound", 1, VICTORY_COUNT, NOT)      \
    X(alchemist_gold, "alchemistGold", 1, 9, NOT)                                 \
    X(merchant_symbols, "merchantSymbols", 1, 9, NOT)                             \
    X(water_mill_factor, "waterMillFactor", 1, 9, NOT)                            \
    X(improved_province_symbols, "improvedProvinceSymbols", 1, 9, NOT)            \
    X(marauders_armies, "maraudersArmies", 1, 9, NOT)                             \
    X(militia_armies, "militiaArmies", 1, 9, NOT)                                 \
    X(providence_draws, "providenceDraws", 1, 4, NOT)                             \
    X(cavalry_strength, "cavalryStrength", 0, 9, NOT)                             \
    X(limes_strength, "limesStrength", 0, 9, NOT)                                 \
    X(queen_hand, "queenHand", 1, 10, NOT)                                        \
    X(warehouse_slots, "warehouseSlots", 0, 9, NOT)

struct amounts {
#define X(field, key, least, most, scaling) int field;
    AMOUNT_LIST(X)
#undef X
};

bool myth_amounts_load(struct amounts *amounts, const struct cJSON *file, int seat_count,
                       int province_count, struct error *error);
void myth_amounts_write(const struct amounts *amounts, struct json_writer *json);
// Writes the text as a string, with each {key} of an amount replaced by its number.
void myth_amounts_write_text(const struct amounts *amounts, const char *text,
                             struct json_writer *json);
