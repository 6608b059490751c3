#include "games/mythotopia/rules/catalogue.h"

#include "common/base/json_fields.h"
#include "games/mythotopia/rules/action.h"

enum {
    SYMBOLS_PER_CARD_MAX = 9,
    POINTS_MAX = 99
};

typedef bool entry_loader(struct myth_setup *setup, int index, const cJSON *entry,
                          struct error *error);

static bool load_card(struct myth_setup *setup, int index, const cJSON *entry, struct error *error)
{
    static const char *const fields[] = {"name", "symbols", "text", NULL};
    struct card_face *face = &setup->faces[FIRST_START_CARD + index];
    const char *name = "";
    const char *text;
    const cJSON *symbols = NULL;
    const cJSON *item;
    if (!json_check_object(entry, "A card", fields, error) ||
        !json_require_string(entry, "name", &name, error) ||
        !json_require_string(entry, "text", &text, error) ||
        !json_read_array(entry, "symbols", &symbols, error))
        return false;
    if (strlen(name) >= NAME_SIZE || cJSON_GetArraySize(symbols) > SYMBOLS_PER_CARD_MAX)
        return error_set(error, ERROR_INVALID_FIELD,
                         "A card has at most %d bytes of \"name\" and %d \"symbols\".",
                         NAME_SIZE - 1, SYMBOLS_PER_CARD_MAX);
    cJSON_ArrayForEach (item, symbols) {
        int symbol = 0;
        if (!words_choose(myth_symbol_keys, "symbols",
                          cJSON_IsString(item) ? item->valuestring : "", &symbol, error))
            return false;
        face->symbols[symbol]++;
    }
    myth_set_label(&face->label, entry->string, name);
    return true;
}

static bool load_victory(struct myth_setup *setup, int victory, const cJSON *entry,
                         struct error *error)
{
    static const char *const fields[] = {"name", "text", "count", "points", "largerIslandPoints",
                                         NULL};
    struct victory_card *card = &setup->victories[victory];
    const char *words;
    int points = 0;
    if (!json_check_object(entry, "A victory card", fields, error) ||
        !json_require_string(entry, "name", &words, error) ||
        !json_require_string(entry, "text", &words, error) ||
        !json_require_int(entry, "points", 1, POINTS_MAX, &points, error))
        return false;
    for (int i = 0; i < COUNTERS_MAX; i++)
        card->points[i] = points;

    if (victory < FIRST_VARIABLE_VICTORY) {
        card->count = setup->amounts.fixed_counters;
        return true;
    }
    if (victory == VICTORY_ISLES) {
        card->count = ISLAND_SIZE_COUNT;
        return json_require_int(entry, "largerIslandPoints", 1, POINTS_MAX,
                                &card->points[ISLAND_LARGER], error);
    }
    return json_require_int(entry, "count", 1, COUNTERS_MAX, &card->count, error);
}

static bool load_action(struct myth_setup *setup, int kind, const cJSON *entry, struct error *error)
{
    static const char *const fields[] = {"title", "description", NULL};
    const char *words;
    return json_check_object(entry, "An action", fields, error) &&
           json_require_string(entry, "title", &words, error) &&
           json_require_string(entry, "description", &words, error);
}

// The section must have an entry for each of `keys`, and no other.
static bool load_section(struct myth_setup *setup, const cJSON *definition, const char *name,
                         const char *const *keys, entry_loader *load, struct error *error)
{
    const cJSON *section = json_get(definition, name);
    if (!json_require(definition, name, error) || !json_check_object(section, name, keys, error))
        return false;
    for (int i = 0; keys[i]; i++) {
        if (load(setup, i, json_get(section, keys[i]), error))
            continue;
        if (error)
            error_format(error, error->kind, "In \"%s\", at \"%s\": %s", name, keys[i],
                         error->detail);
        return false;
    }
    return true;
}

static void make_province_cards(struct myth_setup *setup)
{
    setup->provinces = set_below(setup->world.province_count);
    SET_EACH (card, setup->provinces) {
        const struct province *province = &setup->world.provinces[card];
        setup->faces[card].label = province->label;
        setup->faces[card].symbols[province->resource] = 1;
    }
}

