// States and previews as JSON. Nothing is secret, so every viewer sees the same.
#include "games/hexxagon/rules/notation.h"
#include "games/hexxagon/rules/play.h"

static void write_scores(const struct hexx_setup *setup, const struct state *state,
                         struct json_writer *json)
{
    json_field_array(json, "scores");
    for (int seat = 0; seat < setup->seat_count; seat++)
        json_int(json, state_count(state, seat));
    json_array_end(json);
}

void hexx_write_state(const void *any_setup, const void *any_state, int viewer,
                      struct json_writer *json)
{
    const struct hexx_setup *setup = any_setup;
    const struct state *state = any_state;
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

bool hexx_preview(const void *setup, const void *state, int seat, const void *action,
                  struct json_writer *json, struct error *error)
{
    struct state after = *(const struct state *)state;
    struct buffer events = {0};
    if (!hexx_apply(setup, &after, seat, action, &(struct effects){.events = &events}, error))
        return false;
    json_object_begin(json);
    write_preview_events(&hexx_forms, setup, &events, seat, json);
    write_scores(setup, &after, json);
    json_field_bool(json, "endsGame", after.ending != ENDING_NONE);
    json_object_end(json);
    return true;
}
