#include "common/base/json_writer.h"

#include <cJSON.h>
#include <math.h>

#include "common/base/memory.h"

enum {
    PLAIN_SIZE_MAX = 48
};

static bool needs_escape(unsigned char character)
{
    return character < 0x20 || character == '"' || character == '\\';
}

static void append_escape(struct buffer *out, char character)
{
    if (character == '"' || character == '\\') {
        buffer_append_char(out, '\\');
        buffer_append_char(out, character);
    } else if (character == '\n') {
        buffer_append_text(out, "\\n");
    } else {
        buffer_printf(out, "\\u%04x", (unsigned)character);
    }
}

// Most strings are short keys, which this copies as it checks them. False for any other.
static bool write_plain(struct json_writer *json, const char *text)
{
    char *at = json_begin_piece(json, PLAIN_SIZE_MAX + 2);
    *at++ = '"';
    for (const char *end = at + PLAIN_SIZE_MAX; at < end && !needs_escape((unsigned char)*text);)
        *at++ = *text++;
    if (*text)
        return false;
    *at++ = '"';
    json_end_piece(json, at, true);
    return true;
}

void json_string(struct json_writer *json, const char *text)
{
    if (!text) {
        json_null(json);
        return;
    }
    if (write_plain(json, text))
        return;
    json_raw(json, "\"", 1);
    while (*text) {
        size_t plain = 0;
        while (!needs_escape((unsigned char)text[plain]))
            plain++;
        buffer_append(json->out, text, plain);
        text += plain;
        if (*text)
            append_escape(json->out, *text++);
    }
    buffer_append_char(json->out, '"');
}

void json_escaped_key(struct json_writer *json, const char *key)
{
    json_string(json, key);
    buffer_append_char(json->out, ':');
    json->needs_comma = false;
}

void json_double(struct json_writer *json, double value)
{
    if (!isfinite(value)) {
        json_null(json);
        return;
    }
    json_begin_value(json);
    buffer_printf(json->out, "%.15g", value);
}

void json_tree(struct json_writer *json, const cJSON *tree)
{
    char *text = memory_require(cJSON_PrintUnformatted(tree));
    json_raw(json, text, strlen(text));
    cJSON_free(text);
}
