#include "common/base/buffer.h"

#include <stdarg.h>
#include <stdio.h>

#include "common/base/memory.h"

enum {
    FIRST_CAPACITY = 256
};

void buffer_grow(struct buffer *buffer, size_t extra)
{
    size_t capacity = buffer->capacity ? buffer->capacity * 2 : FIRST_CAPACITY;
    if (capacity < buffer->size + extra)
        capacity = buffer->size + extra;
    buffer->data = memory_resize(buffer->data, capacity);
    buffer->capacity = capacity;
}

void buffer_free(struct buffer *buffer)
{
    free(buffer->data);
    *buffer = (struct buffer){0};
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    va_start(arguments, format);
    vsnprintf(buffer_reserve(buffer, size + 1), size + 1, format, arguments);
    va_end(arguments);
    buffer->size += size;
}

void buffer_append_int(struct buffer *buffer, long long value)
{
    if (value >= 0 && value <= 9) {
        buffer_append_char(buffer, (char)('0' + value));
        return;
    }
    char digits[20];
    size_t start = sizeof digits;
    unsigned long long rest = value < 0 ? 0 - (unsigned long long)value : (unsigned long long)value;
    for (; rest > 0; rest /= 10)
        digits[--start] = (char)('0' + rest % 10);
    if (value < 0)
        digits[--start] = '-';
    buffer_append(buffer, digits + start, sizeof digits - start);
}
