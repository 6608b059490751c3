#include "server/runtime/memo.h"

#include "tests/unit/support/test.h"

TEST(the_least_used_text_gives_way)
{
    struct memo memo;
    memo_init(&memo, 2, 1000000);
    buffer_append_text(memo_get(&memo, "a"), "first");
    buffer_append_text(memo_get(&memo, "b"), "second");
    memo_get(&memo, "a");
    ck_assert_uint_eq(memo_get(&memo, "c")->size, 0);
    ck_assert_str_eq(buffer_text(memo_get(&memo, "a")), "first");
    ck_assert_uint_eq(memo_get(&memo, "b")->size, 0);
    memo_free(&memo);
}

TEST(a_text_may_be_kept_only_from_the_second_asking)
{
    struct memo memo;
    memo_init(&memo, 1, 1000000);
    ck_assert_ptr_null(memo_get_if_repeated(&memo, "a"));
    buffer_append_text(memo_get_if_repeated(&memo, "a"), "kept");
    ck_assert_str_eq(buffer_text(memo_get_if_repeated(&memo, "a")), "kept");
    ck_assert_ptr_null(memo_get_if_repeated(&memo, "b"));
    ck_assert_ptr_null(memo_get_if_repeated(&memo, "a"));
    memo_free(&memo);
}

TEST(large_texts_give_way_before_the_count_is_reached)
{
    static const char text[4096];
    struct memo memo;
    memo_init(&memo, 100, 3 * sizeof text - 1);
    buffer_append(memo_get(&memo, "a"), text, sizeof text);
    buffer_append(memo_get(&memo, "b"), text, sizeof text);
    buffer_append(memo_get(&memo, "c"), text, sizeof text);
    ck_assert_uint_eq(memo_get(&memo, "c")->size, sizeof text);
    ck_assert_uint_eq(memo_get(&memo, "a")->size, 0);
    memo_free(&memo);
    ck_assert_uint_eq(memo.bytes, 0);
}
