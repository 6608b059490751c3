#include "common/base/random.h"

#include "tests/unit/support/test.h"

// RFC 8439, appendix A.1, vectors 1 and 2: the first word of blocks 0 and 1 under a zero key.
TEST(the_stream_is_chacha20)
{
    struct rng rng = {0};
    ck_assert_uint_eq(rng_below(&rng, UINT32_MAX), 0xADE0B876);
    ck_assert_uint_eq(rng_below(&rng, UINT32_MAX), 0xBEE7079F);
    ck_assert_uint_eq(rng.block, 2);
}

// Stored games replay by these. They were worked out apart from this code, with Python's BLAKE2b
// and OpenSSL's ChaCha20.
TEST(shuffles_never_change)
{
    static const int expected[2][20] = {
        {10, 8, 18, 14, 6, 2, 16, 4, 9, 12, 1, 15, 19, 17, 3, 0, 13, 5, 7, 11},
        {7, 14, 6, 17, 5, 2, 11, 16, 18, 4, 0, 9, 13, 8, 3, 19, 15, 1, 12, 10},
    };
    struct rng rng = {.key = seed_from_text("turnkeep")};
    for (int shuffle = 0; shuffle < 2; shuffle++) {
        int cards[20];
        for (int i = 0; i < 20; i++)
            cards[i] = i;
        rng_shuffle(&rng, cards, 20, sizeof cards[0]);
        ck_assert_mem_eq(cards, expected[shuffle], sizeof cards);
    }
}

TEST(nothing_to_shuffle_uses_no_randomness)
{
    struct rng rng = {0};
    char card = 'a';
    rng_shuffle(&rng, NULL, 0, 1);
    rng_shuffle(&rng, &card, 1, 1);
    ck_assert_uint_eq(rng.block, 0);
}

TEST(a_decoded_generator_goes_on_where_it_was)
{
    struct rng rng = {.key = seed_from_text("saved"), .block = UINT64_C(1) << 40};
    struct buffer out = {0};
    code_rng(&(struct codec){.out = &out}, &rng);
    struct codec codec = {.in.rest = buffer_bytes(&out)};
    struct rng loaded;
    code_rng(&codec, &loaded);
    ck_assert(decode_finished(&codec.in));
    ck_assert_uint_eq(rng_below(&loaded, UINT32_MAX), rng_below(&rng, UINT32_MAX));
    buffer_free(&out);
}

static double chi_square(const int *counts, int cells, int expected)
{
    double sum = 0;
    for (int i = 0; i < cells; i++)
        sum += (double)(counts[i] - expected) * (counts[i] - expected) / expected;
    return sum;
}

// The limits below are what a fair generator exceeds for one seed in a thousand.
TEST(every_order_is_as_likely)
{
    struct rng rng = {.key = seed_from_text("fair")};
    int counts[24] = {0};
    for (int i = 0; i < 24 * 1000; i++) {
        uint8_t cards[] = {0, 1, 2, 3};
        rng_shuffle(&rng, cards, 4, 1);
        counts[cards[0] * 6 + (cards[1] - (cards[1] > cards[0])) * 2 + (cards[2] > cards[3])]++;
    }
    ck_assert_double_lt(chi_square(counts, 24, 1000), 49.7);
}

// A plain remainder would give the lowest third of this range half of the time.
TEST(a_large_bound_is_not_biased)
{
    struct rng rng = {.key = seed_from_text("fair")};
    int thirds[3] = {0};
    for (int i = 0; i < 3 * 1000; i++)
        thirds[rng_below(&rng, 3U << 30) >> 30]++;
    ck_assert_double_lt(chi_square(thirds, 3, 1000), 13.8);
}

TEST(the_quick_generator_is_even)
{
    struct quick_rng rng = {0};
    int counts[7] = {0};
    for (int i = 0; i < 7 * 1000; i++)
        counts[quick_below(&rng, 7)]++;
    ck_assert_double_lt(chi_square(counts, 7, 1000), 22.5);
}
