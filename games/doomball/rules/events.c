// Events as JSON: the name and form of each of their values.
#include "games/doomball/rules/view.h"

static const char *const cause_keys[] = {"hits", "pinned", "cornered"};

enum value_form {
    AS_NUMBER,
    AS_FLAG,
    AS_CELL,
    AS_TYPE,
    AS_COINS, // a bit for each head, below a leading 1
    AS_CAUSE,
    AS_ENDING,
    // These take all the values that are left.
    AS_TYPES,
    AS_SECRET_TYPES,
    AS_SEAT_NUMBERS
};

struct event_field {
    const char *key;
    enum value_form form;
};

#define UNIT            \
    {                   \
        "unit", AS_TYPE \
    }
#define UNIT_ON_CELL    \
    UNIT,               \
    {                   \
        "cell", AS_CELL \
    }
#define UNIT_GOING           \
    UNIT, {"from", AS_CELL}, \
    {                        \
        "to", AS_CELL        \
    }
#define UNIT_TO_UNIT                              \
    UNIT, {"from", AS_CELL}, {"target", AS_TYPE}, \
    {                                             \
        "to", AS_CELL                             \
    }
#define TALLY                \
    {"hits", AS_NUMBER},     \
    {                        \
        "defence", AS_NUMBER \
    }

static const struct {
    const char *type;
    struct event_field fields[8];
} event_forms[EVENT_TYPE_COUNT] = {
    [EVENT_DRAFTED] = {"drafted", {{"units", AS_SECRET_TYPES}}},
    [EVENT_ARMY_SHOWN] = {"armyShown", {{"units", AS_TYPES}}},
    [EVENT_DEPLOYED] = {"deployed", {UNIT_ON_CELL}},
    [EVENT_ARTIFACT_GIVEN] = {"artifactGiven", {UNIT_ON_CELL}},
    [EVENT_TURN_BEGAN] = {"turnBegan", {{"turn", AS_NUMBER}}},
    [EVENT_MOVED] = {"moved", {UNIT_GOING}},
    [EVENT_FORDED] = {"forded", {UNIT_ON_CELL, {"heads", AS_FLAG}, TALLY}},
    [EVENT_ATTACKED] = {"attacked", {UNIT_TO_UNIT, {"coins", AS_COINS}, TALLY}},
    [EVENT_PINNED] = {"pinned", {UNIT_ON_CELL}},
    [EVENT_STOOD_FAST] = {"stoodFast", {UNIT_ON_CELL}},
    [EVENT_RETREATED] = {"retreated", {UNIT_GOING, {"byCoin", AS_FLAG}}},
    [EVENT_DESTROYED] = {"destroyed", {UNIT_ON_CELL, {"cause", AS_CAUSE}}},
    [EVENT_OVERRAN] = {"overran", {UNIT_GOING}},
    [EVENT_RELOADED] = {"reloaded", {UNIT_ON_CELL}},
    [EVENT_ARTIFACT_PASSED] = {"artifactPassed", {UNIT_TO_UNIT}},
    [EVENT_ARTIFACT_DROPPED] = {"artifactDropped", {UNIT_ON_CELL}},
    [EVENT_ARTIFACT_TAKEN] = {"artifactTaken", {UNIT_ON_CELL}},
    [EVENT_PANICKED] = {"panicked", {UNIT_ON_CELL}},
    [EVENT_TURN_ENDED] = {"turnEnded", {{"unitsLeft", AS_SEAT_NUMBERS}}},
    [EVENT_ROUND_WON] =
        {"roundWon", {{"round", AS_NUMBER}, {"reason", AS_ENDING}, {"unitsLeft", AS_SEAT_NUMBERS}}},
    [EVENT_ROUND_BEGAN] = {"roundBegan", {{"round", AS_NUMBER}}},
};

static bool is_below(int value, int bound)
{
    return value >= 0 && value < bound;
}

// A value that is out of range is written as null.
static void write_value(const struct roster *roster, enum value_form form, int value,
                        struct json_writer *json)
{
    switch (form) {
    case AS_NUMBER:
    case AS_SEAT_NUMBERS:
        json_int(json, value);
        break;
    case AS_FLAG:
        json_bool(json, value);
        break;
    case AS_CELL:
        json_string(json, is_below(value, CELLS) ? CELL_NAME(value) : NULL);
        break;
    case AS_COINS:
        json_array_begin(json);
        for (; value > 1; value /= 2)
            json_bool(json, value % 2);
        json_array_end(json);
        break;
    case AS_CAUSE:
        json_string(json, is_below(value, CAUSE_COUNT) ? cause_keys[value] : NULL);
        break;
    case AS_ENDING:
        json_string(json, is_below(value, ENDING_COUNT) ? doom_ending_keys[value] : NULL);
        break;
    default:
        json_string(json, is_below(value, roster->count) ? roster->types[value].id : NULL);
    }
}

void doom_write_event(const void *any_setup, const struct event *event, int viewer,
                      struct json_writer *json)
{
    const struct roster *roster = &((const struct doom_setup *)any_setup)->roster;
    if (!is_below(event->type, EVENT_TYPE_COUNT))
        return;
    const struct event_field *fields = event_forms[event->type].fields;
    json_object_begin(json);
    json_field_string(json, "type", event_forms[event->type].type);
    json_field_index(json, "seat", event->seat);
    for (int i = 0; fields[i].key; i++) {
        enum value_form form = fields[i].form;
        if (form == AS_SECRET_TYPES && !sees_secrets_of(viewer, event->seat))
            continue;
        json_key(json, fields[i].key);
        if (form < AS_TYPES) {
            write_value(roster, form, event->values[i], json);
            continue;
        }
        json_array_begin(json);
        for (int rest = i; rest < event->count; rest++)
            write_value(roster, form, event->values[rest], json);
        json_array_end(json);
    }
    json_object_end(json);
}
