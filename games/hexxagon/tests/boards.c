#include "games/hexxagon/rules/boards.h"

#include <stdio.h>

#include "common/base/memory.h"
#include "common/board/tiling.h"
#include "games/hexxagon/rules/engine/engine.h"
#include "games/hexxagon/rules/maps.h"
#include "games/hexxagon/tests/table.h"

// What the editor would list, a line each. Frees the board.
static const char *problems_of(struct board *board)
{
    struct problems problems = {0};
    hexx_map_spec.check(&(struct map_document){.board = board}, &problems);
    table.text.size = 0;
    for (const struct problem *it = problems.items; it && it < problems.items + problems.count;
         it++)
        buffer_printf(&table.text, "%s at %s: %s\n",
                      it->severity == SEVERITY_ERROR ? "error" : "warning",
                      it->site.id ? it->site.id : "no cell", it->message);
    problems_free(&problems);
    board_free(board);
    return buffer_text(&table.text);
}

static const struct {
    const char *name;
    int cells;
    int pieces_of_two;
} built_in[] = {
    {"classic", 58, 3}, {"arrows", 66, 2}, {"rosette", 72, 3}, {"cairo", 64, 2}, {"ataxx", 49, 2},
};

TEST_EACH(a_built_in_board_is_sound_and_gives_each_seat_the_same_pieces, COUNT_OF(built_in))
{
    char options[64];
    snprintf(options, sizeof options, "{'map':'%s'}", built_in[row].name);
    ck_assert_str_eq(problems_of(hexx_board_named(built_in[row].name, NULL)), "");
    for (int seats = 2; seats <= 3; seats++) {
        start(seats, options);
        const struct layout *layout = &((const struct hexx_setup *)table.rules.setup)->layout;
        ck_assert_int_eq(layout->cell_count, built_in[row].cells);
        ck_assert_int_eq(layout->words, built_in[row].cells <= 64 ? 1 : 2);
        for (int seat = 0; seat < seats; seat++)
            ck_assert_int_eq(state_count(&table.state, seat),
                             seats == 2 ? built_in[row].pieces_of_two : 2);
    }
}

TEST(the_arrows_are_six_islands_and_each_seat_has_one_to_itself)
{
    start(3, "{'map':'arrows'}");
    const struct layout *layout = &((const struct hexx_setup *)table.rules.setup)->layout;
    ck_assert_int_eq(layout->island_count, 6);
    for (int seat = 0; seat < 3; seat++) {
        struct state spread = table.state;
        hexx_layout_spread(layout, spread.pieces[seat], false);
        ck_assert_int_eq(state_count(&spread, seat), 11);
        for (int word = 0; word < WORDS_MAX; word++)
            ck_assert(!(spread.pieces[seat][word] & spread.pieces[(seat + 1) % 3][word]));
    }
}

TEST(a_map_is_told_what_keeps_it_from_being_played)
{
    ck_assert_str_eq(problems_of(row_of("0.-.1")), "");
    ck_assert_str_eq(problems_of(row_of("0...2")),
                     "error at no cell: With two players, player 2 needs a piece.\n"
                     "error at no cell: With three players, player 2 needs a piece.\n");
    assert_contains(problems_of(row_of("01--.")), "With two players, nobody has a first move.");
    assert_contains(problems_of(row_of("0.1--..")),
                    "warning at 5,0: With two players, no piece can ever reach this cell (2 in");
    struct board *board = row_of("0.-1");
    hexx_add_piece(&board->cells[2], ELEMENT_PIECE, 0);
    ck_assert_str_eq(problems_of(board), "error at 2,0: A piece cannot start in a hole.\n");
}

TEST(two_seats_leave_out_the_third_and_three_need_its_piece)
{
    start_on(row_of("0.1.2"), 2);
    ck_assert_int_eq(state_count(&table.state, 2), 0);
    ck_assert(!try_start_on(row_of("0...1"), 3));
    ck_assert_str_eq(table.error.detail, "This board has no piece for player 3 of 3.");
}

TEST(a_board_may_not_be_too_large_nor_have_too_many_jumps)
{
    char cells[CELLS_MAX + 2] = {0};
    memset(cells, '.', CELLS_MAX + 1);
    assert_contains(problems_of(row_of(cells)), "at most 1024 cells, not 1025");
    cells[200] = '\0';
    struct board *board = row_of(cells);
    for (int cell = 3; cell < 150; cell += 4)
        board_join_cells(board, 0, cell);
    assert_contains(problems_of(board), "error at 0,0: At most 64 cells may be a jump away");
}

TEST(every_tiling_can_be_played_by_every_level)
{
    struct quick_rng rng = {1};
    for (const char *const *name = tiling_names; *name; name++) {
        struct tiling *tiling = tiling_named(*name);
        struct board *board = tiling_cut_radius(tiling, 5, CELLS_MAX, NULL);
        free(tiling);
        for (int seat = 0; seat < 3; seat++)
            hexx_add_piece(&board->cells[seat * (board->cell_count - 1) / 2], ELEMENT_PIECE, seat);
        start_on(board, 3);
        int moves = 0;
        for (; moves < 12 && !*result_now(); moves++)
            play_bot((enum bot_level)(moves % BOT_LEVEL_COUNT), 200, &rng);
        ck_assert_int_ge(moves, BOT_LEVEL_COUNT);
    }
}
