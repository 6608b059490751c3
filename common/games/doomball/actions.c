// Actions as JSON, and their previews.
#include "common/base/json_fields.h"
#include "common/base/memory.h"
#include "common/games/doomball/view.h"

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

static bool parse_type(const struct setup *setup, const cJSON *item, const char *key, int *type,
                       struct error *error)
{
    const char *id = cJSON_IsString(item) ? item->valuestring : "";
    *type = doom_find_type(&setup->roster, id);
    return *type != NO_TYPE ||
           error_set(
               error, ERROR_INVALID_FIELD,
               "\"%s\" cannot have \"%.60s\". A unit is named by an id such as \"orc.troll\".", key,
               id);
}

static bool parse_army(const struct setup *setup, const cJSON *json, struct army *army,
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
    if (!cJSON_IsObject(json))
        return error_set(error, ERROR_INVALID_FIELD, "An action must be a JSON object.");
    if (!json_require_choice(json, "action", doom_action_kinds, &kind, error) ||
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

static void write_path(const struct path *path, struct json_writer *json)
{
    json_field_array(json, "path");
    for (int i = 0; i < path->length; i++)
        json_string(json, CELL_NAME(path->cells[i]));
    json_array_end(json);
}

void doom_write_action(const void *any_setup, const void *any_action, int seat, int viewer,
                       struct json_writer *json)
{
    const struct unit_type *types = ((const struct setup *)any_setup)->roster.types;
    const struct action *action = any_action;
    json_object_begin(json);
    json_field_string(json, "action", doom_action_kinds[action->kind]);
    if (action->kind == ACTION_DRAFT && knows_secrets_of(viewer, seat)) {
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
        write_path(&action->path, json);
    json_object_end(json);
}

// Notes how many events there were when the first coin was tossed.
struct first_toss {
    struct coins coins;
    struct buffer events;
    size_t sure_size;
};

static unsigned note_first_toss(struct coins *coins, int count)
{
    (void)count;
    struct first_toss *first = CONTAINER_OF(coins, struct first_toss, coins);
    if (first->sure_size == SIZE_MAX)
        first->sure_size = first->events.size;
    return 0;
}

static void write_sure_events(const struct setup *setup, const struct state *state, int seat,
                              const struct action *action, struct json_writer *json)
{
    struct state after = *state;
    struct first_toss first = {{note_first_toss}, .sure_size = SIZE_MAX};
    struct effects effects = {.events = &first.events};
    doom_resolve(&(struct play){setup, &after, &effects, &first.coins, 0}, seat, action);
    if (effects.revealed)
        first.events.size = first.sure_size;
    json_field_array(json, "events");
    struct decoder in = {.rest = buffer_bytes(&first.events)};
    for (struct event event; events_next(&in, &event);)
        doom_write_event(setup, &event, seat, json);
    json_array_end(json);
    buffer_free(&first.events);
}

enum fate {
    FATE_DESTROYED,
    FATE_DRIVEN_BACK,
    FATE_HIT,
    FATE_UNHARMED,
    FATE_COUNT
};

struct odds {
    int id;
    int hits_before;
    double of[FATE_COUNT];
};

static void add_outcome(void *context, const struct play *outcome, double chance)
{
    struct odds *odds = context;
    const struct unit *unit = &outcome->state->units[odds->id];
    enum fate fate = unit->cell == GONE                        ? FATE_DESTROYED
                     : outcome->driven_back & (1U << odds->id) ? FATE_DRIVEN_BACK
                     : unit->hits > odds->hits_before          ? FATE_HIT
                                                               : FATE_UNHARMED;
    odds->of[fate] += chance;
}

// What becomes of the unit on `cell`.
static void write_odds(const struct setup *setup, const struct state *state, int seat,
                       const struct action *action, int cell, struct json_writer *json)
{
    static const char *const keys[FATE_COUNT] = {"destroyed", "drivenBack", "hit", "unharmed"};
    struct odds odds = {.id = state->ids[cell], .hits_before = unit_at(state, cell)->hits};
    doom_walk_outcomes(setup, state, seat, action, add_outcome, &odds);
    json_field_object(json, "odds");
    for (enum fate fate = 0; fate < FATE_COUNT; fate++) {
        json_key(json, keys[fate]);
        json_double(json, odds.of[fate]);
    }
    json_object_end(json);
}

static void write_cells(struct json_writer *json, const char *key, cell_set cells)
{
    json_field_array(json, key);
    BITS_EACH (cell, cells)
        json_string(json, CELL_NAME(cell));
    json_array_end(json);
}

static void preview_attack(const struct setup *setup, const struct state *state, int from, int to,
                           struct json_writer *json)
{
    struct attack attack = doom_attack_value(
        type_at(setup, state, from), unit_at(state, from)->moved, type_at(setup, state, to));
    struct defence defence = doom_defence_at(setup, state, to, are_neighbours(from, to));
    json_field_object(json, "attack");
    json_field_int(json, "printed", attack.printed);
    json_field_int(json, "charging", attack.charging);
    json_field_int(json, "piercing", attack.piercing);
    json_field_int(json, "total", attack.total);
    json_object_end(json);
    json_field_object(json, "defence");
    json_field_int(json, "printed", defence.printed);
    json_field_int(json, "terrain", defence.terrain);
    json_field_int(json, "moved", defence.moved);
    json_field_int(json, "leadership", defence.leadership);
    json_field_int(json, "total", defence.total);
    json_object_end(json);
    write_cells(json, "waysBack", doom_ways_back(setup, state, to));
}

static void preview_move(const struct setup *setup, const struct state *state,
                         const struct action *action, struct json_writer *json)
{
    struct path path = action->path.length > 0
                           ? action->path
                           : doom_best_path(setup, state, action->from, action->to);
    struct state arrived = doom_after_move(state, action->from, action->to);
    write_path(&path, json);
    write_cells(json, "targets", doom_destinations(setup, &arrived, action->to, ACTION_ATTACK));
}

bool doom_preview(const void *any_setup, const void *any_state, int seat, const void *any_action,
                  struct json_writer *json, struct error *error)
{
    const struct action *action = any_action;
    if (!doom_allows(any_setup, any_state, seat, action, error))
        return false;
    json_object_begin(json);
    write_sure_events(any_setup, any_state, seat, action, json);
    if (action->kind == ACTION_ATTACK) {
        preview_attack(any_setup, any_state, action->from, action->to, json);
        write_odds(any_setup, any_state, seat, action, action->to, json);
    } else if (action->kind == ACTION_MOVE) {
        preview_move(any_setup, any_state, action, json);
        write_odds(any_setup, any_state, seat, action, action->from, json);
    }
    json_object_end(json);
    return true;
}
