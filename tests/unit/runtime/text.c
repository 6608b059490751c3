#include "server/runtime/text.h"

#include "common/base/memory.h"
#include "tests/unit/support/test.h"

TEST(a_copy_is_cut_to_fit_and_terminated)
{
    char target[4];
    TEXT_COPY(target, "abcdef");
    ck_assert_str_eq(target, "abc");
    TEXT_COPY(target, target + 1);
    ck_assert_str_eq(target, "bc");
    TEXT_COPY(target, NULL);
    ck_assert_str_eq(target, "");
}

TEST(an_integer_may_be_at_either_end_of_its_range)
{
    int64_t value = 0;
    ck_assert(text_to_int("007", 7, 9, &value));
    ck_assert_int_eq(value, 7);
    ck_assert(text_to_int("9223372036854775807", 0, INT64_MAX, &value));
    ck_assert_int_eq(value, INT64_MAX);
}

TEST(anything_else_is_refused_and_leaves_the_value)
{
    static const char *const texts[] = {"",   "4",  "101", "-5",  "+5",   " 5",
                                        "5 ", "5x", "5.0", "1e1", "0x10", "18446744073709551621"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        int64_t value = 42;
        ck_assert_msg(!text_to_int(texts[i], 5, 100, &value), "\"%s\" was accepted", texts[i]);
        ck_assert_int_eq(value, 42);
    }
}

TEST(trimming_keeps_inner_spaces_and_bytes_above_ascii)
{
    char padded[] = " \t a à\r\n";
    char blank[] = "  ";
    ck_assert_str_eq(text_trim(padded), "a à");
    ck_assert_str_eq(text_trim(blank), "");
}

TEST(a_list_holds_whole_words_only)
{
    const char *list = " https://a.example,https://b.example, \tc,";
    ck_assert(text_lists(list, "https://a.example"));
    ck_assert(text_lists(list, "https://b.example"));
    ck_assert(text_lists(list, "c"));
    ck_assert(!text_lists(list, "https://a.exam"));
    ck_assert(!text_lists(list, "https://a.example.org"));
    ck_assert(!text_lists(list, ""));
    ck_assert(!text_lists("", "c"));
}
