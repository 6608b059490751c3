// A rough guard on the bots, in short seeded games. docs/bots.md has the real trials.
#include "common/bots/match.h"
#include "games/zoo/tests/table.h"

TEST_EACH(each_level_beats_random, BOT_LEVEL_COUNT - 1)
{
    struct match match = {.rules = &table.rules, .effort_percent = 1};
    start_game(2, "{'targetScore':20}");
    match.seed = seed_from_text("bots");
    match.levels[row % 2] = (enum bot_level)(BOT_EASY + row);
    ck_assert_msg(match_play(&match, &table.error), "%s", table.error.detail);
    ck_assert_uint_eq(match.result.winners, seat_bit(row % 2));
    ck_assert_str_eq(match.result.reason, "targetScore");
}

TEST(the_easiest_solo_game_can_be_won)
{
    struct match match = {.rules = &table.rules, .levels = {BOT_EASY}};
    start_game(1, "{}");
    match.seed = seed_from_text("alone");
    ck_assert_msg(match_play(&match, &table.error), "%s", table.error.detail);
    ck_assert_uint_eq(match.result.winners, 1);
}
