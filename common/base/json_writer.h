// Streams JSON into a buffer, and puts in the commas. Mostly inline, so that the length of a
// literal key is known when compiling: writing views is most of what an action costs.
//
//     struct json_writer json = {.out = &buffer};
#pragma once

#include <stdbool.h>

#include "common/base/buffer.h"

struct cJSON;

struct json_writer {
    struct buffer *out;
    bool needs_comma;
};

// Escapes the text, which must be valid UTF-8. NULL is written as null.
void json_string(struct json_writer *json, const char *text);
void json_double(struct json_writer *json, double value);
void json_tree(struct json_writer *json, const struct cJSON *tree);

// A key that may need escaping.
void json_escaped_key(struct json_writer *json, const char *key);

static inline void json_begin_value(struct json_writer *json)
{
    if (json->needs_comma)
        buffer_append_char(json->out, ',');
    json->needs_comma = true;
}

// A value that is JSON already.
static inline void json_raw(struct json_writer *json, const char *text, size_t size)
{
    json_begin_value(json);
    buffer_append(json->out, text, size);
}

// A key that needs no escaping.
static inline void json_key(struct json_writer *json, const char *key)
{
    size_t length = strlen(key);
    char *start = buffer_reserve(json->out, length + 4);
    char *at = start;
    if (json->needs_comma)
        *at++ = ',';
    *at++ = '"';
    memcpy(at, key, length + 1);
    at += length;
    *at++ = '"';
    *at++ = ':';
    json->out->size += (size_t)(at - start);
    json->needs_comma = false;
}

static inline void json_open(struct json_writer *json, char bracket)
{
    json_raw(json, &bracket, 1);
    json->needs_comma = false;
}

static inline void json_close(struct json_writer *json, char bracket)
{
    buffer_append_char(json->out, bracket);
    json->needs_comma = true;
}

static inline void json_object_begin(struct json_writer *json)
{
    json_open(json, '{');
}

static inline void json_object_end(struct json_writer *json)
{
    json_close(json, '}');
}

static inline void json_array_begin(struct json_writer *json)
{
    json_open(json, '[');
}

static inline void json_array_end(struct json_writer *json)
{
    json_close(json, ']');
}

static inline void json_null(struct json_writer *json)
{
    json_raw(json, "null", 4);
}

static inline void json_bool(struct json_writer *json, bool value)
{
    json_raw(json, value ? "true" : "false", value ? 4 : 5);
}

static inline void json_int(struct json_writer *json, long long value)
{
    json_begin_value(json);
    buffer_append_int(json->out, value);
}

static inline void json_field_string(struct json_writer *json, const char *key, const char *text)
{
    json_key(json, key);
    json_string(json, text);
}

static inline void json_field_int(struct json_writer *json, const char *key, long long value)
{
    json_key(json, key);
    json_int(json, value);
}

// A seat, count or version, with null standing for a negative one.
static inline void json_field_index(struct json_writer *json, const char *key, long long value)
{
    json_key(json, key);
    if (value < 0)
        json_null(json);
    else
        json_int(json, value);
}

static inline void json_field_bool(struct json_writer *json, const char *key, bool value)
{
    json_key(json, key);
    json_bool(json, value);
}

static inline void json_field_null(struct json_writer *json, const char *key)
{
    json_key(json, key);
    json_null(json);
}

static inline void json_field_object(struct json_writer *json, const char *key)
{
    json_key(json, key);
    json_object_begin(json);
}

static inline void json_field_array(struct json_writer *json, const char *key)
{
    json_key(json, key);
    json_array_begin(json);
}
