#include "games/hexxagon/rules/view.h"

#include "common/base/json_fields.h"
#include "common/game_kit.h"
#include "games/hexxagon/rules/notation.h"
#include "games/hexxagon/rules/play.h"

const char *const hexx_action_keys[] = {
    [MOVE_CLONE] = "clone", [MOVE_JUMP] = "jump", [MOVE_PASS] = "pass", NULL};

static bool read_cell(const struct hexx_setup *setup, const cJSON *json, const char *key, int *cell,
                      struct error *error)
{
    const char *id = "";
    if (!json_require_string(json, key, &id, error))
        return false;
    *cell = hexx_find_cell(setup, id);
    if (*cell != NOWHERE)
        return true;
    if (hexx_has_id(setup, id))
        return error_refuse(error, "cellIsHole", "No piece may stand on %s: it is a hole.", id);
    return error_set(error, ERROR_INVALID_FIELD,
                     "\"%s\" names \"%.64s\", which is no cell of this board.", key, id);
}

bool hexx_parse_action(const struct hexx_setup *setup, const cJSON *json, struct move *move,
                       struct error *error)
{
    static const char *const fields[][4] = {[MOVE_CLONE] = {"action", "to"},
                                            [MOVE_JUMP] = {"action", "from", "to"},
                                            [MOVE_PASS] = {"action"}};
    int kind = MOVE_PASS;
    int from = NO_CELL;
    int to = NO_CELL;
    if (!read_action_kind(json, hexx_action_keys, &kind, error) ||
        !json_check_object(json, "This action", fields[kind], error) ||
        (kind == MOVE_JUMP && !read_cell(setup, json, "from", &from, error)) ||
        (kind != MOVE_PASS && !read_cell(setup, json, "to", &to, error)))
        return false;
    if (kind == MOVE_JUMP && from == to)
        return error_refuse(error, "outOfReach", "A jump cannot end where it starts.");
    *move = move_between(kind == MOVE_JUMP ? from : to, to);
    return true;
}

void hexx_write_action(const struct hexx_setup *setup, struct move move, struct json_writer *json)
{
    json_object_begin(json);
    json_field_string(json, "action", hexx_action_keys[move_kind(move)]);
    if (move_kind(move) == MOVE_JUMP)
        json_field_string(json, "from", cell_id(setup, move.from));
    if (move_kind(move) != MOVE_PASS)
        json_field_string(json, "to", cell_id(setup, move.to));
    json_object_end(json);
}

static void write_scores(const struct hexx_setup *setup, const struct state *state,
                         struct json_writer *json)
{
    json_field_array(json, "scores");
    for (int seat = 0; seat < setup->seat_count; seat++)
        json_int(json, state_count(state, seat));
    json_array_end(json);
}

void hexx_write_state(const struct hexx_setup *setup, const struct state *state,
                      struct json_writer *json)
{
    json_object_begin(json);
    json_field_array(json, "pieces");
    for (int seat = 0; seat < setup->seat_count; seat++) {
        json_array_begin(json);
        for (int cell = 0; cell < setup->layout.cell_count; cell++) {
            if (bits_have(state->pieces[seat], cell))
                json_string(json, cell_id(setup, cell));
        }
        json_array_end(json);
    }
    json_array_end(json);
    write_scores(setup, state, json);
    json_field_index(json, "turn", state->ending == ENDING_NONE ? state->turn : -1);
    json_field_int(json, "moveClock", state->move_clock);
    json_field_int(json, "moveNumber", state->move_number);
    if (setup->has_fen) {
        struct buffer fen = {0};
        hexx_fen_write(setup, state, &fen);
        json_field_string(json, "fen", buffer_text(&fen));
        buffer_free(&fen);
    }
    json_object_end(json);
}

static const struct event_form {
    const char *type;
    const char *fields[2]; // a value each
    const char *list;      // or all the values
    bool names_cells;
} event_forms[EVENT_TYPE_COUNT] = {
    [EVENT_CLONED] = {"cloned", {"to"}, .names_cells = true},
    [EVENT_JUMPED] = {"jumped", {"from", "to"}, .names_cells = true},
    [EVENT_PASSED] = {.type = "passed"},
    [EVENT_FLIPPED] = {"flipped", .list = "cells", .names_cells = true},
    [EVENT_KNOCKED_OUT] = {.type = "knockedOut"},
    [EVENT_WITHDREW] = {"withdrew", .fields = {"count"}},
    [EVENT_FILLED] = {"filled", .fields = {"count"}},
    [EVENT_SCORED] = {"scored", .list = "scores"},
};

static void write_value(const struct hexx_setup *setup, const struct event_form *form, int value,
                        struct json_writer *json)
{
    if (!form->names_cells)
        json_int(json, value);
    else if (value >= 0 && value < setup->layout.cell_count)
        json_string(json, cell_id(setup, value));
    else
        json_null(json);
}

void hexx_write_event(const void *setup, const struct event *event, int viewer,
                      struct json_writer *json)
{
    if (event->type < 0 || event->type >= EVENT_TYPE_COUNT)
        return;
    const struct event_form *form = &event_forms[event->type];
    json_object_begin(json);
    json_field_string(json, "type", form->type);
    if (event->seat >= 0)
        json_field_int(json, "seat", event->seat);
    for (int i = 0; i < 2 && form->fields[i]; i++) {
        json_key(json, form->fields[i]);
        write_value(setup, form, event->values[i], json);
    }
    if (form->list) {
        json_field_array(json, form->list);
        for (int i = 0; i < event->count; i++)
            write_value(setup, form, event->values[i], json);
        json_array_end(json);
    }
    json_object_end(json);
}

bool hexx_preview(const struct hexx_setup *setup, const struct state *state, int seat,
                  struct move move, struct json_writer *json, struct error *error)
{
    struct state after = *state;
    struct buffer events = {0};
    if (!hexx_apply(setup, &after, seat, move, &(struct effects){.events = &events}, error))
        return false;
    json_object_begin(json);
    write_preview_events(hexx_write_event, setup, &events, seat, json);
    write_scores(setup, &after, json);
    json_field_bool(json, "endsGame", after.ending != ENDING_NONE);
    json_object_end(json);
    return true;
}
