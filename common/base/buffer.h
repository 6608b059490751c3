// Bytes that grow. A zeroed buffer is empty and ready.
#pragma once

#include <stddef.h>
#include <string.h>

enum {
    INT_TEXT_MAX = sizeof "-9223372036854775808" - 1
};

struct buffer {
    char *data;
    size_t size;
    size_t capacity;
};

// Bytes that someone else owns.
struct bytes {
    const char *data;
    size_t size;
};

__attribute__((cold)) void buffer_grow(struct buffer *buffer, size_t extra);
void buffer_free(struct buffer *buffer);
__attribute__((format(printf, 2, 3))) void buffer_printf(struct buffer *buffer, const char *format,
                                                         ...);
void buffer_append_int(struct buffer *buffer, long long value);

// These write into room that is there already, with no terminator, and give the end.
char *put_any_int(char *at, long long value);
// The lowest `digits` digits.
char *put_hex(char *at, unsigned long long value, int digits);

static inline char *put_bytes(char *at, const char *data, size_t size)
{
    return (char *)memcpy(at, data, size) + size;
}

// Needs room for INT_TEXT_MAX. Most numbers in a game have one digit.
static inline char *put_int(char *at, long long value)
{
    if (value < 0 || value > 9)
        return put_any_int(at, value);
    *at = (char)('0' + value);
    return at + 1;
}

// Where the next `extra` bytes may be written. The caller adds to `size` what it wrote.
static inline char *buffer_reserve(struct buffer *buffer, size_t extra)
{
    if (buffer->capacity - buffer->size < extra || (extra == 0 && !buffer->data))
        buffer_grow(buffer, extra);
    return buffer->data + buffer->size;
}

// Takes in what has been written into reserved room, up to `end`.
static inline void buffer_extend_to(struct buffer *buffer, const char *end)
{
    buffer->size = (size_t)(end - buffer->data);
}

static inline void buffer_append(struct buffer *buffer, const void *data, size_t size)
{
    if (size == 0)
        return;
    memcpy(buffer_reserve(buffer, size), data, size);
    buffer->size += size;
}

static inline void buffer_append_text(struct buffer *buffer, const char *text)
{
    buffer_append(buffer, text, strlen(text));
}

static inline void buffer_append_char(struct buffer *buffer, char character)
{
    *buffer_reserve(buffer, 1) = character;
    buffer->size++;
}

// The contents as a C string, valid until the buffer next changes.
static inline char *buffer_text(struct buffer *buffer)
{
    *buffer_reserve(buffer, 1) = '\0';
    return buffer->data;
}

static inline struct bytes buffer_bytes(const struct buffer *buffer)
{
    return (struct bytes){buffer->data, buffer->size};
}
