// Plays the action on a copy, and tells what a spectator would hear.
#include "games/zoo/rules/view.h"

bool zoo_preview(const void *any_setup, const void *any_state, int seat, const void *any_action,
                 struct json_writer *json, struct error *error)
{
    const struct zoo_setup *setup = any_setup;
    const struct state *before = any_state;
    struct state after = *before;
    struct buffer events = {0};
    struct effects effects = {.events = &events};
    if (!zoo_act(setup, &after, seat, any_action, &effects, error))
        return false;
    struct move move = move_by(setup, &after, seat, &effects);
    // After a draw, whether the action can go on depends on the cards drawn.
    if (!effects.revealed)
        zoo_settle(&move);
    json_object_begin(json);
    json_field_int(json, "points", zoo_score(move.zoo) - zoo_score(&before->zoos[seat]));
    json_field_int(json, "income",
                   zoo_income(setup, move.zoo).total -
                       zoo_income(setup, &before->zoos[seat]).total);
    struct position next = position_of(setup, &after, seat);
    json_field_bool(json, "leavesNoChoice",
                    !effects.revealed && after.depth > 0 && !zoo_has_choice(&next));
    write_preview_events(&zoo_forms, setup, &events, VIEWER_SPECTATOR, json);
    json_object_end(json);
    return true;
}
