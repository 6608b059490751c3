#include "games/zoo/rules/cards.h"

#include "common/game_kit.h"

enum {
    COST_MAX = 60,
    LEVEL_MAX = 10,
    TERRAIN_NEED_MAX = 2,
    // With these limits, the decisions that can be pending at once have a bound.
    PLAIN_GAINS = (1U << GAIN_KIOSK) - (1U << GAIN_MONEY),
    SPONSOR_GAINS = PLAIN_GAINS | 1U << GAIN_KIOSK | 1U << GAIN_PAVILION | 1U << GAIN_SIZE_3
};

const char *const zoo_class_keys[] = {"predator", "herbivore", "primate", "reptile", "bird", NULL};
static const char *const perk_keys[] = {"none", "engineer", "diversity", NULL};

int zoo_find_card(const struct catalogue *catalogue, const char *key)
{
    for (int i = 0; i < catalogue->count; i++) {
        if (strcmp(catalogue->cards[i].key, key) == 0)
            return i;
    }
    return NOWHERE;
}

static bool read_gains(struct card *card, const cJSON *json, unsigned allowed, struct error *error)
{
    const cJSON *list = NULL;
    const cJSON *item;
    int count = 0;
    if (!json_read_array(json, "gains", &list, error))
        return false;
    cJSON_ArrayForEach (item, list) {
        if (count == CARD_GAINS_MAX)
            return error_set(error, ERROR_INVALID_FIELD, "A card has at most %d \"gains\".", count);
        if (!zoo_read_gain(item, allowed, &card->gains[count++], error))
            return false;
    }
    return true;
}

static bool read_house(struct animal *animal, const cJSON *json, struct error *error)
{
    if (!json_get(json, "house") && animal->size > 0)
        return true;
    if (!json_require_choice(json, "house", zoo_building_keys, &animal->house, error))
        return false;
    if (!is_special_enclosure(animal->house))
        return error_set(error, ERROR_INVALID_FIELD, "\"house\" must be a special enclosure.");
    return json_require_int(json, "spaces", 1, zoo_blueprints[animal->house].spaces,
                            &animal->spaces, error);
}

static bool read_animal(struct card *card, const cJSON *json, struct error *error)
{
    static const char *const fields[] = {"key",  "name",  "class", "size",   "cost",  "appeal",
                                         "rock", "water", "house", "spaces", "gains", NULL};
    struct animal *animal = &card->animal;
    return json_check_object(json, "An animal", fields, error) &&
           json_require_choice(json, "class", zoo_class_keys, &card->class, error) &&
           json_require_int(json, "size", 0, SHAPE_CELLS_MAX, &animal->size, error) &&
           json_require_int(json, "cost", 0, COST_MAX, &animal->cost, error) &&
           json_require_int(json, "appeal", 0, GAIN_AMOUNT_MAX, &animal->appeal, error) &&
           json_read_int(json, "rock", 0, TERRAIN_NEED_MAX, &animal->rock, error) &&
           json_read_int(json, "water", 0, TERRAIN_NEED_MAX - animal->rock, &animal->water,
                         error) &&
           read_house(animal, json, error) && read_gains(card, json, PLAIN_GAINS, error);
}

static bool read_sponsor(struct card *card, const cJSON *json, struct error *error)
{
    static const char *const fields[] = {"key",    "name",  "level",      "perk",
                                         "income", "gains", "eachAnimal", NULL};
    struct sponsor *sponsor = &card->sponsor;
    card->is_sponsor = true;
    if (!json_check_object(json, "A sponsor", fields, error) ||
        !json_require_int(json, "level", 1, LEVEL_MAX, &sponsor->level, error) ||
        !json_read_choice(json, "perk", perk_keys, &sponsor->perk, error) ||
        !json_read_int(json, "income", 0, GAIN_AMOUNT_MAX, &sponsor->income, error) ||
        !read_gains(card, json, SPONSOR_GAINS, error))
        return false;
    const cJSON *each = json_get(json, "eachAnimal");
    return !each || (json_require_choice(each, "class", zoo_class_keys, &card->class, error) &&
                     zoo_read_gain(each, PLAIN_GAINS, &sponsor->each_animal, error));
}

