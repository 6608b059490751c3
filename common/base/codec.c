#include "common/base/codec.h"

uint64_t decode_uint(struct decoder *in, uint64_t max)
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

int64_t decode_int(struct decoder *in, int64_t min, int64_t max)
{
    uint64_t zigzag = decode_uint(in, UINT64_MAX);
    int64_t value = (int64_t)(zigzag & 1 ? ~(zigzag >> 1) : zigzag >> 1);
    in->failed |= value < min || value > max;
    return in->failed ? min : value;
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
