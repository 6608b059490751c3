// From an action or an event to JSON, as its form says.
#include "common/forms.h"

#include <limits.h>

#include "common/base/bits.h"
#include "common/base/utf8.h"

const struct term any_number = {.type = TERM_NUMBER, .min = INT_MIN};
const struct term any_flag = {.type = TERM_FLAG};
const struct term any_text = {.type = TERM_TEXT};

struct writing {
    const void *setup;
    bool with_secrets;
    struct json_writer *json;
};

// A key, a form's name or a word, after `before` and in quotes. These are short and need no
// escaping, so copying them in one pass takes much less time than measuring them first.
static inline void write_name(struct json_writer *json, const char *before, const char *name,
                              bool is_key)
{
    char *at = json_begin_piece(json, strlen(before) + FORM_NAME_MAX + 3);
    at = put_bytes(put_bytes(at, before, strlen(before)), "\"", 1);
    for (const char *end = at + FORM_NAME_MAX; *name && at < end;)
        *at++ = *name++;
    json_end_piece(json, put_bytes(at, "\":", 2) - !is_key, !is_key);
}

static inline void write_key(const struct writing *out, const struct form_field *field)
{
    write_name(out->json, "", field->key, true);
}

const struct form *forms_case(const struct form_field *field, int value)
{
    for (const struct form *form = field->cases; form && form->name; form++) {
        if (form->when == value)
            return form;
    }
    return NULL;
}

static bool write_word(const char *const *words, int index, struct json_writer *json)
{
    for (; *words && index > 0; index--)
        words++;
    if (!*words || index < 0)
        return false;
    write_name(json, "", *words, false);
    return true;
}

// False if the value stands for nothing.
static inline bool write_value(const struct writing *out, const struct term *term, int value)
{
    switch (term->type) {
    case TERM_OWN:
        return term->write(out->setup, value, out->json);
    case TERM_WORD:
        return write_word(term->words, value, out->json);
    case TERM_FLAG:
        json_bool(out->json, value);
        return true;
    default:
        json_int(out->json, value);
        return !term->highest || (value >= term->min && value <= term->highest(out->setup));
    }
}

static bool write_members(const struct writing *out, const struct term *term, const uint64_t *bits,
                          size_t size)
{
    if (term->write_set)
        return term->write_set(out->setup, bits, out->json);
    for (int word = 0; word < (int)(size / sizeof *bits); word++) {
        BITS_EACH (bit, bits[word]) {
            if (!write_value(out, term->each, 64 * word + bit))
                return false;
        }
    }
    return true;
}

static bool is_list(const struct term *term)
{
    return term->type == TERM_LIST || term->type == TERM_SET;
}

static bool is_hidden(const struct writing *out, const struct form_field *field)
{
    return !out->with_secrets && field->traits & IS_SECRET;
}

static int load(const char *member, size_t size)
{
    const void *number = member;
    if (size == sizeof(int))
        return *(const int *)number;
    return size == sizeof(uint16_t) ? *(const uint16_t *)number : *(const uint8_t *)number;
}

static int length_of(const struct form_field *field, const char *action)
{
    if (field->term->type == TERM_LIST)
        return field->length_offset ? load(action + field->length_offset, sizeof(int))
                                    : field->term->max;
    const uint64_t *bits = (const void *)(action + field->offset);
    int length = 0;
    for (size_t word = 0; word < field->size / sizeof *bits; word++)
        length += __builtin_popcountll(bits[word]);
    return length;
}

static void write_action_list(const struct writing *out, const struct form_field *field,
                              const char *action)
{
    const char *member = action + field->offset;
    if (field->traits & IS_OPTIONAL && length_of(field, action) == 0)
        return;
    write_key(out, field);
    json_array_begin(out->json);
    if (field->term->type == TERM_SET) {
        write_members(out, field->term, (const void *)member, field->size);
    } else {
        for (int left = length_of(field, action); left > 0; left--, member += field->size)
            write_value(out, field->term->each, load(member, field->size));
    }
    json_array_end(out->json);
}

static void write_action_fields(const struct writing *out, const struct form *form,
                                const char *action)
{
    for (const struct form_field *field = form->fields; field && field->key; field++) {
        if (is_hidden(out, field)) {
            if (field->traits & IS_COUNTED)
                json_field_int(out->json, "count", length_of(field, action));
        } else if (is_list(field->term)) {
            write_action_list(out, field, action);
        } else if (field->term->type == TERM_TEXT) {
            json_field_string(out->json, field->key, action + field->offset);
        } else {
            int value = load(action + field->offset, field->size);
            if (value == -1 && field->traits & IS_OPTIONAL)
                continue;
            write_key(out, field);
            write_value(out, field->term, value);
            const struct form *rest = field->cases ? forms_case(field, value) : NULL;
            if (rest)
                write_action_fields(out, rest, action);
        }
    }
}

