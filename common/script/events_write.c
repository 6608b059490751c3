// Stored events as JSON. One that is damaged is left out.
#include "common/base/utf8.h"
#include "common/script/events.h"
#include "common/script/names.h"
#include "common/script/values.h"

struct telling {
    const struct script_setup *setup;
    struct event event;
    int viewer;
    struct json_writer *json;
    struct buffer text;
    bool is_left_out;
};

// Gives `min` for a number that is not in the range.
static int take(struct telling *telling, int min, int max)
{
    telling->is_left_out |= telling->event.count == 0;
    int number = event_take(&telling->event);
    telling->is_left_out |= number < min || number > max;
    return telling->is_left_out ? min : number;
}

static const char *take_text(struct telling *telling)
{
    struct buffer *text = &telling->text;
    text->size = 0;
    telling->is_left_out |= !event_take_text(&telling->event, text) ||
                            utf8_sound_size(buffer_text(text), text->size) != text->size;
    return telling->is_left_out ? "" : buffer_text(text);
}

static const char *take_name(struct telling *telling)
{
    const char *name = take_text(telling);
    telling->is_left_out |= !is_plain_name(name, strlen(name));
    return telling->is_left_out ? "" : name;
}

static bool take_sight(struct telling *telling)
{
    return sight_has((sight)(SIGHT_ALL - take(telling, 0, SIGHT_ALL)), telling->viewer);
}

static void tell_holder(struct telling *telling, const char *key)
{
    const struct script_setup *setup = telling->setup;
    int holder = take(telling, -1 - setup->seat_count, setup->holder_count - 1);
    json_key(telling->json, key);
    if (holder < 0) {
        struct pile pile = {.owner = (int8_t)(-2 - holder)};
        const char *name = take_name(telling);
        memcpy(pile.name, name, strlen(name));
        write_holder_id(telling->json, NULL, &pile, 0);
    } else if (holder >= FIRST_PLACE) {
        write_holder_id(telling->json, setup->board, NULL, holder);
    } else {
        json_null(telling->json);
    }
}

static void tell_item(struct telling *telling)
{
    const struct script *script = telling->setup->script;
    bool is_seen = take_sight(telling);
    struct item item = {.face = (uint16_t)take(telling, 0, script->face_count - 1)};
    item.owner = (int8_t)take(telling, NOBODY, telling->setup->seat_count - 1);
    int marks = take(telling, 2 * INT16_MIN, 2 * INT16_MAX + 1);
    item.is_spent = marks & 1;
    item.value = (int16_t)((marks - item.is_spent) / 2);
    const struct face *face = &script->faces[item.face];
    if (face->look == LOOK_DIE)
        item.batch = (uint32_t)take(telling, 1, SIDES_MAX);
    telling->is_left_out |=
        face->sides && (item.value < 0 || item.value > cJSON_GetArraySize(face->sides));
    json_key(telling->json, "item");
    if (!telling->is_left_out)
        write_item(telling->json, script, &item, is_seen);
}

static void tell_value(struct telling *telling, bool may_be_list)
{
    struct json_writer *json = telling->json;
    int tag = take(telling, 0, may_be_list ? TAG_LIST : VALUE_HOLDER);
    if (tag == VALUE_NUMBER) {
        json_int(json, take(telling, INT_MIN, INT_MAX));
    } else if (tag == VALUE_TEXT) {
        json_string(json, take_text(telling));
    } else if (tag == TAG_LIST) {
        json_array_begin(json);
        for (int left = take(telling, 0, INT_MAX); left > 0 && !telling->is_left_out; left--)
            tell_value(telling, false);
        json_array_end(json);
    } else {
        json_object_begin(json);
        if (tag == VALUE_SEAT)
            json_field_int(json, "seat", take(telling, 0, telling->setup->seat_count - 1));
        else if (tag == VALUE_ITEM)
            tell_item(telling);
        else if (tag == VALUE_HOLDER)
            tell_holder(telling, "at");
        else
            telling->is_left_out = true;
        json_object_end(json);
    }
}

static void tell_line(struct telling *telling)
{
    struct json_writer *json = telling->json;
    bool is_private = event_value(&telling->event, 0) != 0;
    if (!take_sight(telling))
        telling->is_left_out = true;
    if (is_private)
        json_field_bool(json, "private", true);
    // Its values follow, in the order in which it first names them.
    char *text = memory_copy_text(take_text(telling));
    json_field_string(json, "text", text);
    json_field_object(json, "values");
    char name[NAME_SIZE];
    for (const char *at = text; !telling->is_left_out && line_next_name(text, &at, name);) {
        telling->is_left_out = !*name;
        json_key(json, name);
        tell_value(telling, true);
    }
    free(text);
    json_object_end(json);
}

static void tell_fields(struct telling *telling)
{
    enum script_event type = (enum script_event)telling->event.type;
    if (type == EVENT_LINE || type == EVENT_HEADING) {
        tell_line(telling);
    } else if (type == EVENT_SCORED) {
        json_field_array(telling->json, "scores");
        for (int seat = 0; seat < telling->setup->seat_count; seat++)
            json_int(telling->json, take(telling, INT_MIN, INT_MAX));
        json_array_end(telling->json);
    } else if (type == EVENT_CHOSE_SEATS) {
        if (!take_sight(telling))
            telling->is_left_out = true;
        json_field_string(telling->json, "field", take_name(telling));
    } else {
        if ((type == EVENT_CHANGED || type == EVENT_ROLLED) && !take_sight(telling))
            telling->is_left_out = true;
        tell_holder(telling, type == EVENT_MOVED ? "from" : "at");
        if (type == EVENT_MOVED)
            tell_holder(telling, "to");
        if (type != EVENT_SHUFFLED)
            tell_item(telling);
    }
}

void script_write_event(const void *any_session, const struct event *event, int viewer,
                        struct json_writer *json)
{
    static const char *const types[] = {"moved", "changed", "rolled", "shuffled",
                                        "line",  "heading", "scored", "choseSeats"};
    if (event->type > EVENT_CHOSE_SEATS)
        return;
    const struct session *session = any_session;
    struct telling telling = {session->setup, *event, viewer, .json = json};
    struct json_writer before = *json;
    size_t size = json->out->size;
    json_object_begin(json);
    json_field_string(json, "type", types[event->type]);
    tell_fields(&telling);
    json_object_end(json);
    buffer_free(&telling.text);
    if (telling.is_left_out) {
        *json = before;
        json->out->size = size;
    }
}
