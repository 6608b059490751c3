#include "games/mythotopia/rules/events.h"

#include "games/mythotopia/rules/move.h"

enum value_type {
    VALUE_NUMBER,
    VALUE_FLAG,
    VALUE_SEAT,
    VALUE_CARD,
    VALUE_PROVINCE,
    VALUE_SEA,
    VALUE_ROUTE,
    VALUE_STRUCTURE,
    VALUE_PILE,
    VALUE_VICTORY,
    VALUE_PHASE,
    VALUE_REASON,
    // These take all the values that are left.
    VALUE_CARDS,
    VALUE_SCORES,
    VALUE_USES,
    FIRST_LIST_VALUE = VALUE_CARDS
};

enum presence {
    ALWAYS,
    OR_NULL,   // NONE is written as null
    OR_ABSENT, // NONE is left out
    SECRET     // only for the event's seat; others get a list's count
};

enum {
    EVENT_FIELDS_MAX = 5
};

struct field {
    const char *key;
    enum value_type type;
    enum presence presence;
};

// clang-format off
#define PROVINCE {"province", VALUE_PROVINCE, ALWAYS}
#define DEFENDER {"defender", VALUE_SEAT, OR_NULL}
#define NUMBER(key) {key, VALUE_NUMBER, ALWAYS}
#define SCORES {"scores", VALUE_SCORES, ALWAYS}

static const struct layout {
    const char *type;
    struct field fields[EVENT_FIELDS_MAX + 1];
} layouts[EVENT_TYPE_COUNT] = {
    [EVENT_PAID] = {"paid", {{"cards", VALUE_USES, ALWAYS}}},
    [EVENT_INVADED] = {"invaded", {PROVINCE, {"from", VALUE_PROVINCE, ALWAYS},
                                   {"route", VALUE_ROUTE, ALWAYS}, NUMBER("quantity"), DEFENDER}},
    [EVENT_ARMIES_PLACED] = {"armiesPlaced", {PROVINCE, NUMBER("quantity")}},
    [EVENT_ARMIES_REMOVED] = {"armiesRemoved", {PROVINCE, NUMBER("quantity")}},
    [EVENT_SHIPS_PLACED] = {"shipsPlaced", {{"sea", VALUE_SEA, ALWAYS}, NUMBER("quantity")}},
    [EVENT_SHIPS_REMOVED] = {"shipsRemoved", {{"sea", VALUE_SEA, ALWAYS}, NUMBER("quantity")}},
    [EVENT_WAR_ENDED] = {"warEnded", {PROVINCE, DEFENDER, {"conquered", VALUE_FLAG, ALWAYS}}},
    [EVENT_WAR_LAPSED] = {"warLapsed", {PROVINCE}},
    [EVENT_BOUGHT] = {"bought", {NUMBER("armies"), NUMBER("ships")}},
    [EVENT_DRAFTED] = {"drafted", {{"card", VALUE_CARD, ALWAYS}}},
    [EVENT_RESERVED] = {"reserved", {{"cards", VALUE_CARDS, ALWAYS}}},
    [EVENT_DISCARDED] = {"discarded", {{"cards", VALUE_CARDS, SECRET}}},
    [EVENT_CARDS_REMOVED] = {"cardsRemoved", {{"cards", VALUE_CARDS, SECRET}}},
    [EVENT_DREW] = {"drew", {{"cards", VALUE_CARDS, SECRET}}},
    [EVENT_SHUFFLED] = {.type = "shuffled"},
    [EVENT_BUILT] = {"built", {{"structure", VALUE_STRUCTURE, ALWAYS}, PROVINCE,
                               {"to", VALUE_PROVINCE, OR_ABSENT}}},
    [EVENT_CARD_PLAYED] = {"cardPlayed", {{"card", VALUE_CARD, ALWAYS},
                                          {"province", VALUE_PROVINCE, OR_ABSENT},
                                          {"rival", VALUE_SEAT, OR_ABSENT}}},
    [EVENT_CARD_TAKEN] = {"cardTaken", {{"pile", VALUE_PILE, ALWAYS},
                                        {"card", VALUE_CARD, SECRET}}},
    [EVENT_CARD_EXPIRED] = {"cardExpired", {{"card", VALUE_CARD, ALWAYS}}},
    [EVENT_SCORED] = {"scored", {{"card", VALUE_VICTORY, ALWAYS}, NUMBER("points")}},
    [EVENT_PASSED] = {.type = "passed"},
    [EVENT_TURN_ENDED] = {"turnEnded", {NUMBER("round"), SCORES}},
    [EVENT_TURN_STARTED] = {"turnStarted", {NUMBER("round")}},
    [EVENT_PROVINCES_CHOSEN] = {"provincesChosen", {{"provinces", VALUE_CARDS, SECRET}}},
    [EVENT_PROVINCES_RETURNED] = {"provincesReturned", {{"provinces", VALUE_CARDS, ALWAYS}}},
    [EVENT_PHASE_CHANGED] = {"phaseChanged", {{"phase", VALUE_PHASE, ALWAYS}}},
    [EVENT_SEAT_OUT] = {"seatOut", {{"resigned", VALUE_FLAG, ALWAYS}, NUMBER("provinces")}},
    [EVENT_END_CLAIMED] = {.type = "endClaimed"},
    [EVENT_FINAL_SCORES] = {"finalScores", {{"reason", VALUE_REASON, ALWAYS}, NUMBER("round"),
                                            SCORES}},
};
// clang-format on

