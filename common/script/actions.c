#include "common/script/actions.h"

#include "common/base/json_fields.h"

enum {
    LABEL_BYTES_MAX = 255
};

static const char *take_text(struct bytes *rest)
{
    const char *text = rest->data;
    const char *end = rest->size > 0 ? memchr(text, '\0', rest->size) : NULL;
    if (!end) {
        rest->size = 0;
        return NULL;
    }
    *rest = (struct bytes){end + 1, rest->size - (size_t)(end + 1 - text)};
    return text;
}

const char *fields_take(struct field_reader *reader)
{
    const char *label = reader->has_value ? take_text(&reader->rest) : NULL;
    label = label && *label ? label : NULL;
    reader->has_value = label && reader->is_list;
    return label;
}

bool fields_next(struct field_reader *reader)
{
    while (fields_take(reader))
        continue;
    reader->name = take_text(&reader->rest);
    reader->is_list = reader->rest.size > 0 && *reader->rest.data == '[';
    reader->has_value = true;
    if (reader->is_list)
        reader->rest = (struct bytes){reader->rest.data + 1, reader->rest.size - 1};
    return reader->name != NULL;
}

// The buffer is the session's own, which saves an allocation for each action.
static void keep_fields(struct session *session, int decision, struct script_action *action)
{
    const struct buffer *fields = &session->scratch;
    action->decision = decision;
    action->size = (uint32_t)fields->size;
    action->spilled = NULL;
    if (fields->size > sizeof action->fields) {
        action->spilled = memory_copy(fields->data, fields->size);
        buffer_append(&session->blocks, &action->spilled, sizeof action->spilled);
    } else if (fields->size > 0) {
        memcpy(action->fields, fields->data, fields->size);
    }
}

static void append_piece(struct buffer *out, const char *text)
{
    buffer_append(out, text, strlen(text) + 1);
}

static bool parse_label(const cJSON *value, const char *name, struct buffer *out,
                        struct error *error)
{
    bool is_whole = cJSON_IsNumber(value) && value->valuedouble == value->valueint;
    bool is_word = cJSON_IsString(value) && strlen(value->valuestring) <= LABEL_BYTES_MAX;
    if (is_whole)
        buffer_append_int(out, value->valueint);
    else if (is_word || cJSON_IsBool(value))
        json_tree(&(struct json_writer){.out = out}, value);
    else
        return error_invalid(error, name,
                             "\"%s\" must be a short string, a whole number, true or false, or a "
                             "list of those.",
                             name);
    buffer_append_char(out, '\0');
    return true;
}

static bool parse_field(const cJSON *field, struct buffer *out, struct error *error)
{
    append_piece(out, field->string);
    if (!cJSON_IsArray(field))
        return parse_label(field, field->string, out, error);
    if (cJSON_GetArraySize(field) > PICKS_MAX)
        return error_invalid(error, field->string, "\"%s\" may have up to %d items.", field->string,
                             PICKS_MAX);
    buffer_append_char(out, '[');
    const cJSON *value;
    cJSON_ArrayForEach (value, field) {
        if (!parse_label(value, field->string, out, error))
            return false;
    }
    buffer_append_char(out, '\0');
    return true;
}

bool script_parse_action(const void *any_session, const cJSON *json, void *action,
                         struct error *error)
{
    struct session *session = (struct session *)any_session;
    const char *name;
    int decision;
    if (!cJSON_IsObject(json))
        return error_set(error, ERROR_INVALID_FIELD, "An action must be an object.");
    if (!json_require_string(json, "action", &name, error) ||
        !forms_choose(session->setup->script->forms.actions, "action", name, &decision, error))
        return false;
    const cJSON *fields[FIELDS_MAX];
    int count = 0;
    const cJSON *field;
    cJSON_ArrayForEach (field, json) {
        if (cJSON_IsNull(field) || strcmp(field->string, "action") == 0)
            continue;
        if (count == FIELDS_MAX || !is_plain_name(field->string, strlen(field->string)))
            return error_set(error, ERROR_UNKNOWN_FIELD, "\"%s\" has no field \"%.60s\".", name,
                             field->string);
        int place = count++;
        for (; place > 0 && strcmp(field->string, fields[place - 1]->string) < 0; place--)
            fields[place] = fields[place - 1];
        fields[place] = field;
    }
    session->scratch.size = 0;
    for (int i = 0; i < count; i++) {
        if (!parse_field(fields[i], &session->scratch, error))
            return false;
    }
    keep_fields(session, decision, action);
    return true;
}

void action_write(const struct script *script, int decision, struct bytes fields,
                  struct json_writer *json)
{
    json_object_begin(json);
    json_field_string(json, "action", script->routines[decision].name);
    for (struct field_reader reader = {.rest = fields}; fields_next(&reader);) {
        json_key(json, reader.name);
        if (reader.is_list)
            json_array_begin(json);
        for (const char *label; (label = fields_take(&reader));)
            json_raw(json, label, strlen(label));
        if (reader.is_list)
            json_array_end(json);
    }
    json_object_end(json);
}

void script_write_action(const void *any_session, const void *any_action, int seat, int viewer,
                         struct json_writer *json)
{
    const struct script *script = ((const struct session *)any_session)->setup->script;
    const struct script_action *action = any_action;
    bool is_told = sees_secrets_of(viewer, seat) || script->routines[action->decision].is_public;
    action_write(script, action->decision, is_told ? action_fields(action) : (struct bytes){0},
                 json);
}

static void append_filled(struct buffer *out, const struct offers *offers,
                          const struct filled *filled)
{
    append_piece(out, offers_text(offers, filled->field->name));
    if (filled->field->shape == FIELD_LIST)
        buffer_append_char(out, '[');
    for (int i = 0; i < filled->count; i++)
        append_piece(out, offers_text(offers, offers_choice(offers, filled->choices[i])->label));
    if (filled->field->shape == FIELD_RANGE)
        buffer_append_int(out, filled->number);
    if (filled->field->shape != FIELD_ONE)
        buffer_append_char(out, '\0');
}

void action_from_answer(struct session *session, const struct answer *answer,
                        struct script_action *action)
{
    const struct offers *offers = answer->offers;
    const struct filled *sorted[FIELDS_MAX];
    for (int i = 0; i < answer->count; i++) {
        const char *name = offers_text(offers, answer->fields[i].field->name);
        int place = i;
        for (; place > 0 && strcmp(name, offers_text(offers, sorted[place - 1]->field->name)) < 0;
             place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = &answer->fields[i];
    }
    session->scratch.size = 0;
    for (int i = 0; i < answer->count; i++)
        append_filled(&session->scratch, offers, sorted[i]);
    keep_fields(session, answer->decision, action);
}
