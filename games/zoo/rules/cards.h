// The animals and sponsors of games/zoo/data/cards.json.
#pragma once

#include "games/zoo/rules/map.h"

enum {
    CARDS_MAX = 100,
    SPONSORS_MAX = 16,
    CARD_GAINS_MAX = 2,
    CARD_TEXT_SIZE = 32
};

enum animal_class {
    CLASS_PREDATOR,
    CLASS_HERBIVORE,
    CLASS_PRIMATE,
    CLASS_REPTILE,
    CLASS_BIRD,
    CLASS_COUNT
};

enum perk {
    PERK_NONE,
    PERK_ENGINEER,
    PERK_DIVERSITY
};

struct animal {
    int cost;
    int appeal;
    int size; // of enclosure; 0 if only its house will do
    int rock; // cells that its home must touch
    int water;
    int house;  // a special enclosure, if `spaces` is not 0
    int spaces; // that it takes there
};

struct sponsor {
    int level;
    int perk;
    int income;
    struct gain each_animal; // for each of the card's class that is played later
};

struct card {
    char key[CARD_TEXT_SIZE];
    char name[CARD_TEXT_SIZE];
    bool is_sponsor;
    int class;
    struct gain gains[CARD_GAINS_MAX]; // when it is played
    struct animal animal;
    struct sponsor sponsor;
};

// The animals come first.
struct catalogue {
    int count;
    struct card cards[CARDS_MAX];
};

extern const char *const zoo_class_keys[];

bool zoo_read_cards(struct catalogue *catalogue, const cJSON *json, struct error *error);
// Adds "animals" and "sponsors" to an open object, with every field filled in.
void zoo_write_cards(const struct catalogue *catalogue, struct json_writer *json);
// NOWHERE if there is none.
int zoo_find_card(const struct catalogue *catalogue, const char *key);
