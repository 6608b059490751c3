// The actions and events. Nothing is secret.
#include "common/base/json_fields.h"
#include "games/hexxagon/rules/play.h"

static bool read_cell(const void *setup, const cJSON *item, const char *key, int *cell,
                      struct error *error)
{
    if (!json_check_string(item, key, error))
        return false;
    const char *id = item->valuestring;
    *cell = hexx_find_cell(setup, id);
    if (*cell != NOWHERE)
        return true;
    if (hexx_has_id(setup, id))
        return error_refuse(error, "cellIsHole", "No piece may stand on %s: it is a hole.", id);
    return error_set(error, ERROR_INVALID_FIELD,
                     "\"%s\" names \"%.64s\", which is no cell of this board.", key, id);
}

static bool write_cell(const void *any_setup, int cell, struct json_writer *json)
{
    const struct hexx_setup *setup = any_setup;
    if (cell < 0 || cell >= setup->layout.cell_count)
        return false;
    json_string(json, cell_id(setup, cell));
    return true;
}

static bool start_from_target(void *any_action, struct error *error)
{
    struct action *action = any_action;
    action->move.from = action->move.to;
    return true;
}

static bool check_jump(void *any_action, struct error *error)
{
    const struct action *action = any_action;
    return action->move.from != action->move.to ||
           error_refuse(error, "outOfReach", "A jump cannot end where it starts.");
}

// clang-format off
static const struct term cell = {TERM_OWN, .read = read_cell, .write = write_cell, .schema = "Cell"};

static const struct form actions[] = {
    [MOVE_CLONE] = {"clone", .fields = HAS({"to", &cell, AT(move.to)}), start_from_target},
    [MOVE_JUMP] = {"jump",
        .fields = HAS({"from", &cell, AT(move.from)}, {"to", &cell, AT(move.to)}), check_jump},
    [MOVE_PASS] = {"pass"},
    {0},
};

static const struct form events[] = {
    [EVENT_CLONED] = {"cloned", .fields = HAS({"to", &cell})},
    [EVENT_JUMPED] = {"jumped", .fields = HAS({"from", &cell}, {"to", &cell})},
    [EVENT_PASSED] = {"passed"},
    [EVENT_FLIPPED] = {"flipped", .fields = HAS({"cells", LIST_OF(&cell)})},
    [EVENT_KNOCKED_OUT] = {"knockedOut"},
    [EVENT_WITHDREW] = {"withdrew", "Its pieces left the board.", HAS({"count", &any_number})},
    [EVENT_FILLED] = {"filled", "It took the empty cells.", HAS({"count", &any_number})},
    [EVENT_SCORED] = {"scored", .actor = BY_NO_FIELD,
        .fields = HAS({"scores", LIST_OF(&any_number), .about = "Each seat's pieces."})},
    {0},
};
// clang-format on

const struct forms hexx_forms = {actions, events, sizeof(struct action),
                                 &(const struct action){.move = {NO_CELL, NO_CELL}}};
