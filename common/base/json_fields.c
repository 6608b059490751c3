#include "common/base/json_fields.h"

#include "common/base/buffer.h"

int words_find(const char *const *words, const char *word)
{
    for (int i = 0; words[i]; i++) {
        if (strcmp(words[i], word) == 0)
            return i;
    }
    return -1;
}

static const char *join_words(struct buffer *out, const char *const *words)
{
    for (int i = 0; words[i]; i++)
        buffer_printf(out, "%s%s", i ? ", " : "", words[i]);
    return words[0] ? buffer_text(out) : "none";
}

bool words_choose(const char *const *words, const char *field, const char *word, int *index,
                  struct error *error)
{
    int found = words_find(words, word);
    if (found >= 0) {
        *index = found;
        return true;
    }
    struct buffer list = {0};
    error_format(error, ERROR_INVALID_FIELD, "\"%s\" cannot be \"%.60s\". Choose from: %s.", field,
                 word, join_words(&list, words));
    error_blame_choice(error, field);
    buffer_free(&list);
    return false;
}

const cJSON *json_get(const cJSON *object, const char *key)
{
    const cJSON *field = cJSON_GetObjectItemCaseSensitive(object, key);
    return cJSON_IsNull(field) ? NULL : field;
}

bool json_check_object(const cJSON *object, const char *what, const char *const *known,
                       struct error *error)
{
    if (!object || !cJSON_IsObject(object))
        return error_set(error, ERROR_INVALID_FIELD, "%s must be a JSON object.", what);
    for (const cJSON *field = object->child; field; field = field->next) {
        if (words_find(known, field->string) >= 0)
            continue;
        struct buffer list = {0};
        error_format(error, ERROR_UNKNOWN_FIELD, "%s has no field \"%.60s\". Its fields are: %s.",
                     what, field->string, join_words(&list, known));
        buffer_free(&list);
        return false;
    }
    return true;
}

static bool wrong_type(const char *key, const char *wanted, struct error *error)
{
    return error_invalid(error, key, "\"%s\" must be %s.", key, wanted);
}

bool json_check_string(const cJSON *item, const char *key, struct error *error)
{
    return cJSON_IsString(item) || wrong_type(key, "a string", error);
}

bool json_read_string(const cJSON *object, const char *key, const char **value, struct error *error)
{
    const cJSON *field = json_get(object, key);
    if (!field)
        return true;
    if (!json_check_string(field, key, error))
        return false;
    *value = field->valuestring;
    return true;
}

bool json_read_bool(const cJSON *object, const char *key, bool *value, struct error *error)
{
    const cJSON *field = json_get(object, key);
    if (!field)
        return true;
    if (!cJSON_IsBool(field))
        return wrong_type(key, "true or false", error);
    *value = cJSON_IsTrue(field);
    return true;
}

bool json_item_int(const cJSON *item, const char *key, int min, int max, int *value,
                   struct error *error)
{
    double number = item->valuedouble;
    if (!cJSON_IsNumber(item) || number < min || number > max || number != (int)number) {
        error_format(error, ERROR_INVALID_FIELD, "\"%s\" must be a whole number from %d to %d.",
                     key, min, max);
        error_blame_range(error, key, min, max);
        return false;
    }
    *value = (int)number;
    return true;
}

bool json_read_int(const cJSON *object, const char *key, int min, int max, int *value,
                   struct error *error)
{
    const cJSON *field = json_get(object, key);
    return !field || json_item_int(field, key, min, max, value, error);
}

bool json_read_array(const cJSON *object, const char *key, const cJSON **value, struct error *error)
{
    const cJSON *field = json_get(object, key);
    if (!field)
        return true;
    if (!cJSON_IsArray(field))
        return wrong_type(key, "a list", error);
    *value = field;
    return true;
}

bool json_read_choice(const cJSON *object, const char *key, const char *const *choices, int *value,
                      struct error *error)
{
    const char *word = NULL;
    return json_read_string(object, key, &word, error) &&
           (!word || words_choose(choices, key, word, value, error));
}

bool json_require(const cJSON *object, const char *key, struct error *error)
{
    return json_get(object, key) ||
           error_set_at(error, key, ERROR_MISSING_FIELD, "\"%s\" is required.", key);
}

bool json_require_string(const cJSON *object, const char *key, const char **value,
                         struct error *error)
{
    return json_require(object, key, error) && json_read_string(object, key, value, error);
}

bool json_require_int(const cJSON *object, const char *key, int min, int max, int *value,
                      struct error *error)
{
    return json_require(object, key, error) && json_read_int(object, key, min, max, value, error);
}

bool json_require_array(const cJSON *object, const char *key, const cJSON **value,
                        struct error *error)
{
    return json_require(object, key, error) && json_read_array(object, key, value, error);
}

bool json_require_choice(const cJSON *object, const char *key, const char *const *choices,
                         int *value, struct error *error)
{
    return json_require(object, key, error) && json_read_choice(object, key, choices, value, error);
}

bool read_fixed_text(const cJSON *object, const char *key, char *text, size_t size,
                     struct error *error)
{
    const char *value = "";
    if (!json_require_string(object, key, &value, error))
        return false;
    size_t length = strlen(value);
    if (length >= size)
        return error_set(error, ERROR_INVALID_FIELD, "\"%s\" has at most %zu bytes.", key,
                         size - 1);
    memcpy(text, value, length + 1);
    return true;
}
