#include "tests/unit/bots/duel.h"

TEST_EACH(easy_and_hard_outscore_random, 2)
{
    enum bot_level level = row ? BOT_HARD : BOT_EASY;
    ck_assert_int_gt(lead_over("mythotopia", "{\"maxRounds\": 12}", level, BOT_RANDOM, 4), 4 * 4);
}
