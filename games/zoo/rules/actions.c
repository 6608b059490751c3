// Actions as JSON, and the keys of the things that they name.
#include "games/zoo/rules/view.h"

const char *const zoo_action_kinds[] = {
    "choose",      "takeToken", "place",    "playAnimal", "discard",
    "playSponsor", "takeMoney", "campaign", "university", "project",
    "upgrade",     "reward",    "moveCard", "done",       NULL,
};

const char *const *const zoo_term_keys[TERM_COUNT] = {
    [TERM_ACTION_CARD] =
        (const char *const[]){"build", "animals", "cards", "sponsors", "association", NULL},
    [TERM_BUILDING] = zoo_building_keys,
    [TERM_CLASS] = zoo_class_keys,
    [TERM_UNIVERSITY] = (const char *const[]){"library", "science", "fieldwork", NULL},
    [TERM_REWARD] = (const char *const[]){"money5", "money10", "size3", "reputation", "xTokens",
                                          "cards", "university", NULL},
    [TERM_GAIN] = zoo_gain_keys,
    [TERM_TASK] = (const char *const[]){"campaign", "university", "project", NULL},
};

static const struct {
    struct field subject;
    const char *other_key;
} forms[ACTION_KIND_COUNT] = {
    [ACTION_CHOOSE] = {{"card", TERM_ACTION_CARD}, "xTokens"},
    [ACTION_TAKE_TOKEN] = {.subject = {"card", TERM_ACTION_CARD}},
    [ACTION_PLACE] = {{"building", TERM_BUILDING}, "cells"},
    [ACTION_PLAY_ANIMAL] = {{"card", TERM_CARD}, "cell"},
    [ACTION_DISCARD] = {.subject = {"card", TERM_CARD}},
    [ACTION_PLAY_SPONSOR] = {.subject = {"card", TERM_CARD}},
    [ACTION_UNIVERSITY] = {.subject = {"university", TERM_UNIVERSITY}},
    [ACTION_PROJECT] = {.subject = {"class", TERM_CLASS}},
    [ACTION_UPGRADE] = {.subject = {"card", TERM_ACTION_CARD}},
    [ACTION_REWARD] = {.subject = {"reward", TERM_REWARD}},
    [ACTION_MOVE_CARD] = {.subject = {"card", TERM_ACTION_CARD}},
};

static const char *key_at(const char *const *keys, int index)
{
    for (; *keys && index > 0; index--)
        keys++;
    return index == 0 ? *keys : NULL;
}

void zoo_write_term(const struct zoo_setup *setup, enum term term, int value,
                    struct json_writer *json)
{
    if (term == TERM_NUMBER)
        json_int(json, value);
    else if (term == TERM_CELL && value >= 0 && value < setup->map.cell_count)
        zoo_write_cell(&setup->map, value, json);
    else if (term == TERM_CARD && value >= 0 && value < setup->catalogue.count)
        json_string(json, card_at(setup, value)->key);
    else
        json_string(json, zoo_term_keys[term] ? key_at(zoo_term_keys[term], value) : NULL);
}

void zoo_write_field(const struct zoo_setup *setup, struct field field, int value,
                     struct json_writer *json)
{
    if (field.term == TERM_NONE)
        return;
    json_key(json, field.key);
    zoo_write_term(setup, field.term, value, json);
}

static bool read_subject(const struct zoo_setup *setup, const cJSON *json, struct field field,
                         int *subject, struct error *error)
{
    const char *key;
    if (field.term == TERM_NONE)
        return true;
    if (field.term != TERM_CARD)
        return json_require_choice(json, field.key, zoo_term_keys[field.term], subject, error);
    if (!json_require_string(json, field.key, &key, error))
        return false;
    *subject = zoo_find_card(&setup->catalogue, key);
    return *subject != NOWHERE ||
           error_set(error, ERROR_INVALID_FIELD,
                     "\"card\" cannot be \"%.60s\": there is no such animal or sponsor.", key);
}

static bool read_other_field(const struct zoo_map *map, const cJSON *json, struct action *action,
                             struct error *error)
{
    int cell;
    if (action->kind == ACTION_CHOOSE)
        return json_read_int(json, "xTokens", 0, X_TOKENS_MAX, &action->x_tokens, error);
    if (action->kind == ACTION_PLACE)
        return zoo_read_cells(map, json, "cells", &action->cells, error);
    if (action->kind != ACTION_PLAY_ANIMAL)
        return true;
    if (!json_require(json, "cell", error) ||
        !zoo_read_cell(map, json_get(json, "cell"), "cell", &cell, error))
        return false;
    action->cells = cell_bit(cell);
    return true;
}

bool zoo_parse_action(const void *any_setup, const cJSON *json, void *any_action,
                      struct error *error)
{
    const struct zoo_setup *setup = any_setup;
    struct action *action = any_action;
    int kind = 0;
    if (!read_action_kind(json, zoo_action_kinds, &kind, error))
        return false;
    const char *const fields[] = {"action", forms[kind].subject.key, forms[kind].other_key, NULL};
    *action = (struct action){.kind = (enum action_kind)kind};
    return json_check_object(json, "This action", fields, error) &&
           read_subject(setup, json, forms[kind].subject, &action->subject, error) &&
           read_other_field(&setup->map, json, action, error);
}

void zoo_write_action(const void *any_setup, const void *any_action, int seat, int viewer,
                      struct json_writer *json)
{
    const struct zoo_setup *setup = any_setup;
    const struct action *action = any_action;
    json_object_begin(json);
    json_field_string(json, "action", zoo_action_kinds[action->kind]);
    zoo_write_field(setup, forms[action->kind].subject, action->subject, json);
    if (action->kind == ACTION_CHOOSE)
        json_field_int(json, "xTokens", action->x_tokens);
    if (action->kind == ACTION_PLACE)
        zoo_write_cells(&setup->map, "cells", action->cells, json);
    if (action->kind == ACTION_PLAY_ANIMAL)
        zoo_write_field(setup, (struct field){"cell", TERM_CELL}, cells_first(action->cells), json);
    json_object_end(json);
}
