#include "common/base/memory.h"
#include "games/hexxagon/rules/hexxagon.h"
#include "games/hexxagon/tests/table.h"

static uint64_t perft(int depth)
{
    return hexxagon_ruleset.perft(table.rules.setup, &table.state, depth);
}

// The figures are those that libataxx gives, from depth 1 on.
static const struct {
    const char *fen;
    uint64_t counts[5];
} published[] = {
    {"7/7/7/7/7/7/7 x 0 1", {0}},
    {"x5o/7/7/7/7/7/o5x x 0 1", {16, 256, 6460, 155888, 4752668}},
    {"x5o/7/2-1-2/7/2-1-2/7/o5x x 0 1", {14, 196, 4184, 86528, 2266352}},
    {"7/7/7/7/ooooooo/ooooooo/xxxxxxx x 0 1", {1, 75, 249, 14270, 452980}},
    {"x5o/7/7/7/7/7/o5x x 100 1", {0}},
    {"7/7/7/7/-------/-------/x5o x 0 1", {2, 4, 13, 30, 73}},
    {"x5o/7/7/7/7/7/o5x x 98 1", {16, 256, 3896, 94624, 2956532}},
    {"7/7/7/7/4ooo/4ooo/4oox x 98 1", {1, 55, 7, 437, 437}},
};

TEST_EACH(ataxx_has_the_published_counts, COUNT_OF(published))
{
    start_fen(published[row].fen);
    ck_assert_uint_eq(perft(0), 1);
    for (int depth = 1; depth <= 5; depth++)
        ck_assert_uint_eq(perft(depth), published[row].counts[depth - 1]);
}

TEST(the_classic_board_has_the_known_counts)
{
    static const uint64_t counts[] = {1, 24, 570, 16548, 476406, 15882279};
    start(2, "{}");
    for (int depth = 0; depth < (int)COUNT_OF(counts); depth++)
        ck_assert_uint_eq(perft(depth), counts[depth]);
}

// The same small game, after so many cells that nobody can reach that it lies across two words.
TEST(every_width_of_set_plays_the_same_game)
{
    static const char game[] = "--0..1-.2..0.1";
    static const size_t paddings[] = {52, 53, 60, 116, 120, 950, CELLS_MAX - sizeof game + 1};
    start_on(row_of(game), 3);
    uint64_t expected = perft(7);
    ck_assert_uint_gt(expected, 1000);
    for (size_t i = 0; i < COUNT_OF(paddings); i++) {
        char cells[CELLS_MAX + 1];
        memset(cells, '.', paddings[i]);
        memcpy(cells + paddings[i], game, sizeof game);
        start_on(row_of(cells), 3);
        ck_assert_uint_eq(perft(7), expected);
    }
}
