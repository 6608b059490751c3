// The actions and events.
#include <cJSON.h>

#include "games/doomball/rules/view.h"

static bool read_cell(const void *setup, const cJSON *item, const char *key, int *cell,
                      struct error *error)
{
    *cell = cJSON_IsString(item) ? doom_cell_named(item->valuestring) : NOWHERE;
    return *cell != NOWHERE ||
           error_set(
               error, ERROR_INVALID_FIELD,
               "In \"%s\", a cell is a string of its row and its column, from \"00\" to \"75\".",
               key);
}

static bool name_cell(const void *setup, int cell, struct json_writer *json)
{
    if (cell < 0 || cell >= CELLS)
        return false;
    json_string(json, CELL_NAME(cell));
    return true;
}

static bool read_type(const void *any_setup, const cJSON *item, const char *key, int *type,
                      struct error *error)
{
    const struct doom_setup *setup = any_setup;
    const char *id = cJSON_IsString(item) ? item->valuestring : "";
    *type = doom_find_type(&setup->roster, id);
    return *type != NO_TYPE ||
           error_set(
               error, ERROR_INVALID_FIELD,
               "\"%s\" cannot have \"%.60s\". A unit is named by an id such as \"orc.troll\".", key,
               id);
}

static bool name_type(const void *any_setup, int type, struct json_writer *json)
{
    const struct doom_setup *setup = any_setup;
    if (type < 0 || type >= setup->roster.count)
        return false;
    json_string(json, setup->roster.types[type].id);
    return true;
}

// A bit for each head, below a leading 1.
static bool write_coins(const void *setup, int bits, struct json_writer *json)
{
    json_array_begin(json);
    for (; bits > 1; bits /= 2)
        json_bool(json, bits % 2);
    json_array_end(json);
    return true;
}

static bool sort_army(void *action, struct error *error)
{
    uint8_t *types = ((struct action *)action)->army.types;
    for (int next = 1; next < DRAFTED_UNITS; next++) {
        uint8_t type = types[next];
        int place = next;
        for (; place > 0 && types[place - 1] > type; place--)
            types[place] = types[place - 1];
        types[place] = type;
    }
    return true;
}

// The cell that it starts from may come first, or be left out.
static bool trim_path(void *any_action, struct error *error)
{
    struct action *action = any_action;
    struct path given = action->path;
    action->path = (struct path){0};
    for (int i = 0; i < given.length; i++) {
        if (given.cells[i] != action->from || action->path.length > 0)
            action->path.cells[action->path.length++] = given.cells[i];
    }
    if (action->path.length > MOVE_MAX)
        return error_set(error, ERROR_INVALID_FIELD, "\"path\" has at most %d steps.", MOVE_MAX);
    return given.length == 0 || given.cells[given.length - 1] == action->to ||
           error_set(error, ERROR_INVALID_FIELD, "\"path\" must end with the cell in \"to\".");
}

// clang-format off
static const struct term
    cell = {TERM_OWN, .read = read_cell, .write = name_cell, .schema = "Cell"},
    unit = {TERM_OWN, .read = read_type, .write = name_type, .schema = "UnitId"},
    coins = {TERM_OWN, .write = write_coins, .schema = "Coins"},
    army = {TERM_LIST, DRAFTED_UNITS, DRAFTED_UNITS, .each = &unit, .about = "In any order."},
    path = {TERM_LIST, 1, MOVE_MAX + 1, .each = &cell, .plural = "cells",
            .about = "The cells to enter, ending with `to`."},
    ending = {TERM_WORD, .words = doom_ending_keys},
    by_seat = {TERM_LIST, .each = &any_number, .about = "By seat."};

#define FROM {"from", &cell, AT(from)}
#define TO {"to", &cell, AT(to)}

