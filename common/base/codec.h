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

uint64_t decode_any_uint(struct decoder *in, uint64_t max);

// Most numbers have one byte.
static inline uint64_t decode_uint(struct decoder *in, uint64_t max)
{
    uint64_t byte = in->rest.size > 0 && !in->failed ? (unsigned char)*in->rest.data : 0x80;
    if (byte >= 0x80 || byte > max)
        return decode_any_uint(in, max);
    in->rest = (struct bytes){in->rest.data + 1, in->rest.size - 1};
    return byte;
}

static inline int64_t decode_int(struct decoder *in, int64_t min, int64_t max)
{
    uint64_t zigzag = decode_uint(in, UINT64_MAX);
    int64_t value = (int64_t)(zigzag & 1 ? ~(zigzag >> 1) : zigzag >> 1);
    in->failed |= value < min || value > max;
    return in->failed ? min : value;
}

// The reverse of buffer_append.
void decode_bytes(struct decoder *in, void *target, size_t size);

// Whether all was read, and all was in range.
static inline bool decode_finished(const struct decoder *in)
{
    return !in->failed && in->rest.size == 0;
}

// Lets one function be both the encoder and the decoder of a value, so that they cannot disagree.
// Encoding only reads the value, which other threads may be reading too.
struct codec {
    struct buffer *out; // NULL when decoding
    struct decoder in;
    bool has_unknown_format;
};

static inline bool is_decoding(const struct codec *codec)
{
    return !codec->out;
}

// `place` is an integer, an enum or a bool. Its range is checked when decoding.
#define CODE_UINT(codec, place, max)                                                       \
    (is_decoding(codec)                                                                    \
         ? (void)((place) = (__typeof__(place))decode_uint(&(codec)->in, (uint64_t)(max))) \
         : encode_uint((codec)->out, (uint64_t)(place)))
#define CODE_INT(codec, place, min, max)                                                          \
    (is_decoding(codec) ? (void)((place) = (__typeof__(place))decode_int(&(codec)->in, min, max)) \
                        : encode_int((codec)->out, (int64_t)(place)))

void code_bytes(struct codec *codec, void *bytes, size_t size);
// As CODE_UINT for each.
void code_small_numbers(struct codec *codec, uint8_t *numbers, size_t count, unsigned max);
// Comes first. Encodes `newest`; decodes any from 1 to that, and gives it.
unsigned code_format(struct codec *codec, unsigned newest);
