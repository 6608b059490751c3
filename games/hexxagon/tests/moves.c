#include "common/base/memory.h"
#include "games/hexxagon/tests/table.h"

TEST(a_clone_adds_a_piece_and_turns_only_its_own_neighbours)
{
    start_fen("7/7/2ooo2/2x1oo1/7/7/7 x 7 1");
    clone_to("d4");
    ck_assert_str_eq(fen_now(), "7/7/2xxx2/2xxxo1/7/7/7 o 0 1");
    ck_assert_str_eq(events_now(), "[{'type':'cloned','seat':0,'to':'d4'},"
                                   "{'type':'flipped','seat':0,'cells':['c5','d5','e5','e4']},"
                                   "{'type':'scored','scores':[6,1]}]");
}

TEST(a_jump_leaves_its_cell_and_crosses_holes_and_pieces)
{
    start_fen("7/7/7/7/7/--5/x-1o1xo x 7 1");
    jump("a1", "c1");
    ck_assert_str_eq(fen_now(), "7/7/7/7/7/--5/1-xx1xo o 8 1");
    jump("g1", "e1");
    ck_assert_str_eq(fen_now(), "7/7/7/7/7/--5/1-xooo1 x 9 2");
}

static const struct {
    const char *action;
    const char *code;
} refusals[] = {
    {"{'action':'clone','to':'c5'}", "outOfReach"},
    {"{'action':'clone','to':'f7'}", "outOfReach"},
    {"{'action':'clone','to':'a7'}", "cellTaken"},
    {"{'action':'clone','to':'b7'}", "cellIsHole"},
    {"{'action':'clone','to':'h8'}", "invalidField"},
    {"{'action':'clone','to':3}", "invalidField"},
    {"{'action':'clone'}", "missingField"},
    {"{'action':'clone','from':'a7','to':'a6'}", "unknownField"},
    {"{'action':'jump','from':'a7','to':'a6'}", "outOfReach"},
    {"{'action':'jump','from':'a7','to':'a4'}", "outOfReach"},
    {"{'action':'jump','from':'a6','to':'a6'}", "outOfReach"},
    {"{'action':'jump','from':'g7','to':'e7'}", "notYourPiece"},
    {"{'action':'jump','from':'d4','to':'d2'}", "notYourPiece"},
    {"{'action':'jump','from':'a7','to':'c7'}", "cellTaken"},
    {"{'action':'pass'}", "mustMove"},
    {"{'action':'fly'}", "invalidField"},
};

TEST(a_refusal_names_its_cause)
{
    start_fen("x-o3o/7/7/7/7/7/7 x 0 1");
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        const char *code = attempt(refusals[i].action);
        ck_assert_msg(strcmp(code, refusals[i].code) == 0, "%s gave %s", refusals[i].action, code);
    }
    ck_assert_str_eq(fen_now(), "x-o3o/7/7/7/7/7/7 x 0 1");
}

TEST(a_pass_counts_on_the_move_clock)
{
    start_fen("7/7/7/7/4ooo/4ooo/4oox x 5 1");
    pass();
    ck_assert_str_eq(fen_now(), "7/7/7/7/4ooo/4ooo/4oox o 6 1");
}

TEST(one_move_turns_both_rivals_and_a_seat_with_no_pieces_is_skipped)
{
    start_on(row_of("01.2...2"), 3);
    jump("0,0", "2,0");
    assert_contains(events_now(), "'cells':['1,0','3,0']},{'type':'knockedOut','seat':1}");
    ck_assert_int_eq(table.state.turn, 2);
    clone_to("6,0");
    clone_to("0,0");
    ck_assert_int_eq(table.state.turn, 2);
    ck_assert_int_eq(table.state.move_number, 2);
}

TEST(a_seat_that_resigns_loses_its_pieces_and_the_rest_play_on)
{
    start_on(row_of("0...11...2"), 3);
    jump("0,0", "2,0");
    resign(1);
    ck_assert_str_eq(events_now(), "[{'type':'withdrew','seat':1,'count':2},"
                                   "{'type':'scored','scores':[1,0,1]}]");
    ck_assert_int_eq(table.state.turn, 2);
    ck_assert_int_eq(table.state.move_clock, 1);
    resign(0);
    ck_assert_str_eq(result_now(), "lastStanding: 2 with 0 0 1");
}
