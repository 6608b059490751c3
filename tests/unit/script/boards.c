// The board, as a script walks it.
#include "common/base/memory.h"
#include "tests/unit/script/play.h"

#define SQUARES "game.board = { tiling = 'square', across = 4, down = 3 } "
#define NAMES                                                                                     \
    "local function names(list) return table.concat(map(list, function(it) return it.name end), " \
    "' ') end "

static const struct {
    const char *top;
    const char *holds;
} facts[] = {
    {SQUARES, "#b.cells == 12 and #b.borders == 31 and #b.nodes == 20"},
    {SQUARES, "b:at(2, 3).name == 'b3' and b:cell('d1').column == 4 and b:cell('d1').row == 1"},
    {SQUARES, "b:cell('a1'):step(1, 2) == b:cell('b3') and not b:cell('a1'):step(-1, 0) and not "
              "b:cell('z9')"},
    {SQUARES, "b:cell('b2'):toward(90).name == 'b1' and not b:cell('a1'):toward(180)"},
    {SQUARES NAMES,
     "names(b:cell('a1').neighbours) == 'a2 b1' and names(b:cell('a1'):ring(2)) == 'a3 b2 c1'"},
    {SQUARES NAMES, "names(b:cell('a1'):ring(0)) == 'a1' and #b:cell('a1'):ring(9) == 0 and "
                    "#b:cell('a1'):within(9) == 11"},
    {SQUARES, "b:cell('a1'):distance(b:cell('d3')) == 5"},
    {SQUARES "game.diagonals = true",
     "b:cell('a1'):distance(b:cell('d3')) == 3 and #b:cell('b2').neighbours == 8"},
    {SQUARES NAMES, "names(b:cell('a1'):border_to(b:cell('b1')).cells) == 'a1 b1'"},
    {SQUARES NAMES, "names(b:cell('a1'):path(b:cell('c1'), function(it) return it.column ~= 2 or "
                    "it.row == 3 end)) "
                    "== 'a2 a3 b3 c3 c2 c1'"},
    {SQUARES, "not b:cell('a1'):path(b:cell('c1'), function(it) return it.column ~= 2 end)"},
    {SQUARES, "select(2, b:cell('a1'):path(b:cell('c1'), function(it) return it.column end)) == 5"},
    {"game.board = { tiling = 'hex', radius = 2 }",
     "#b.cells == 19 and #b.cells[1]:ring(2) == 12 and #b.cells[1].nodes == 6"},
};

TEST_EACH(a_board_is_as_its_tiling_says, COUNT_OF(facts))
{
    struct buffer code = {0};
    buffer_printf(&code, "local b = g.board assert(%s)", facts[row].holds);
    ck_assert_str_eq(go((struct parts){facts[row].top, .resolve = buffer_text(&code)}), "");
    buffer_free(&code);
}

TEST(a_hidden_piece_stays_hidden_as_it_moves)
{
    go((struct parts){SQUARES "pieces.define { { key = 'bomb' } }",
                      "g.board:cell('a1'):add('bomb', g.seats[1], 'owner')",
                      .resolve = "g.board:pieces(seat)[1]:move(g.board:cell('a2'))"});
    assert_contains(
        view_for(0),
        "\"places\":{\"cell:a2\":[{\"kind\":\"piece\",\"face\":\"bomb\",\"owner\":0}]}");
    assert_contains(view_for(1), "\"places\":{\"cell:a2\":[{\"kind\":\"piece\",\"owner\":0}]}");
    assert_lacks(events_for(1), "bomb");
}
