#include "common/options.h"

#include <assert.h>

#include "common/base/json_fields.h"
#include "common/base/utf8.h"

enum {
    WORDS_MAX = 32
};

static bool check_keys(const struct ruleset *ruleset, const cJSON *given, struct error *error)
{
    const char *keys[WORDS_MAX + 1] = {0};
    for (int i = 0; ruleset->options[i].key; i++) {
        assert(i < WORDS_MAX);
        keys[i] = ruleset->options[i].key;
    }
    return json_check_object(given, "\"options\"", keys, error);
}

static const struct option_spec *map_option(const struct ruleset *ruleset)
{
    for (const struct option_spec *spec = ruleset->options; ruleset->maps && spec->key; spec++) {
        if (strcmp(spec->key, "map") == 0)
            return spec;
    }
    return NULL;
}

const char *options_own_map(const struct ruleset *ruleset, const cJSON *given)
{
    const struct option_spec *spec = map_option(ruleset);
    const char *name = cJSON_IsObject(given) ? cJSON_GetStringValue(json_get(given, "map")) : NULL;
    if (!spec || !name)
        return NULL;
    for (const struct option_choice *choice = spec->choices; choice->value; choice++) {
        if (strcmp(choice->value, name) == 0)
            return NULL;
    }
    return name;
}

bool options_are_home_made(const struct ruleset *ruleset, const cJSON *given)
{
    for (const struct option_spec *spec = ruleset->options; spec->key; spec++) {
        const char *text = cJSON_GetStringValue(json_get(given, spec->key));
        if (spec->type == OPTION_TEXT && text && text[0])
            return true;
    }
    return options_own_map(ruleset, given) != NULL;
}

bool options_refuse_map(const struct ruleset *ruleset, const cJSON *given, const char *otherwise,
                        struct error *error)
{
    struct buffer names = {0};
    for (const struct option_choice *choice = map_option(ruleset)->choices; choice->value; choice++)
        buffer_printf(&names, "%s, ", choice->value);
    error_format(error, ERROR_INVALID_FIELD, "\"map\" cannot be \"%.60s\". Choose from: %sor %s.",
                 options_own_map(ruleset, given), buffer_text(&names), otherwise);
    buffer_free(&names);
    return error_blame_choice(error, "options.map");
}

// Gives how many there are.
static int list_values(const struct option_spec *spec, const char *values[WORDS_MAX + 1])
{
    int count = 0;
    for (; spec->choices[count].value; count++) {
        assert(count < WORDS_MAX);
        values[count] = spec->choices[count].value;
    }
    assert(count > 0);
    values[count] = NULL;
    return count;
}

static bool resolve_seat_choices(const struct ruleset *ruleset, const struct option_spec *spec,
                                 const cJSON *given, struct json_writer *json, struct error *error)
{
    const char *values[WORDS_MAX + 1];
    int count = list_values(spec, values);
    const cJSON *list = NULL;
    if (!json_read_array(given, spec->key, &list, error))
        return false;
    int length = cJSON_GetArraySize(list);
    if (list && (length < ruleset->min_seats || length > ruleset->max_seats))
        return error_invalid(error, spec->key, "\"%s\" needs one choice for each seat, and has %d.",
                             spec->key, length);
    json_field_array(json, spec->key);
    for (int seat = 0; seat < ruleset->max_seats; seat++) {
        const cJSON *item = cJSON_GetArrayItem(list, seat);
        int chosen = seat % count;
        if (item && !cJSON_IsString(item))
            return error_invalid(error, spec->key, "\"%s\" must be a list of strings.", spec->key);
        if (item && !words_choose(values, spec->key, item->valuestring, &chosen, error))
            return false;
        json_string(json, values[chosen]);
    }
    json_array_end(json);
    return true;
}

static bool resolve_choice(const struct option_spec *spec, const cJSON *given,
                           struct json_writer *json, struct error *error)
{
    const char *values[WORDS_MAX + 1];
    list_values(spec, values);
    int chosen = 0;
    if (!json_read_choice(given, spec->key, values, &chosen, error))
        return false;
    json_field_string(json, spec->key, values[chosen]);
    return true;
}

