// From JSON to an action, as its form says.
#include "common/forms.h"

#include <limits.h>

#include "common/base/json_fields.h"
#include "common/base/memory.h"

struct reading {
    const void *setup;
    const cJSON *json;
    char *action;
    struct error *error;
};

// Grows a list of words, as json_fields.h takes them once NULL has been added.
static const char *const *add_word(struct buffer *list, const char *word)
{
    buffer_append(list, &word, sizeof word);
    return (const char *const *)(void *)list->data;
}

int forms_find(const struct form *forms, const char *name)
{
    for (int i = 0; forms[i].name; i++) {
        if (strcmp(forms[i].name, name) == 0)
            return i;
    }
    return -1;
}

bool forms_choose(const struct form *forms, const char *key, const char *name, int *index,
                  struct error *error)
{
    *index = forms_find(forms, name);
    if (*index >= 0)
        return true;
    struct buffer names = {0};
    for (; forms->name; forms++)
        add_word(&names, forms->name);
    words_choose(add_word(&names, NULL), key, name, index, error);
    buffer_free(&names);
    return false;
}

static void store(char *member, size_t size, int value)
{
    if (size == sizeof(uint8_t))
        *member = (char)value;
    else if (size == sizeof(uint16_t))
        memcpy(member, &(uint16_t){(uint16_t)value}, size);
    else
        memcpy(member, &value, sizeof value);
}

static bool read_value(const struct reading *in, const struct term *term, const cJSON *item,
                       const char *key, int *value)
{
    if (term->type == TERM_OWN)
        return term->read(in->setup, item, key, value, in->error);
    if (term->type == TERM_FLAG) {
        *value = cJSON_IsTrue(item);
        return cJSON_IsBool(item) ||
               error_invalid(in->error, key, "\"%s\" must be true or false.", key);
    }
    if (term->type == TERM_WORD)
        return json_check_string(item, key, in->error) &&
               words_choose(term->words, key, item->valuestring, value, in->error);
    int max = term->highest ? term->highest(in->setup) : term->max ? term->max : INT_MAX;
    return json_item_int(item, key, term->min, max, value, in->error);
}

static bool check_length(const struct reading *in, const struct form_field *field,
                         const cJSON *list)
{
    const struct term *term = field->term;
    int length = cJSON_IsArray(list) ? cJSON_GetArraySize(list) : 0;
    int max = term->max ? term->max : INT_MAX;
    if (length >= term->min && length <= max)
        return true;
    if (term->min == max)
        return error_set(in->error, ERROR_INVALID_FIELD, "\"%s\" must list %d, and has %d.",
                         field->key, max, length);
    return error_set(in->error, ERROR_INVALID_FIELD, "\"%s\" must be a list of %d to %d %s.",
                     field->key, term->min, max, term->plural ? term->plural : "items");
}

static bool read_list(const struct reading *in, const struct form_field *field)
{
    const cJSON *list = NULL;
    const cJSON *item;
    int length = 0;
    if (!json_read_array(in->json, field->key, &list, in->error) || !check_length(in, field, list))
        return false;
    cJSON_ArrayForEach (item, list) {
        int value = 0;
        if (length == field->term->max)
            return error_set(in->error, ERROR_INTERNAL, "\"%s\" is declared with no most items.",
                             field->key);
        if (!read_value(in, field->term->each, item, field->key, &value))
            return false;
        store(in->action + field->offset + field->size * (size_t)length++, field->size, value);
    }
    if (field->length_offset)
        store(in->action + field->length_offset, sizeof length, length);
    return true;
}

static bool refuse_repeat(const struct reading *in, const char *key, const cJSON *item)
{
    char *text = memory_require(cJSON_PrintUnformatted(item));
    error_format(in->error, ERROR_INVALID_FIELD, "\"%s\" has %s twice.", key, text);
    cJSON_free(text);
    return false;
}

static bool read_set(const struct reading *in, const struct form_field *field, const cJSON *list)
{
    uint64_t *bits = (uint64_t *)(void *)(in->action + field->offset);
    const cJSON *item;
    if (!check_length(in, field, list) || !json_read_array(in->json, field->key, &list, in->error))
        return false;
    cJSON_ArrayForEach (item, list) {
        int member = 0;
        if (!read_value(in, field->term->each, item, field->key, &member))
            return false;
        if ((size_t)member >= field->size * CHAR_BIT)
            return error_set(in->error, ERROR_INTERNAL, "\"%s\" has no room for %d.", field->key,
                             member);
        if (bits[member / 64] >> member % 64 & 1)
            return refuse_repeat(in, field->key, item);
        bits[member / 64] |= UINT64_C(1) << member % 64;
    }
    return true;
}

// Gives the value of a field that has just one.
static bool read_field(const struct reading *in, const struct form_field *field, int *value)
{
    const cJSON *item = json_get(in->json, field->key);
    char *member = in->action + field->offset;
    if (!item && !(field->traits & (IS_OPTIONAL | IS_0_BY_DEFAULT)))
        return json_require(in->json, field->key, in->error);
    switch (field->term->type) {
    case TERM_LIST:
        return !item || read_list(in, field);
    case TERM_SET:
        return !item || read_set(in, field, item);
    case TERM_TEXT:
        return !item || read_fixed_text(in->json, field->key, member, field->size, in->error);
    default:
        *value = field->traits & IS_OPTIONAL ? -1 : 0;
        if (item && !read_value(in, field->term, item, field->key, value))
            return false;
        store(member, field->size, *value);
        return true;
    }
}

// With `keys`, it reads only what decides which fields there are, and lists those.
static bool read_fields(const struct reading *in, const struct form *form, struct buffer *keys)
{
    for (const struct form_field *field = form->fields; field && field->key; field++) {
        int value = 0;
        if (keys)
            add_word(keys, field->key);
        if ((!keys || field->cases) && !read_field(in, field, &value))
            return false;
        const struct form *rest = forms_case(field, value);
        if (rest && !read_fields(in, rest, keys))
            return false;
    }
    return keys || !form->finish || form->finish(in->action, in->error);
}

static bool check_keys(const struct reading *in, const struct form *form)
{
    struct buffer keys = {0};
    add_word(&keys, "action");
    bool is_sound = read_fields(in, form, &keys) &&
                    json_check_object(in->json, "This action", add_word(&keys, NULL), in->error);
    buffer_free(&keys);
    return is_sound;
}

bool forms_parse_action(const struct forms *forms, const void *setup, const cJSON *json,
                        void *action, struct error *error)
{
    const char *name = "";
    int kind = 0;
    if (!cJSON_IsObject(json))
        return error_set(error, ERROR_INVALID_FIELD, "An action must be a JSON object.");
    if (!json_require_string(json, "action", &name, error) ||
        !forms_choose(forms->actions, "action", name, &kind, error))
        return false;
    if (forms->blank_action)
        memcpy(action, forms->blank_action, forms->action_size);
    else
        memset(action, 0, forms->action_size);
    store(action, sizeof kind, kind);
    struct reading in = {setup, json, action, error};
    return check_keys(&in, &forms->actions[kind]) && read_fields(&in, &forms->actions[kind], NULL);
}
