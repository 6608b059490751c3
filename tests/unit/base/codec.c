#include "common/base/codec.h"

#include "common/base/memory.h"
#include "tests/unit/support/test.h"

#define BYTES(literal)               \
    {                                \
        literal, sizeof(literal) - 1 \
    }

// Stored games are in this form, so it may never change.
TEST(the_encoding_is_leb128_and_zigzag)
{
    struct buffer out = {0};
    encode_uint(&out, 127);
    encode_uint(&out, 300);
    encode_int(&out, -1);
    encode_int(&out, 1);
    encode_int(&out, -65);
    ck_assert_uint_eq(out.size, 7);
    ck_assert_mem_eq(out.data, "\x7F\xAC\x02\x01\x02\x81\x01", 7);
    buffer_free(&out);
}

TEST(values_round_trip_on_both_sides_of_every_bit)
{
    for (unsigned i = 0; i < 128; i++) {
        uint64_t value = (UINT64_MAX >> (i / 2)) + i % 2;
        struct buffer out = {0};
        encode_uint(&out, value);
        encode_int(&out, (int64_t)value);
        encode_int(&out, (int64_t)~value);
        struct decoder in = {.rest = buffer_bytes(&out)};
        ck_assert_uint_eq(decode_uint(&in, value), value);
        ck_assert_int_eq(decode_int(&in, INT64_MIN, INT64_MAX), (int64_t)value);
        ck_assert_int_eq(decode_int(&in, INT64_MIN, INT64_MAX), (int64_t)~value);
        ck_assert(decode_finished(&in));
        buffer_free(&out);
    }
}

static const struct {
    struct bytes encoded;
    uint64_t max;
} refusals[] = {
    {BYTES(""), UINT64_MAX},
    {BYTES("\x81"), UINT64_MAX},                                         // cut short
    {BYTES("\x81\x00"), UINT64_MAX},                                     // padded
    {BYTES("\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x02"), UINT64_MAX},     // 65 bits
    {BYTES("\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\x01"), UINT64_MAX}, // 11 bytes
    {BYTES("\x06"), 5},
    {BYTES("\xAC\x02"), 299},
};

TEST_EACH(a_bad_integer_fails_and_reads_as_zero, COUNT_OF(refusals))
{
    struct decoder in = {.rest = refusals[row].encoded};
    ck_assert_uint_eq(decode_uint(&in, refusals[row].max), 0);
    ck_assert(in.failed);
}

TEST_EACH(a_signed_value_out_of_range_reads_as_the_lowest, 2)
{
    struct buffer out = {0};
    encode_int(&out, row ? 4 : -3);
    struct decoder in = {.rest = buffer_bytes(&out)};
    ck_assert_int_eq(decode_int(&in, -2, 3), -2);
    ck_assert(in.failed);
    buffer_free(&out);
}

TEST(failure_sticks)
{
    struct decoder in = {.rest = BYTES("\x09\x01\x02xy")};
    char pair[2] = {'a', 'b'};
    decode_uint(&in, 8);
    ck_assert_uint_eq(decode_uint(&in, 8), 0);
    ck_assert_int_eq(decode_int(&in, -5, 5), -5);
    decode_bytes(&in, pair, sizeof pair);
    ck_assert_mem_eq(pair, "\0\0", 2);
    ck_assert(!decode_finished(&in));
}

TEST(bytes_must_be_neither_left_over_nor_missing)
{
    struct decoder in = {.rest = BYTES("xyz")};
    char pair[2];
    decode_bytes(&in, pair, sizeof pair);
    ck_assert_mem_eq(pair, "xy", 2);
    ck_assert(!in.failed && !decode_finished(&in));
    decode_bytes(&in, pair, sizeof pair);
    ck_assert(in.failed);
}

struct record {
    int debt;
    bool is_open;
    uint8_t cards[3];
};

static void code_record(struct codec *codec, struct record *record)
{
    code_format(codec, 2);
    CODE_INT(codec, record->debt, -9, 9);
    CODE_UINT(codec, record->is_open, 1);
    code_small_numbers(codec, record->cards, 3, UINT8_MAX);
}

// It is const, so that a write while encoding would crash.
static const struct record record = {-2, true, {127, 128, 255}};

TEST(one_function_encodes_and_decodes_on_both_sides_of_128)
{
    struct buffer out = {0};
    code_record(&(struct codec){.out = &out}, (struct record *)&record);
    ck_assert_uint_eq(out.size, 8);
    ck_assert_mem_eq(out.data, "\x02\x03\x01\x7F\x80\x01\xFF\x01", 8);
    struct codec codec = {.in.rest = buffer_bytes(&out)};
    struct record read = {0};
    code_record(&codec, &read);
    ck_assert(decode_finished(&codec.in));
    ck_assert_mem_eq(&read, &record, sizeof read);
    buffer_free(&out);
}

TEST_EACH(a_format_is_known_from_1_to_the_newest, 4)
{
    struct codec codec = {.in.rest = {&(char){(char)row}, 1}};
    bool is_known = row == 1 || row == 2;
    ck_assert_int_eq(code_format(&codec, 2), is_known ? row : 0);
    ck_assert(codec.has_unknown_format != is_known && codec.in.failed != is_known);
}