typedef bool card_reader(struct card *card, const cJSON *json, struct error *error);

static bool read_list(struct catalogue *catalogue, const cJSON *json, const char *key, int most,
                      card_reader *read, struct error *error)
{
    const cJSON *list;
    const cJSON *item;
    if (!json_require_array(json, key, &list, error))
        return false;
    if (cJSON_GetArraySize(list) > most)
        return error_set(error, ERROR_INVALID_FIELD, "\"%s\" has at most %d cards.", key, most);
    cJSON_ArrayForEach (item, list) {
        struct card *card = &catalogue->cards[catalogue->count];
        if (!read(card, item, error) ||
            !read_fixed_text(item, "key", card->key, sizeof card->key, error) ||
            !read_fixed_text(item, "name", card->name, sizeof card->name, error))
            return false;
        if (zoo_find_card(catalogue, card->key) != NOWHERE)
            return error_set(error, ERROR_INVALID_FIELD, "Two cards are \"%s\".", card->key);
        catalogue->count++;
    }
    return true;
}

bool zoo_read_cards(struct catalogue *catalogue, const cJSON *json, struct error *error)
{
    static const char *const fields[] = {"animals", "sponsors", NULL};
    *catalogue = (struct catalogue){0};
    return json_check_object(json, "\"cards\"", fields, error) &&
           read_list(catalogue, json, "animals", CARDS_MAX - SPONSORS_MAX, read_animal, error) &&
           read_list(catalogue, json, "sponsors", SPONSORS_MAX, read_sponsor, error);
}

static void write_animal(const struct card *card, struct json_writer *json)
{
    const struct animal *animal = &card->animal;
    json_field_string(json, "class", zoo_class_keys[card->class]);
    json_field_int(json, "size", animal->size);
    json_field_int(json, "cost", animal->cost);
    json_field_int(json, "appeal", animal->appeal);
    json_field_int(json, "rock", animal->rock);
    json_field_int(json, "water", animal->water);
    json_field_string(json, "house", animal->spaces ? zoo_building_keys[animal->house] : NULL);
    json_field_int(json, "spaces", animal->spaces);
}

static void write_sponsor(const struct card *card, struct json_writer *json)
{
    const struct sponsor *sponsor = &card->sponsor;
    json_field_int(json, "level", sponsor->level);
    json_field_string(json, "perk", sponsor->perk ? perk_keys[sponsor->perk] : NULL);
    json_field_int(json, "income", sponsor->income);
    if (sponsor->each_animal.type == GAIN_NONE) {
        json_field_null(json, "eachAnimal");
        return;
    }
    json_field_object(json, "eachAnimal");
    json_field_string(json, "class", zoo_class_keys[card->class]);
    zoo_write_gain(sponsor->each_animal, json);
    json_object_end(json);
}

static void write_list(const struct catalogue *catalogue, bool sponsors, struct json_writer *json)
{
    json_field_array(json, sponsors ? "sponsors" : "animals");
    for (int i = 0; i < catalogue->count; i++) {
        const struct card *card = &catalogue->cards[i];
        if (card->is_sponsor != sponsors)
            continue;
        json_object_begin(json);
        json_field_string(json, "key", card->key);
        json_field_string(json, "name", card->name);
        (sponsors ? write_sponsor : write_animal)(card, json);
        json_field_array(json, "gains");
        for (int each = 0; each < CARD_GAINS_MAX && card->gains[each].type; each++) {
            json_object_begin(json);
            zoo_write_gain(card->gains[each], json);
            json_object_end(json);
        }
        json_array_end(json);
        json_object_end(json);
    }
    json_array_end(json);
}

void zoo_write_cards(const struct catalogue *catalogue, struct json_writer *json)
{
    write_list(catalogue, false, json);
    write_list(catalogue, true, json);
}
