#include "games/hexxagon/tests/table.h"

#define HOLES "-------/-------/-------/-------/-------/"

TEST(the_last_seat_with_pieces_wins)
{
    start_fen("x1o4/7/7/7/7/7/7 x 0 1");
    clone_to("b7");
    ck_assert_str_eq(result_now(), "lastStanding: 0 with 3 0");
    ck_assert_str_eq(attempt("{'action':'clone','to':'a6'}"), "notYourTurn");
}

TEST(when_nobody_can_move_the_most_pieces_win_though_cells_are_empty)
{
    start_fen("7/" HOLES "1xxoooo x 0 1");
    clone_to("a1");
    ck_assert_str_eq(result_now(), "noMoves: 1 with 3 4");
}

TEST(a_tie_shares_the_win_among_those_who_tie)
{
    start_on(row_of(".01122"), 3);
    clone_to("0,0");
    ck_assert_str_eq(result_now(), "noMoves: 0 1 2 with 2 2 2");
    start_on(row_of(".0112"), 3);
    clone_to("0,0");
    ck_assert_str_eq(result_now(), "noMoves: 0 1 with 2 2 1");
}

TEST(the_hundredth_move_without_a_clone_draws_whoever_leads)
{
    start_fen("xxx4/7/7/7/7/7/6o x 98 1");
    jump("a7", "a5");
    ck_assert_str_eq(result_now(), "");
    jump("g1", "e1");
    ck_assert_str_eq(result_now(), "moveClock: 0 1 with 3 1");
}

TEST(a_pass_can_be_the_hundredth_move_and_a_clone_cannot)
{
    start_fen("7/7/7/7/4ooo/4ooo/4oox x 99 1");
    pass();
    ck_assert_str_eq(result_now(), "moveClock: 0 1 with 1 8");
    start_fen("7/7/7/7/4ooo/4ooo/4oox o 99 1");
    clone_to("d1");
    ck_assert_str_eq(result_now(), "");
}

TEST(a_normal_end_on_the_hundredth_move_comes_first)
{
    start_fen("x2o3/7/7/7/7/7/7 x 99 1");
    jump("a7", "c7");
    ck_assert_str_eq(result_now(), "lastStanding: 0 with 2 0");
}

TEST(with_fill_a_stuck_seat_ends_the_game_and_the_other_takes_the_empty_cells)
{
    start(2, "{'map':'ataxx','stuck':'fill','fen':'7/" HOLES "xxo1o2 o 0 1'}");
    ck_assert_str_eq(result_now(), "");
    clone_to("d1");
    assert_contains(events_now(), "{'type':'filled','seat':1,'count':9}");
    ck_assert_str_eq(result_now(), "stuck: 1 with 2 12");
}

TEST(with_fill_the_stuck_seat_may_still_win)
{
    start(2, "{'map':'ataxx','stuck':'fill','fen':'xxxxxxx/" HOLES "o6 x 0 1'}");
    ck_assert_str_eq(result_now(), "stuck: 0 1 with 7 7");
    start(2, "{'map':'ataxx','stuck':'fill','fen':'xxxxxxx/" HOLES "o5- x 0 1'}");
    ck_assert_str_eq(result_now(), "stuck: 0 with 7 6");
}

TEST(three_seats_pass_even_with_fill)
{
    start(3, "{'stuck':'fill'}");
    ck_assert(!((const struct hexx_setup *)table.rules.setup)->fills);
}

TEST(a_fen_may_give_a_game_that_is_over)
{
    start_fen("7/7/7/7/7/7/7 x 0 1");
    ck_assert_str_eq(result_now(), "lastStanding: with 0 0");
    start_fen("x5o/7/7/7/7/7/o5x x 100 1");
    ck_assert_str_eq(result_now(), "moveClock: 0 1 with 2 2");
}
