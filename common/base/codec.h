// The compact, portable encoding of stored values: LEB128 integers, zigzagged if signed.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/base/buffer.h"

static inline void encode_uint(struct buffer *out, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        buffer_append_char(out, (char)(value | 0x80));
    buffer_append_char(out, (char)value);
}

static inline void encode_int(struct buffer *out, int64_t value)
{
    encode_uint(out, value < 0 ? ~((uint64_t)value << 1) : (uint64_t)value << 1);
}

// Failure sticks, and a failed read gives the lowest value allowed. So a decoder may read on, use
// what it read as an index, and ask decode_finished once at the end.
struct decoder {
    struct bytes rest;
    bool failed;
};

uint64_t decode_uint(struct decoder *in, uint64_t max);
int64_t decode_int(struct decoder *in, int64_t min, int64_t max);
// The reverse of buffer_append.
void decode_bytes(struct decoder *in, void *target, size_t size);

// Whether all was read, and all was in range.
static inline bool decode_finished(const struct decoder *in)
{
    return !in->failed && in->rest.size == 0;
}
