// Actions as JSON.
#include "common/base/json_fields.h"
#include "games/doomball/rules/view.h"

const char *const doom_action_kinds[] = {"draft",  "deploy",       "giveArtifact", "move", "attack",
                                         "reload", "passArtifact", "endTurn",      NULL};

static const char *const action_fields[][5] = {
    [ACTION_DRAFT] = {"action", "units"},
    [ACTION_DEPLOY] = {"action", "unit", "to"},
    [ACTION_GIVE_ARTIFACT] = {"action", "to"},
    [ACTION_MOVE] = {"action", "from", "to", "path"},
    [ACTION_ATTACK] = {"action", "from", "to"},
    [ACTION_RELOAD] = {"action", "from"},
    [ACTION_PASS_ARTIFACT] = {"action", "from", "to"},
    [ACTION_END_TURN] = {"action"},
};

static bool has_field(const struct action *action, const char *key)
{
    return words_find(action_fields[action->kind], key) >= 0;
}

static bool parse_cell(const cJSON *item, const char *key, int *cell, struct error *error)
{
    *cell = cJSON_IsString(item) ? doom_cell_named(item->valuestring) : NOWHERE;
    return *cell != NOWHERE ||
           error_set(
               error, ERROR_INVALID_FIELD,
               "In \"%s\", a cell is a string of its row and its column, from \"00\" to \"75\".",
               key);
}

static bool parse_cell_field(const cJSON *json, const struct action *action, const char *key,
                             int *cell, struct error *error)
{
    return !has_field(action, key) ||
           (json_require(json, key, error) && parse_cell(json_get(json, key), key, cell, error));
}

static bool parse_type(const struct doom_setup *setup, const cJSON *item, const char *key,
                       int *type, struct error *error)
{
    const char *id = cJSON_IsString(item) ? item->valuestring : "";
    *type = doom_find_type(&setup->roster, id);
    return *type != NO_TYPE ||
           error_set(
               error, ERROR_INVALID_FIELD,
               "\"%s\" cannot have \"%.60s\". A unit is named by an id such as \"orc.troll\".", key,
               id);
}

static bool parse_army(const struct doom_setup *setup, const cJSON *json, struct army *army,
                       struct error *error)
{
    const cJSON *list = NULL;
    const cJSON *item;
    int count = 0;
    if (!json_require_array(json, "units", &list, error))
        return false;
    if (cJSON_GetArraySize(list) != DRAFTED_UNITS)
        return error_set(error, ERROR_INVALID_FIELD, "\"units\" must list %d, and has %d.",
                         DRAFTED_UNITS, cJSON_GetArraySize(list));
    cJSON_ArrayForEach (item, list) {
        int type = 0;
        int place = count++;
        if (!parse_type(setup, item, "units", &type, error))
            return false;
        for (; place > 0 && army->types[place - 1] > type; place--)
            army->types[place] = army->types[place - 1];
        army->types[place] = (uint8_t)type;
    }
    return true;
}

// The cell that it starts from may come first, or be left out.
static bool parse_path(const cJSON *json, struct action *action, struct error *error)
{
    struct path *path = &action->path;
    const cJSON *list = NULL;
    const cJSON *item;
    int cell = NOWHERE;
    if (!json_read_array(json, "path", &list, error))
        return false;
    cJSON_ArrayForEach (item, list) {
        if (!parse_cell(item, "path", &cell, error))
            return false;
        if (path->length == MOVE_MAX)
            return error_set(error, ERROR_INVALID_FIELD, "\"path\" has at most %d steps.",
                             MOVE_MAX);
        if (cell != action->from || path->length > 0)
            path->cells[path->length++] = (uint8_t)cell;
    }
    return !list || cell == action->to ||
           error_set(error, ERROR_INVALID_FIELD, "\"path\" must end with the cell in \"to\".");
}

bool doom_parse_action(const void *any_setup, const cJSON *json, void *any_action,
                       struct error *error)
{
    struct action *action = any_action;
    int kind = 0;
    if (!read_action_kind(json, doom_action_kinds, &kind, error) ||
        !json_check_object(json, "This action", action_fields[kind], error))
        return false;
    *action = (struct action){.kind = (enum action_kind)kind};
    if (action->kind == ACTION_DRAFT)
        return parse_army(any_setup, json, &action->army, error);
    if (action->kind == ACTION_DEPLOY &&
        !(json_require(json, "unit", error) &&
          parse_type(any_setup, json_get(json, "unit"), "unit", &action->type, error)))
        return false;
    return parse_cell_field(json, action, "from", &action->from, error) &&
           parse_cell_field(json, action, "to", &action->to, error) &&
           parse_path(json, action, error);
}

void doom_write_path(const struct path *path, struct json_writer *json)
{
    json_field_array(json, "path");
    for (int i = 0; i < path->length; i++)
        json_string(json, CELL_NAME(path->cells[i]));
    json_array_end(json);
}

void doom_write_action(const void *any_setup, const void *any_action, int seat, int viewer,
                       struct json_writer *json)
{
    const struct unit_type *types = ((const struct doom_setup *)any_setup)->roster.types;
    const struct action *action = any_action;
    json_object_begin(json);
    json_field_string(json, "action", doom_action_kinds[action->kind]);
    if (action->kind == ACTION_DRAFT && sees_secrets_of(viewer, seat)) {
        json_field_array(json, "units");
        for (int i = 0; i < DRAFTED_UNITS; i++)
            json_string(json, types[action->army.types[i]].id);
        json_array_end(json);
    }
    if (action->kind == ACTION_DEPLOY)
        json_field_string(json, "unit", types[action->type].id);
    if (has_field(action, "from"))
        write_cell(json, "from", action->from);
    if (has_field(action, "to"))
        write_cell(json, "to", action->to);
    if (action->path.length > 0)
        doom_write_path(&action->path, json);
    json_object_end(json);
}