void myth_report_set(struct effects *effects, enum event_type type, int seat, struct set members)
{
    int values[SET_CAPACITY];
    if (effects->events)
        effects_add(effects, (int)type, seat, values, set_list(members, values));
}

static const char *word_at(const char *const *words, int index)
{
    for (int i = 0; words[i]; i++) {
        if (i == index)
            return words[i];
    }
    return NULL;
}

static bool is_in(struct set set, int value)
{
    return value >= 0 && value < SET_CAPACITY && set_has(set, value);
}

// NULL if the value names nothing.
static const char *word_for(const struct myth_setup *setup, enum value_type type, int value)
{
    static const char *const routes[] = {"open", "hills", "sea", "portal", NULL};
    static const char *const piles[] = {"hand", "deck", "discards", NULL};
    const struct world *world = &setup->world;
    switch (type) {
    case VALUE_CARD:
        return is_in(setup->cards, value) ? key_of(setup, value) : NULL;
    case VALUE_PROVINCE:
        return is_in(setup->provinces, value) ? key_of(setup, value) : NULL;
    case VALUE_SEA:
        return value >= 0 && value < world->sea_count ? world->seas[value].label.key : NULL;
    case VALUE_ROUTE:
        return word_at(routes, value);
    case VALUE_STRUCTURE:
        return word_at(myth_structure_keys, value);
    case VALUE_PILE:
        return word_at(piles, value);
    case VALUE_VICTORY:
        return word_at(myth_victory_keys, value);
    case VALUE_PHASE:
        return word_at(myth_phase_keys, value);
    default:
        return word_at(myth_end_reason_keys, value);
    }
}

static bool write_value(const struct myth_setup *setup, const struct field *field, int value,
                        struct json_writer *json)
{
    if (value == NONE && field->presence == OR_ABSENT)
        return true;
    if (value == NONE && field->presence == OR_NULL) {
        json_field_null(json, field->key);
        return true;
    }
    if (field->type == VALUE_FLAG) {
        json_field_bool(json, field->key, value);
        return true;
    }
    if (field->type == VALUE_NUMBER || field->type == VALUE_SEAT) {
        json_field_int(json, field->key, value);
        return value >= 0 && (field->type == VALUE_NUMBER || value < setup->seat_count);
    }
    const char *word = word_for(setup, field->type, value);
    json_field_string(json, field->key, word);
    return word != NULL;
}

static bool write_use(const struct myth_setup *setup, int packed, struct json_writer *json)
{
    struct use use = unpack_use(packed);
    if (!is_in(setup->cards, use.card) || use.role > ROLE_TEXT ||
        (use.helper != NO_HELPER && !is_in(setup->cards, use.helper)))
        return false;
    json_object_begin(json);
    json_field_string(json, "card", key_of(setup, use.card));
    if (use.role < SYMBOL_COUNT) {
        json_field_string(json, "use", myth_symbol_keys[use.role]);
        json_field_int(json, "amount", use.amount);
    } else {
        json_field_string(json, "use", use.role == ROLE_PROVINCE ? "province" : "text");
    }
    if (use.helper != NO_HELPER)
        json_field_string(json, "with", key_of(setup, use.helper));
    json_object_end(json);
    return true;
}

static bool write_list(const struct myth_setup *setup, const struct field *field, const int *values,
                       int count, struct json_writer *json)
{
    if (field->type == VALUE_CARDS) {
        struct set cards = EMPTY_SET;
        for (int i = 0; i < count; i++) {
            if (!is_in(setup->cards, values[i]))
                return false;
            set_add(&cards, values[i]);
        }
        myth_write_cards(setup, field->key, cards, json);
        return true;
    }
    json_field_array(json, field->key);
    for (int i = 0; i < count; i++) {
        if (field->type == VALUE_SCORES)
            json_int(json, values[i]);
        else if (!write_use(setup, values[i], json))
            return false;
    }
    json_array_end(json);
    return true;
}

static bool write_fields(const struct myth_setup *setup, const struct event *event, int viewer,
                         struct json_writer *json)
{
    const struct field *fields = layouts[event->type].fields;
    for (int i = 0; fields[i].key; i++) {
        const struct field *field = &fields[i];
        bool is_list = field->type >= FIRST_LIST_VALUE;
        if (i >= event->count)
            return false;
        if (field->presence == SECRET && is_list)
            json_field_int(json, "count", event->count - i);
        if (field->presence == SECRET && !sees_secrets_of(viewer, event->seat))
            continue;
        if (is_list ? !write_list(setup, field, event->values + i, event->count - i, json)
                    : !write_value(setup, field, event->values[i], json))
            return false;
    }
    return true;
}

void myth_write_event(const struct myth_setup *setup, const struct event *event, int viewer,
                      struct json_writer *json)
{
    if (event->type < 0 || event->type >= EVENT_TYPE_COUNT || event->seat >= setup->seat_count)
        return;
    struct json_writer before = *json;
    size_t size_before = json->out->size;
    json_object_begin(json);
    json_field_string(json, "type", layouts[event->type].type);
    json_field_index(json, "seat", event->seat);
    if (write_fields(setup, event, viewer, json)) {
        json_object_end(json);
        return;
    }
    // A damaged event is left out.
    *json = before;
    json->out->size = size_before;
}
