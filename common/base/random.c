#include "common/base/random.h"

#include <sodium.h>

enum {
    BLOCK_SIZE = 64
};

struct stream {
    struct rng *rng;
    uint8_t block[BLOCK_SIZE];
    size_t left;
};

static uint32_t next_word(struct stream *stream)
{
    static const uint8_t zeros[BLOCK_SIZE];
    if (stream->left == 0) {
        crypto_stream_chacha20_xor_ic(stream->block, zeros, BLOCK_SIZE, zeros, stream->rng->block++,
                                      stream->rng->key.bytes);
        stream->left = BLOCK_SIZE;
    }
    const uint8_t *at = stream->block + BLOCK_SIZE - stream->left;
    stream->left -= 4;
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static uint32_t next_below(struct stream *stream, uint32_t bound)
{
    // The lowest 2^32 mod bound words would favour small results.
    uint32_t unfair = (0 - bound) % bound;
    uint32_t word = next_word(stream);
    while (word < unfair)
        word = next_word(stream);
    return word % bound;
}

uint32_t rng_below(struct rng *rng, uint32_t bound)
{
    struct stream stream = {.rng = rng};
    return next_below(&stream, bound);
}

void rng_shuffle(struct rng *rng, void *items, size_t count, size_t item_size)
{
    struct stream stream = {.rng = rng};
    for (size_t left = count; left > 1; left--) {
        uint8_t *last = (uint8_t *)items + (left - 1) * item_size;
        uint8_t *chosen = (uint8_t *)items + next_below(&stream, (uint32_t)left) * item_size;
        for (size_t i = 0; i < item_size; i++) {
            uint8_t held = last[i];
            last[i] = chosen[i];
            chosen[i] = held;
        }
    }
}

void code_rng(struct codec *codec, struct rng *rng)
{
    code_bytes(codec, rng->key.bytes, sizeof rng->key.bytes);
    CODE_UINT(codec, rng->block, UINT64_MAX);
}

struct seed seed_from_text(const char *text)
{
    struct seed seed;
    crypto_generichash(seed.bytes, sizeof seed.bytes, (const uint8_t *)text, strlen(text), NULL, 0);
    return seed;
}

struct seed quick_seed(struct quick_rng *rng)
{
    struct seed seed;
    for (size_t i = 0; i < sizeof seed.bytes; i++)
        seed.bytes[i] = (uint8_t)quick_next(rng);
    return seed;
}

struct quick_rng quick_from_seed(const struct seed *seed)
{
    struct quick_rng rng = {0};
    for (size_t i = 0; i < sizeof rng.state; i++)
        rng.state = rng.state << 8 | seed->bytes[i];
    return rng;
}