static void index_cards(struct myth_setup *setup)
{
    setup->cards = set_union(setup->provinces, set_union(start_cards(), improvement_cards()));
    SET_EACH (card, setup->cards) {
        struct card_face *face = &setup->faces[card];
        SET_EACH (other, setup->cards) {
            if (strcmp(key_of(setup, other), face->label.key) < 0)
                setup->rank_by_card[card]++;
        }
        setup->card_by_rank[setup->rank_by_card[card]] = (uint8_t)card;
        for (int symbol = 0; symbol < SYMBOL_COUNT; symbol++) {
            if (face->symbols[symbol])
                set_add(&setup->cards_with[symbol], card);
        }
    }
}

bool myth_catalogue_load(struct myth_setup *setup, const cJSON *definition, struct error *error)
{
    const char *action_keys[ACTION_KIND_COUNT + 1];
    for (int kind = 0; kind <= ACTION_KIND_COUNT; kind++)
        action_keys[kind] = myth_forms.actions[kind].name;
    if (!load_section(setup, definition, "cards", myth_card_keys, load_card, error) ||
        !load_section(setup, definition, "victoryCards", myth_victory_keys, load_victory, error) ||
        !load_section(setup, definition, "actions", action_keys, load_action, error))
        return false;
    make_province_cards(setup);
    index_cards(setup);
    return true;
}

static void copy_text(const struct myth_setup *setup, const cJSON *entry, const char *field,
                      struct json_writer *json)
{
    json_key(json, field);
    myth_amounts_write_text(&setup->amounts, cJSON_GetStringValue(json_get(entry, field)), json);
}

static void write_card(const struct myth_setup *setup, int card, const cJSON *entry,
                       struct json_writer *json)
{
    static const char *const timings[] = {NULL, "action", "payment", "free", "reserve"};
    json_field_object(json, key_of(setup, card));
    json_field_string(json, "name", name_of(setup, card));
    json_field_array(json, "symbols");
    for (int symbol = 0; symbol < SYMBOL_COUNT; symbol++) {
        for (int i = 0; i < setup->faces[card].symbols[symbol]; i++)
            json_string(json, myth_symbol_keys[symbol]);
    }
    json_array_end(json);
    if (is_province_card(card)) {
        json_field_string(json, "kind", "province");
        json_field_string(json, "text", "Invade from this province, or build in it.");
    } else {
        json_field_string(json, "kind", card < FIRST_IMPROVEMENT ? "start" : "improvement");
        copy_text(setup, entry, "text", json);
    }
    if (myth_card_timing(card) != TIMING_NONE)
        json_field_string(json, "timing", timings[myth_card_timing(card)]);
    json_object_end(json);
}

static void write_victory(const struct myth_setup *setup, int victory, const cJSON *entry,
                          struct json_writer *json)
{
    json_field_object(json, myth_victory_keys[victory]);
    copy_text(setup, entry, "name", json);
    json_field_bool(json, "fixed", victory < FIRST_VARIABLE_VICTORY);
    json_field_array(json, "counters");
    for (int i = 0; i < setup->victories[victory].count; i++)
        json_int(json, setup->victories[victory].points[i]);
    json_array_end(json);
    copy_text(setup, entry, "text", json);
    json_object_end(json);
}

void myth_catalogue_write(const struct myth_setup *setup, const cJSON *definition, struct set cards,
                          struct json_writer *json)
{
    json_key(json, "amounts");
    myth_amounts_write(&setup->amounts, json);

    const cJSON *section = json_get(definition, "cards");
    json_field_object(json, "cards");
    SET_EACH (card, cards)
        write_card(setup, card, json_get(section, key_of(setup, card)), json);
    json_object_end(json);

    section = json_get(definition, "victoryCards");
    json_field_object(json, "victoryCards");
    for (int victory = 0; victory < VICTORY_COUNT; victory++)
        write_victory(setup, victory, json_get(section, myth_victory_keys[victory]), json);
    json_object_end(json);

    section = json_get(definition, "actions");
    json_field_object(json, "actions");
    for (const struct form *action = myth_forms.actions; action->name; action++) {
        json_field_object(json, action->name);
        copy_text(setup, json_get(section, action->name), "title", json);
        copy_text(setup, json_get(section, action->name), "description", json);
        json_object_end(json);
    }
    json_object_end(json);
}
