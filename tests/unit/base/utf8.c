#include "common/base/utf8.h"

#include "common/base/memory.h"
#include "tests/unit/support/test.h"

static const struct {
    const char *text;
    size_t size;
} characters[] = {
    {"a", 1},
    {"é", 2},
    {"€", 3},
    {"🎲", 4},
    {"\x80", 0},             // a continuation alone
    {"\xC0\xAF", 0},         // overlong
    {"\xE2\x82", 0},         // cut short
    {"\xED\xA0\x80", 0},     // a surrogate
    {"\xF4\x90\x80\x80", 0}, // past U+10FFFF
};

TEST_EACH(only_a_well_formed_character_has_a_size, COUNT_OF(characters))
{
    const char *text = characters[row].text;
    ck_assert_uint_eq(utf8_character_size(text, strlen(text)), characters[row].size);
}

TEST(mending_replaces_only_the_bad_bytes)
{
    char text[] = "é\xFF€\xE2\x82";
    utf8_mend(text);
    ck_assert_str_eq(text, "é?€??");
}

TEST(length_counts_characters)
{
    ck_assert_uint_eq(utf8_length("aé€🎲"), 4);
}

TEST(sound_text_ends_at_a_nul_or_a_bad_byte)
{
    char text[] = "é\0€\xE2\x82";
    ck_assert_uint_eq(utf8_sound_size(text, sizeof text - 1), 2);
    ck_assert_uint_eq(utf8_sound_size(text + 3, sizeof text - 4), 3);
    utf8_mend_bytes(text, sizeof text - 1);
    ck_assert_str_eq(text, "é?€\77\77");
}