static const struct form actions[] = {
    [ACTION_DRAFT] = {"draft", "Chooses an army.",
        HAS({"units", &army, IS_SECRET, LIST_AT(army.types)}), sort_army},
    [ACTION_DEPLOY] = {"deploy", .fields = HAS({"unit", &unit, AT(type)}, TO)},
    [ACTION_GIVE_ARTIFACT] = {"giveArtifact", .fields = HAS(TO)},
    [ACTION_MOVE] = {"move", .finish = trim_path, .fields = HAS(
        FROM, TO, {"path", &path, IS_OPTIONAL, LIST_AT(path.cells), LENGTH_AT(path.length)})},
    [ACTION_ATTACK] = {"attack", .fields = HAS(FROM, TO)},
    [ACTION_RELOAD] = {"reload", .fields = HAS(FROM)},
    [ACTION_PASS_ARTIFACT] = {"passArtifact", .fields = HAS(FROM, TO)},
    [ACTION_END_TURN] = {"endTurn"},
    {0},
};

#define UNIT_ON_CELL {"unit", &unit}, {"cell", &cell}
#define UNIT_GOING {"unit", &unit}, {"from", &cell}, {"to", &cell}
#define UNIT_TO_UNIT {"unit", &unit}, {"from", &cell}, {"target", &unit}, {"to", &cell}
#define TALLY {"hits", &any_number, .about = "All that the unit now has."}, {"defence", &any_number}

static const struct form events[] = {
    [EVENT_DRAFTED] = {"drafted", .fields = HAS({"units", LIST_OF(&unit), IS_SECRET})},
    [EVENT_ARMY_SHOWN] = {"armyShown", .fields = HAS({"units", LIST_OF(&unit)})},
    [EVENT_DEPLOYED] = {"deployed", .fields = HAS(UNIT_ON_CELL)},
    [EVENT_ARTIFACT_GIVEN] = {"artifactGiven", .fields = HAS(UNIT_ON_CELL)},
    [EVENT_TURN_BEGAN] = {"turnBegan", .fields = HAS({"turn", &any_number})},
    [EVENT_MOVED] = {"moved", "A move has an event for each step.", HAS(UNIT_GOING)},
    [EVENT_FORDED] = {"forded", .fields = HAS(UNIT_ON_CELL, {"heads", &any_flag}, TALLY)},
    [EVENT_ATTACKED] = {"attacked", .fields = HAS(UNIT_TO_UNIT, {"coins", &coins}, TALLY)},
    [EVENT_PINNED] = {"pinned", .fields = HAS(UNIT_ON_CELL)},
    [EVENT_STOOD_FAST] = {"stoodFast", .fields = HAS(UNIT_ON_CELL)},
    [EVENT_RETREATED] = {"retreated", .fields = HAS(UNIT_GOING, {"byCoin", &any_flag})},
    [EVENT_DESTROYED] = {"destroyed",
        .fields = HAS(UNIT_ON_CELL, {"cause", ONE_OF("hits", "pinned", "cornered")})},
    [EVENT_OVERRAN] = {"overran", .fields = HAS(UNIT_GOING)},
    [EVENT_RELOADED] = {"reloaded", .fields = HAS(UNIT_ON_CELL)},
    [EVENT_ARTIFACT_PASSED] = {"artifactPassed", .fields = HAS(UNIT_TO_UNIT)},
    [EVENT_ARTIFACT_DROPPED] = {"artifactDropped", .fields = HAS(UNIT_ON_CELL)},
    [EVENT_ARTIFACT_TAKEN] = {"artifactTaken", .fields = HAS(UNIT_ON_CELL)},
    [EVENT_PANICKED] = {"panicked", .fields = HAS(UNIT_ON_CELL)},
    [EVENT_TURN_ENDED] = {"turnEnded", .fields = HAS({"unitsLeft", &by_seat})},
    [EVENT_ROUND_WON] = {"roundWon",
        .fields = HAS({"round", &any_number}, {"reason", &ending}, {"unitsLeft", &by_seat})},
    [EVENT_ROUND_BEGAN] = {"roundBegan", "`seat` attacks.", HAS({"round", &any_number})},
    {0},
};
// clang-format on

const struct forms doom_forms = {actions, events, sizeof(struct action)};
