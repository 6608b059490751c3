// Events as JSON, and previews, which are made of them.
#include "games/zoo/rules/view.h"

enum {
    FIELDS_MAX = 4
};

#define NUMBER(key)      \
    {                    \
        key, TERM_NUMBER \
    }

struct form {
    const char *type;
    struct field fields[FIELDS_MAX];
};

static const struct form event_forms[EVENT_TYPE_COUNT] = {
    [EVENT_CHOSE] =
        {"chose",
         {{"card", TERM_ACTION_CARD}, NUMBER("side"), NUMBER("strength"), NUMBER("xTokens")}},
    [EVENT_PLACED] = {"placed", {{"building", TERM_BUILDING}, NUMBER("cost")}},
    [EVENT_GAINED] = {"gained", {{"gain", TERM_GAIN}, NUMBER("amount")}},
    [EVENT_DREW] = {.type = "drew"},
    [EVENT_ANIMAL_PLAYED] = {"animalPlayed",
                             {{"card", TERM_CARD}, NUMBER("cost"), {"cell", TERM_CELL}}},
    [EVENT_SPONSOR_PLAYED] = {"sponsorPlayed", {{"card", TERM_CARD}, NUMBER("cost")}},
    [EVENT_DISCARDED] = {"discarded", {{"card", TERM_CARD}}},
    [EVENT_JOINED_UNIVERSITY] = {"joinedUniversity", {{"university", TERM_UNIVERSITY}}},
    [EVENT_PROJECT_DONE] = {"projectDone", {{"class", TERM_CLASS}, NUMBER("size")}},
    [EVENT_UPGRADED] = {"upgraded", {{"card", TERM_ACTION_CARD}}},
    [EVENT_CARD_MOVED] = {"cardMoved", {{"card", TERM_ACTION_CARD}}},
    [EVENT_DECLINED] = {"declined", {{"gain", TERM_GAIN}}},
    [EVENT_SKIPPED] = {"skipped", {{"gain", TERM_GAIN}}},
    [EVENT_IDLED] = {"idled", {{"card", TERM_ACTION_CARD}}},
    [EVENT_BREAK_MOVED] = {"breakMoved", {NUMBER("steps"), NUMBER("to")}},
    [EVENT_BREAK_BEGAN] = {"breakBegan", {NUMBER("round")}},
    [EVENT_INCOME] = {"income", {NUMBER("appeal"), NUMBER("kiosks"), NUMBER("sponsors")}},
    [EVENT_RESHUFFLED] = {"reshuffled", {NUMBER("count")}},
    [EVENT_TARGET_REACHED] = {"targetReached", {NUMBER("score")}},
    [EVENT_TURN_ENDED] = {"turnEnded", {NUMBER("round"), NUMBER("score")}},
    [EVENT_ROUND_BEGAN] = {"roundBegan", {NUMBER("round")}},
};

static const struct form cause_forms[CAUSE_TYPE_COUNT] = {
    [CAUSE_ACTION] = {"action", {{"card", TERM_ACTION_CARD}}},
    [CAUSE_CELL] = {"cell", {{"cell", TERM_CELL}}},
    [CAUSE_BUILDING] = {"building", {{"building", TERM_BUILDING}}},
    [CAUSE_REPUTATION] = {"reputation", {NUMBER("at")}},
    [CAUSE_CONSERVATION] = {"conservation", {NUMBER("at")}},
    [CAUSE_UNIVERSITY] = {"university", {{"university", TERM_UNIVERSITY}}},
    [CAUSE_CARD] = {"card", {{"card", TERM_CARD}}},
    [CAUSE_REWARD] = {"reward", {{"reward", TERM_REWARD}}},
    [CAUSE_FULL_MAP] = {.type = "fullMap"},
    [CAUSE_BREAK] = {.type = "break"},
    [CAUSE_REST] = {.type = "takeToken"},
};

void zoo_write_cause(const struct zoo_setup *setup, int type, int value, struct json_writer *json)
{
    if (type < 0 || type >= CAUSE_TYPE_COUNT)
        return;
    json_field_object(json, "cause");
    json_field_string(json, "type", cause_forms[type].type);
    zoo_write_field(setup, cause_forms[type].fields[0], value, json);
    json_object_end(json);
}

static void write_values_from(const struct zoo_setup *setup, const struct event *event, int first,
                              struct field field, struct json_writer *json)
{
    json_field_array(json, field.key);
    for (int i = first; i < event->count; i++)
        zoo_write_term(setup, field.term, event->values[i], json);
    json_array_end(json);
}

void zoo_write_event(const void *any_setup, const struct event *event, int viewer,
                     struct json_writer *json)
{
    const struct zoo_setup *setup = any_setup;
    if (event->type < 0 || event->type >= EVENT_TYPE_COUNT)
        return;
    // Everyone hears how many cards were gained, but only their holder hears which.
    if (event->type == EVENT_DREW && !sees_secrets_of(viewer, event->seat))
        return;
    const struct form *form = &event_forms[event->type];
    json_object_begin(json);
    json_field_string(json, "type", form->type);
    json_field_index(json, "seat", event->seat);
    for (int i = 0; i < FIELDS_MAX; i++)
        zoo_write_field(setup, form->fields[i], event->values[i], json);
    if (event->type == EVENT_PLACED)
        write_values_from(setup, event, 2, (struct field){"cells", TERM_CELL}, json);
    if (event->type == EVENT_DREW)
        write_values_from(setup, event, 0, (struct field){"cards", TERM_CARD}, json);
    if (event->type == EVENT_GAINED)
        zoo_write_cause(setup, event->values[2], event->values[3], json);
    json_object_end(json);
}

// Plays the action on a copy, and tells what a spectator would hear.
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
    write_preview_events(zoo_write_event, setup, &events, VIEWER_SPECTATOR, json);
    json_object_end(json);
    return true;
}
