#include "server/http/target.h"

#include <ctype.h>
#include <stdlib.h>

#include "common/base/json_fields.h"
#include "common/base/utf8.h"
#include "server/runtime/text.h"

bool path_matches(const char *pattern, const char *path,
                  struct bytes parameters[PATH_PARAMETERS_MAX])
{
    int count = 0;
    while (*pattern) {
        if (*pattern != '{') {
            if (*pattern++ != *path++)
                return false;
            continue;
        }
        size_t length = strcspn(path, strcmp(pattern, "{path}") == 0 ? "" : "/");
        if (length == 0 || count == PATH_PARAMETERS_MAX)
            return false;
        parameters[count++] = (struct bytes){path, length};
        path += length;
        pattern += strcspn(pattern, "/");
    }
    return *path == '\0';
}

static bool decode(char *text)
{
    char *out = text;
    for (const char *in = text; *in; out++) {
        if (*in != '%') {
            *out = *in == '+' ? ' ' : *in;
            in++;
            continue;
        }
        if (!isxdigit((unsigned char)in[1]) || !isxdigit((unsigned char)in[2]))
            return false;
        *out = (char)strtol((char[]){in[1], in[2], '\0'}, NULL, 16);
        if (*out == '\0')
            return false;
        in += 3;
    }
    *out = '\0';
    utf8_mend(text);
    return true;
}

static bool add_parameter(struct query *query, char *pair, const char *known, struct error *error)
{
    char *value = pair + strcspn(pair, "=");
    if (*value)
        *value++ = '\0';
    if (!decode(pair) || !decode(value))
        return error_set(error, ERROR_BAD_REQUEST, "The query has a broken %%-escape.");
    if (text_equal(pair, "_"))
        return true;
    if (!known || !text_lists(known, pair) || query->count == QUERY_PARAMETERS_MAX)
        return error_set(error, ERROR_UNKNOWN_FIELD,
                         "This route has no query parameter \"%.80s\". It takes: %s.", pair,
                         known ? known : "none");
    for (int i = 0; i < query->count; i++) {
        if (text_equal(query->parameters[i].name, pair))
            return error_set(error, ERROR_INVALID_FIELD, "The query gives \"%s\" twice.", pair);
    }
    query->parameters[query->count].name = pair;
    query->parameters[query->count++].value = value;
    return true;
}

bool query_parse(struct query *query, char *text, const char *known, struct error *error)
{
    query->count = 0;
    for (char *pair; (pair = strsep(&text, "&"));) {
        if (*pair && !add_parameter(query, pair, known, error))
            return false;
    }
    return true;
}

const char *query_get(const struct query *query, const char *name)
{
    for (int i = 0; i < query->count; i++) {
        if (text_equal(query->parameters[i].name, name))
            return text_or_null(query->parameters[i].value);
    }
    return NULL;
}

bool query_read_int(const struct query *query, const char *name, int min, int max, int *value,
                    struct error *error)
{
    const char *text = query_get(query, name);
    int64_t number = *value;
    if (text && !text_to_int(text, min, max, &number))
        return error_set(error, ERROR_INVALID_FIELD,
                         "\"%s\" must be a whole number from %d to %d, not \"%.80s\".", name, min,
                         max, text);
    *value = (int)number;
    return true;
}

bool query_read_bool(const struct query *query, const char *name, bool *value, struct error *error)
{
    static const char *const words[] = {"false", "true", NULL};
    // A bare `?dryRun` must not be taken for its absence, and the move be played.
    for (int i = 0; i < query->count; i++) {
        if (!text_equal(query->parameters[i].name, name))
            continue;
        int index = 0;
        if (!words_choose(words, name, query->parameters[i].value, &index, error))
            return false;
        *value = index;
    }
    return true;
}

bool query_read_choice(const struct query *query, const char *name, const char *const *choices,
                       int *value, struct error *error)
{
    const char *text = query_get(query, name);
    return !text || words_choose(choices, name, text, value, error);
}
