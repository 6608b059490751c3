#include "games/hexxagon/rules/notation.h"

#include "common/base/memory.h"
#include "games/hexxagon/tests/table.h"

TEST(a_fen_is_written_as_it_was_read)
{
    static const char *const fens[] = {
        "x5o/7/2-1-2/7/2-1-2/7/o5x o 12 34", "-x-o-1-/7/7/7/7/xoxoxox/3---- x 100 1000000",
        "-------/-------/-------/-------/-------/-------/------- x 0 1"};
    for (size_t i = 0; i < COUNT_OF(fens); i++) {
        start_fen(fens[i]);
        ck_assert_str_eq(fen_now(), fens[i]);
    }
}

TEST(the_counters_and_the_fen_itself_may_be_left_out)
{
    start_fen(" x5o/7/7/7/7/7/o5x  o ");
    ck_assert_str_eq(fen_now(), "x5o/7/7/7/7/7/o5x o 0 1");
    start_fen("");
    ck_assert_str_eq(fen_now(), "x5o/7/7/7/7/7/o5x x 0 1");
}

TEST(a_bad_fen_is_told_what_is_wrong)
{
    static const char *const cases[][2] = {
        {"x5o/7/7/7/7/7 x", "needs 7 ranks"},
        {"7/7/7/7/7/7/7/7 x", "needs 7 ranks"},
        {"7/7/7/7/7/7/", "Rank 1 of \"fen\" has 0 cells"},
        {"7/6/7/7/7/7/7 x", "Rank 6 of \"fen\" has 6 cells"},
        {"7/7/7/7/7/7/7xxx x", "Rank 1 of \"fen\" has 10 cells"},
        {"7/7/k6/7/7/7/7 x", "Rank 5 of \"fen\" may hold only"},
        {"7/7/7/7/7/7/7", "side to move"},
        {"7/7/7/7/7/7/7 xo", "side to move"},
        {"7/7/7/7/7/7/7 x 101 1", "move clock"},
        {"7/7/7/7/7/7/7 x -1 1", "move clock"},
        {"7/7/7/7/7/7/7 x 0 99999999999999999999", "move number"},
        {"7/7/7/7/7/7/7 x 0 1 more", "must end"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct fen fen;
        ck_assert_msg(!hexx_fen_read(cases[i][0], &fen, &table.error), "%s", cases[i][0]);
        assert_contains(table.error.detail, cases[i][1]);
    }
}

TEST(a_fen_needs_the_ataxx_board_and_two_seats)
{
    ck_assert(!try_start(2, "{'fen':'x5o/7/7/7/7/7/o5x x'}"));
    assert_contains(table.error.detail, "only for the Ataxx squares");
    ck_assert(!try_start(3, "{'map':'ataxx','fen':'x5o/7/7/7/7/7/o5x x'}"));
    ck_assert_str_eq(table.error.code, "wrongSeatCount");
}

TEST(a_move_is_read_and_written)
{
    static const char *const cases[][2] = {{"b6", "b6"},     {"a7b6", "b6"}, {"a7c5", "a7c5"},
                                           {"0000", "0000"}, {"h1", NULL},   {"a7c", NULL},
                                           {"", NULL}};
    start_fen("");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct move move;
        bool read = hexx_move_read(table.rules.setup, cases[i][0], &move, NULL);
        ck_assert_int_eq(read, cases[i][1] != NULL);
        if (!read)
            continue;
        table.text.size = 0;
        hexx_move_write(table.rules.setup, move, &table.text);
        ck_assert_str_eq(buffer_text(&table.text), cases[i][1]);
    }
}