static bool resolve_integer(const struct option_spec *spec, const cJSON *given,
                            struct json_writer *json, struct error *error)
{
    int value = spec->fallback;
    if (!json_read_int(given, spec->key, spec->min, spec->max, &value, error))
        return false;
    if (spec->step && (value - spec->min) % spec->step != 0)
        return error_invalid(error, spec->key,
                             "\"%s\" cannot be %d. It goes from %d to %d in steps of %d.",
                             spec->key, value, spec->min, spec->max, spec->step);
    json_field_int(json, spec->key, value);
    return true;
}

static bool resolve_text(const struct option_spec *spec, const cJSON *given,
                         struct json_writer *json, struct error *error)
{
    const char *text = "";
    if (!json_read_string(given, spec->key, &text, error))
        return false;
    if (utf8_length(text) > (size_t)spec->max)
        return error_invalid(error, spec->key, "\"%s\" has at most %d characters.", spec->key,
                             spec->max);
    json_field_string(json, spec->key, text);
    return true;
}

bool options_resolve(const struct ruleset *ruleset, const cJSON *given, struct buffer *resolved,
                     struct error *error)
{
    if (given && !check_keys(ruleset, given, error))
        return false;
    struct json_writer json = {.out = resolved};
    json_object_begin(&json);
    const char *own_map = options_own_map(ruleset, given);
    for (const struct option_spec *spec = ruleset->options; spec->key; spec++) {
        if (own_map && spec == map_option(ruleset)) {
            json_field_string(&json, spec->key, own_map);
            continue;
        }
        bool valid = spec->type == OPTION_CHOICE ? resolve_choice(spec, given, &json, error)
                     : spec->type == OPTION_TEXT ? resolve_text(spec, given, &json, error)
                     : spec->type == OPTION_INTEGER
                         ? resolve_integer(spec, given, &json, error)
                         : resolve_seat_choices(ruleset, spec, given, &json, error);
        if (!valid)
            return error_within(error, "options");
    }
    json_object_end(&json);
    return true;
}

static void write_seat_defaults(const struct ruleset *ruleset, const struct option_spec *spec,
                                struct json_writer *json)
{
    const char *values[WORDS_MAX + 1];
    int count = list_values(spec, values);
    json_field_array(json, "default");
    for (int seat = 0; seat < ruleset->max_seats; seat++)
        json_string(json, values[seat % count]);
    json_array_end(json);
}

static void write_choices(const struct option_spec *spec, struct json_writer *json)
{
    json_field_array(json, "choices");
    for (const struct option_choice *choice = spec->choices; choice->value; choice++) {
        json_object_begin(json);
        json_field_string(json, "value", choice->value);
        json_field_string(json, "title", choice->title);
        json_object_end(json);
    }
    json_array_end(json);
}

void options_write_specs(const struct ruleset *ruleset, struct json_writer *json)
{
    json_array_begin(json);
    for (const struct option_spec *spec = ruleset->options; spec->key; spec++) {
        json_object_begin(json);
        json_field_string(json, "key", spec->key);
        json_field_string(json, "title", spec->title);
        json_field_string(json, "description", spec->description);
        if (spec->type == OPTION_CHOICE) {
            json_field_string(json, "type", "choice");
            json_field_string(json, "default", spec->choices[0].value);
            write_choices(spec, json);
        } else if (spec->type == OPTION_SEAT_CHOICES) {
            json_field_string(json, "type", "seatChoices");
            write_seat_defaults(ruleset, spec, json);
            write_choices(spec, json);
        } else if (spec->type == OPTION_TEXT) {
            json_field_string(json, "type", "text");
            json_field_string(json, "default", "");
            json_field_int(json, "maxLength", spec->max);
        } else {
            json_field_string(json, "type", "integer");
            json_field_int(json, "default", spec->fallback);
            json_field_int(json, "min", spec->min);
            json_field_int(json, "max", spec->max);
            if (spec->step)
                json_field_int(json, "step", spec->step);
        }
        json_object_end(json);
    }
    json_array_end(json);
}
