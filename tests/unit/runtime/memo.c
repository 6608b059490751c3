#include "server/runtime/memo.h"

#include "tests/unit/support/test.h"

TEST(the_least_used_text_gives_way)
{
    struct memo memo;
    memo_init(&memo, 2);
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
    memo_init(&memo, 1);
    ck_assert_ptr_null(memo_get_if_repeated(&memo, "a"));
    buffer_append_text(memo_get_if_repeated(&memo, "a"), "kept");
    ck_assert_str_eq(buffer_text(memo_get_if_repeated(&memo, "a")), "kept");
    ck_assert_ptr_null(memo_get_if_repeated(&memo, "b"));
    ck_assert_ptr_null(memo_get_if_repeated(&memo, "a"));
    memo_free(&memo);
}
