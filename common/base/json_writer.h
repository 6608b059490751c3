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
    bool failed; // whoever was writing gave up, so the text is not to be used
};

// Escapes the text, which must be valid UTF-8. NULL is written as null.
void json_string(struct json_writer *json, const char *text);
void json_double(struct json_writer *json, double value);
void json_tree(struct json_writer *json, const struct cJSON *tree);

// A key that may need escaping.
void json_escaped_key(struct json_writer *json, const char *key);

// Room for a piece of up to `most` bytes, after its comma. Each piece asks for room once, and is
// written through a local pointer, since a store to the buffer makes the compiler reload `json`.
static inline char *json_begin_piece(struct json_writer *json, size_t most)
{
    char *at = buffer_reserve(json->out, most + 1);
    bool needs_comma = json->needs_comma;
    *at = ',';
    return at + needs_comma;
}

static inline void json_end_piece(struct json_writer *json, const char *end, bool needs_comma)
{
    buffer_extend_to(json->out, end);
    json->needs_comma = needs_comma;
}

// A piece that starts with a key that needs no escaping, and has room for `most` bytes more.
static inline char *json_begin_field(struct json_writer *json, const char *key, size_t most)
{
    size_t length = strlen(key);
    char *at = put_bytes(json_begin_piece(json, length + 3 + most), "\"", 1);
    return put_bytes(put_bytes(at, key, length), "\":", 2);
}

static inline void json_begin_value(struct json_writer *json)
{
    json_end_piece(json, json_begin_piece(json, 0), true);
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
    json_end_piece(json, json_begin_field(json, key, 0), false);
}

static inline void json_open(struct json_writer *json, char bracket)
{
    json_end_piece(json, put_bytes(json_begin_piece(json, 1), &bracket, 1), false);
}

static inline void json_close(struct json_writer *json, char bracket)
{
    json_end_piece(json, put_bytes(buffer_reserve(json->out, 1), &bracket, 1), true);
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
    json_end_piece(json, put_int(json_begin_piece(json, INT_TEXT_MAX), value), true);
}

// A key, and the JSON that follows it.
static inline void json_field_text(struct json_writer *json, const char *key, const char *text,
                                   bool needs_comma)
{
    char *at = json_begin_field(json, key, strlen(text));
    json_end_piece(json, put_bytes(at, text, strlen(text)), needs_comma);
}

static inline void json_field_string(struct json_writer *json, const char *key, const char *text)
{
    json_key(json, key);
    json_string(json, text);
}

static inline void json_field_int(struct json_writer *json, const char *key, long long value)
{
    char *at = json_begin_field(json, key, INT_TEXT_MAX);
    json_end_piece(json, put_int(at, value), true);
}

static inline void json_field_null(struct json_writer *json, const char *key)
{
    json_field_text(json, key, "null", true);
}

// A seat, count or version, with null standing for a negative one.
static inline void json_field_index(struct json_writer *json, const char *key, long long value)
{
    if (value < 0)
        json_field_null(json, key);
    else
        json_field_int(json, key, value);
}

static inline void json_field_bool(struct json_writer *json, const char *key, bool value)
{
    if (value)
        json_field_text(json, key, "true", true);
    else
        json_field_text(json, key, "false", true);
}

static inline void json_field_object(struct json_writer *json, const char *key)
{
    json_field_text(json, key, "{", false);
}

static inline void json_field_array(struct json_writer *json, const char *key)
{
    json_field_text(json, key, "[", false);
}
