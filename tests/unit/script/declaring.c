// What a script declares, and its files.
#include "common/base/memory.h"
#include "tests/unit/script/play.h"

static const struct {
    const char *top;
    const char *detail;
} faults[] = {
    {"game.sumary = 'x'", "game.lua:2: The game has no field `sumary`"},
    {"game.kit = 2", "game.lua:1: The game needs `kit` to be 1"},
    {"game.seats = { 4, 2 }", "needs `seats` to be"},
    {"game.play = { resolve = print }", "game.lua:2: Write `game.play = decision { ... }`"},
    {"game.play = decision { resolve = print, chose = print }",
     "game.lua:2: A decision has no field `chose`"},
    {"game.options = { { key = 'n', min = 1, max = 5, default = 9 } }",
     "game.lua:2: `n` needs `choices`"},
    {"game.options = { { key = 'n', choices = { 'a', 'a' } } }", "a word of its own"},
    {"game.board = { tiling = 'hexes', radius = 2 }",
     "game.lua:2: The board \"standard\": \"tiling\" cannot be \"hexes\""},
    {"game.board = { tiling = 'square', across = 99, down = 99 }", "more than 1024 cells"},
    {"game.board = { file = 'data.csv' }", "game.lua:2: The board"},
    {"game.elements = {}", "needs a `board`"},
    {"cards.define { { name = 'A' }, { key = 'a' } }",
     "game.lua:2: Two cards or pieces have the key \"a\""},
    {"cards.define { { name = 'A', move = 2 } }", "cannot have a field `move`"},
    {"cards.define { { name = 'A', art = 'a.png' } }", "not a file in the game's folder"},
    {"cards.define { { name = '?' } }", "\"?\" needs a `key`"},
    {"cards.csv('data.csv')", "data.csv:1: The first row names the columns"},
};

TEST_EACH(a_wrong_declaration_is_refused_with_its_cause, COUNT_OF(faults))
{
    ck_assert_ptr_null(load_parts((struct parts){.top = faults[row].top}));
    assert_contains(failure.detail, faults[row].detail);
}

static const char *const sheets[] = {
    "name,count,Food Cost,rare\n\"Knight, red\",2,-3,true\n",
    "\xEF\xBB\xBFName;Count;Food cost;Rare\r\n\r\nKnight, red ; 2;-3;TRUE;;\r\n;;;\r\n",
    "name\tcount\tfood_cost\trare\rKnight, red\t2\t-3\tTrue",
    "sep=;\nname;count;food cost;rare\nKnight, red;2;-3;true\n",
};

TEST_EACH(cards_come_alike_from_any_spreadsheet, COUNT_OF(sheets))
{
    ck_assert_str_eq(
        go((struct parts){"local deck = cards.csv('data.csv')", .file = sheets[row],
                          .resolve =
                              "local card = g.table:add(deck) assert(#g.table == 2) "
                              "assert(card.key == 'knight-red' and card.name == 'Knight, red') "
                              "assert(card.food_cost == -3 and card.rare == true)"}),
        "");
}

TEST(a_wrong_row_is_named)
{
    ck_assert_ptr_null(
        load_parts((struct parts){"cards.csv('data.csv')", .file = "name,count\nA,1\n\nB,many\n"}));
    assert_contains(failure.detail, "data.csv:4: The `count` of \"B\"");
}

TEST(a_key_keeps_its_accents_and_a_number_must_be_whole)
{
    ck_assert_str_eq(
        go((struct parts){"cards.csv('data.csv')", .file = "name;cost;rare\nCrème brûlée!;2,0;\n",
                          .resolve = "local card = g.table:add('crème-brûlée') assert(card.cost == "
                                     "2 and not card.rare)"}),
        "");
    ck_assert_ptr_null(
        load_parts((struct parts){"cards.csv('data.csv')", .file = "name;cost\nA;2,5\n"}));
    assert_contains(failure.detail, "data.csv:2: 2,5 is not");
}

TEST(the_digest_follows_the_text_and_not_how_it_was_saved)
{
    struct ruleset *loaded[3];
    const char *const files[] = {"a\nb\n",
                                 "\xEF\xBB\xBF"
                                 "a\r\nb\r\n",
                                 "a\nc\n"};
    for (int i = 0; i < 3; i++)
        loaded[i] = load_parts((struct parts){.file = files[i]});
    ck_assert_str_eq(script_digest(loaded[0]), script_digest(loaded[1]));
    ck_assert_str_ne(script_digest(loaded[0]), script_digest(loaded[2]));
    for (int i = 0; i < 3; i++)
        script_free(loaded[i]);
}

TEST(bytecode_is_not_run)
{
    struct asset files[] = {{"game.lua", .content = {"\x1BLuaT", 5}},
                            {"rules.md", .content = {"#", 1}}};
    ck_assert_ptr_null(
        script_load(&(struct script_source){"test", 1, .files = {files, 2}}, &failure));
    assert_contains(failure.detail, "attempt to load a binary chunk");
}
