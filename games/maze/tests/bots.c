#include "common/base/memory.h"
#include "common/conformance/game.h"
#include "games/maze/rules/game.h"
#include "tests/unit/bots/duel.h"

TEST(hard_does_not_lose_the_race_for_the_sake_of_treasure)
{
    ck_assert_int_ge(lead_over("maze", "{\"map\": \"labyrinth\"}", BOT_HARD, BOT_EASY, 40), 0);
}

static void *whole_maze(const void *setup, void *state, int seat)
{
    (void)state, (void)seat;
    return memory_copy(setup, sizeof(struct maze_setup));
}

TEST_EACH(bots_that_search_the_real_maze_are_caught, 2)
{
    struct ruleset maze = *rulesets_find("maze");
    maze.setup_known_to = row ? whole_maze : NULL;
    struct error breach = conformance_breach(&maze, 2);
    ck_assert_str_eq(breach.code, "botsKeepSetupSecrets");
}
