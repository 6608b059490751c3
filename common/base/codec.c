#include "common/base/codec.h"

uint64_t decode_any_uint(struct decoder *in, uint64_t max)
{
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && in->rest.size > 0 && !in->failed; shift += 7) {
        uint64_t byte = (unsigned char)*in->rest.data++;
        in->rest.size--;
        bool overflows = shift == 63 && byte > 1;
        bool padded = shift > 0 && byte == 0;
        value |= (byte & 0x7F) << shift;
        if (overflows || padded || value > max)
            break;
        if (byte < 0x80)
            return value;
    }
    in->failed = true;
    return 0;
}

void decode_bytes(struct decoder *in, void *target, size_t size)
{
    in->failed |= in->rest.size < size;
    if (size == 0)
        return;
    if (in->failed) {
        memset(target, 0, size);
        return;
    }
    memcpy(target, in->rest.data, size);
    in->rest.data += size;
    in->rest.size -= size;
}

void code_bytes(struct codec *codec, void *bytes, size_t size)
{
    if (is_decoding(codec))
        decode_bytes(&codec->in, bytes, size);
    else
        buffer_append(codec->out, bytes, size);
}

void code_small_numbers(struct codec *codec, uint8_t *numbers, size_t count, unsigned max)
{
    // Below 128, a number is its own byte.
    if (!is_decoding(codec) && max < 0x80) {
        buffer_append(codec->out, numbers, count);
        return;
    }
    for (size_t i = 0; i < count; i++)
        CODE_UINT(codec, numbers[i], max);
}

unsigned code_format(struct codec *codec, unsigned newest)
{
    unsigned format = newest;
    CODE_UINT(codec, format, newest);
    if (format == 0)
        codec->in.failed = codec->has_unknown_format = true;
    return format;
}