void forms_write_action(const struct forms *forms, const void *setup, const void *action,
                        bool with_secrets, struct json_writer *json)
{
    const struct form *form = &forms->actions[load(action, sizeof(int))];
    write_name(json, "{\"action\":", form->name, false);
    write_action_fields(&(struct writing){setup, with_secrets, json}, form, action);
    json_object_end(json);
}

// Each of the rest takes its values out of the event, and gives false if that is damaged.
static bool write_event_fields(const struct writing *out, const struct form *form,
                               struct event *event);

static const struct form *form_at(const struct form *forms, int index)
{
    for (; forms->name && index > 0; index--)
        forms++;
    return forms->name && index == 0 ? forms : NULL;
}

static bool write_text(const struct writing *out, struct event *event)
{
    struct buffer text = {0};
    bool is_whole = event_take_text(event, &text);
    utf8_mend(buffer_text(&text));
    json_string(out->json, text.data);
    buffer_free(&text);
    return is_whole;
}

static bool write_event_value(const struct writing *out, const struct term *term,
                              struct event *event)
{
    if (event->count == 0)
        return false;
    if (term->type == TERM_TEXT)
        return write_text(out, event);
    if (term->type != TERM_FORM)
        return write_value(out, term, event_take(event));
    const struct form *form = form_at(term->forms, event_take(event));
    if (!form)
        return false;
    write_name(out->json, "{\"type\":", form->name, false);
    bool is_sound = write_event_fields(out, form, event);
    json_object_end(out->json);
    return is_sound;
}

static bool write_event_list(const struct writing *out, const struct term *term,
                             struct event *event)
{
    uint64_t bits[SET_MEMBERS_MAX / 64] = {0};
    bool is_sound = true;
    json_array_begin(out->json);
    while (event->count > 0 && is_sound) {
        if (term->type == TERM_LIST) {
            is_sound = write_event_value(out, term->each, event);
            continue;
        }
        unsigned member = (unsigned)event_take(event);
        is_sound = member < SET_MEMBERS_MAX;
        if (is_sound)
            bits[member / 64] |= UINT64_C(1) << member % 64;
    }
    is_sound = is_sound && (term->type == TERM_LIST || write_members(out, term, bits, sizeof bits));
    json_array_end(out->json);
    return is_sound;
}

static bool write_event_field(const struct writing *out, const struct form_field *field,
                              struct event *event)
{
    if (is_list(field->term)) {
        write_key(out, field);
        return write_event_list(out, field->term, event);
    }
    if (field->traits & (IS_OPTIONAL | IS_NULLABLE) && event_value(event, 0) == -1) {
        event_take(event);
        if (field->traits & IS_NULLABLE)
            json_field_null(out->json, field->key);
        return true;
    }
    write_key(out, field);
    return write_event_value(out, field->term, event);
}

// Takes back what has been written since `json` was `before`, and its buffer had `size` bytes.
static void unwrite(struct json_writer *json, struct json_writer before, size_t size)
{
    *json = before;
    json->out->size = size;
}

static bool write_event_fields(const struct writing *out, const struct form *form,
                               struct event *event)
{
    for (const struct form_field *field = form->fields; field && field->key; field++) {
        if (is_list(field->term) && event->count < field->term->min)
            return false;
        if (field->traits & IS_COUNTED)
            json_field_int(out->json, "count", event->count);
        if (is_hidden(out, field) && is_list(field->term))
            return true;
        // Only writing any other field tells how many values it takes, so a hidden one is written
        // too.
        struct json_writer before = *out->json;
        size_t size = before.out->size;
        if (!write_event_field(out, field, event))
            return false;
        if (is_hidden(out, field))
            unwrite(out->json, before, size);
    }
    return true;
}

void forms_write_event(const struct forms *forms, const void *setup, struct event event,
                       bool with_secrets, struct json_writer *json)
{
    const struct form *form = form_at(forms->events, event.type);
    if (!form || (form->is_secret && !with_secrets))
        return;
    if (forms->seat && forms->seat->highest && event.seat > forms->seat->highest(setup))
        return;
    struct json_writer before = *json;
    size_t size = json->out->size;
    write_name(json, "{\"type\":", form->name, false);
    if (form->actor != BY_NO_FIELD)
        json_field_index(json, "seat", event.seat);
    if (write_event_fields(&(struct writing){setup, with_secrets, json}, form, &event))
        json_object_end(json);
    else
        unwrite(json, before, size);
}

void forms_write_field(const struct form_field *field, const void *setup, const int *values,
                       int count, struct json_writer *json)
{
    struct buffer stored = {0};
    for (int i = 0; i < count; i++)
        encode_int(&stored, values[i]);
    struct event event = {.count = count, .values = buffer_bytes(&stored)};
    struct json_writer before = *json;
    size_t size = json->out->size;
    if (!write_event_field(&(struct writing){setup, true, json}, field, &event))
        unwrite(json, before, size);
    buffer_free(&stored);
}
