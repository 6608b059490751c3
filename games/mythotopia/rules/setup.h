// What never changes in a game: the options, amounts, map and cards.
#pragma once

#include "common/game_kit.h"
#include "games/mythotopia/rules/amounts.h"
#include "games/mythotopia/rules/map.h"

enum {
    ROUNDS_MAX = 1000
};

// In the order of their options' choices.
enum opening {
    OPENING_DEAL,
    OPENING_DRAFT
};

enum ending {
    ENDING_CLAIM,
    ENDING_LAST_ROUND
};

struct card_face {
    struct label label;
    uint8_t symbols[SYMBOL_COUNT];
};

struct victory_card {
    int count;
    int points[COUNTERS_MAX];
};

struct myth_setup {
    int seat_count;
    enum opening opening;
    enum ending ending;
    int max_rounds;
    struct amounts amounts;
    struct world world;
    struct set provinces;
    struct set cards; // all that this game has
    struct set cards_with[SYMBOL_COUNT];
    struct card_face faces[CARD_COUNT];
    uint8_t rank_by_card[CARD_COUNT]; // among the keys in alphabetical order
    uint8_t card_by_rank[CARD_COUNT];
    struct victory_card victories[VICTORY_COUNT];
    struct buffer description; // the JSON that every viewer gets
};

extern const struct option_spec myth_options[];
extern const struct map_spec myth_maps;

// definition.c
IMPLEMENTS(define_setup) myth_define_setup;
IMPLEMENTS(load_setup) myth_load_setup;
IMPLEMENTS(free_setup) myth_free_setup;

// NONE for an unknown key.
int myth_find_card(const struct myth_setup *setup, const char *key);
// The cards' keys, sorted: into an open array, or as a field.
void myth_add_cards(const struct myth_setup *setup, struct set cards, struct json_writer *json);
void myth_write_cards(const struct myth_setup *setup, const char *field, struct set cards,
                      struct json_writer *json);

// Of a card, and so also of a province.
static inline const char *key_of(const struct myth_setup *setup, int card)
{
    return setup->faces[card].label.key;
}

static inline const char *name_of(const struct myth_setup *setup, int card)
{
    return setup->faces[card].label.name;
}

static inline int provinces_dealt(const struct myth_setup *setup)
{
    int extra = setup->opening == OPENING_DRAFT ? setup->amounts.draft_extra : 0;
    return setup->amounts.provinces + extra;
}
