#include <stdio.h>

#include "common/bots/bot.h"
#include "games/maze/tests/table.h"

enum {
    SEEDS = 200
};

static struct seed seed_number(int number)
{
    return quick_seed(&(struct quick_rng){(uint64_t)number});
}

TEST(treasure_lies_on_a_random_half_of_the_spots_rounded_up)
{
    start_game(1, ROWS("S$$$$$E"));
    bool dealt[1 << 5] = {0};
    int deals = 0;
    for (int i = 0; i < SEEDS; i++) {
        struct seed seed = seed_number(i);
        maze_ruleset.start(table.setup, &seed, &table.state);
        ck_assert_int_eq(__builtin_popcountll(table.state.treasure), 3);
        deals += !dealt[table.state.treasure];
        dealt[table.state.treasure] = true;
    }
    ck_assert_int_eq(deals, 10); // every way to choose 3 of 5
}

TEST(treasure_is_seen_only_from_a_neighbouring_node)
{
    start_game(2, ROWS("S.$.E", "S...."));
    char shown[32];
    snprintf(shown, sizeof shown, "\"treasure\":[%d]", node_at(3, 1));
    assert_contains(state_for(0), "\"treasure\":[]");
    assert_contains(state_for(VIEWER_ADMIN), shown);

    play("E");
    assert_contains(state_for(0), shown);
    assert_contains(events_for(0), "spotted");
    const int others[] = {1, VIEWER_SPECTATOR};
    for (int i = 0; i < 2; i++) {
        assert_contains(state_for(others[i]), "\"treasure\":[]");
        ck_assert_ptr_null(strstr(events_for(others[i]), "spotted"));
    }
    play("S");
    assert_contains(state_for(0), "\"treasure\":[]");
}

TEST(the_setup_shows_the_spots_only_to_an_admin)
{
    start_game(1, ROWS("S..E"));
    struct buffer without_spots = {0};
    buffer_append_text(&without_spots, setup_for(0));
    start_game(1, ROWS("S$$E"));
    ck_assert_str_eq(setup_for(0), buffer_text(&without_spots));
    ck_assert_str_eq(setup_for(VIEWER_SPECTATOR), buffer_text(&without_spots));
    assert_contains(setup_for(VIEWER_ADMIN), "treasureSpawn");
    buffer_free(&without_spots);
}

TEST(a_step_far_from_any_spot_cannot_be_undone_either)
{
    start_game(1, ROWS("S...$E"));
    struct effects effects = {0};
    struct action step = {ACTION_STEP, node_at(2, 1)};
    ck_assert(maze_ruleset.apply(table.setup, &table.state, 0, &step, &effects, NULL));
    ck_assert(effects.revealed);
}

TEST(a_redeal_moves_all_the_treasure_that_a_seat_has_not_seen_and_no_other)
{
    start_game(2, ROWS("S$.$$E", "S$$$.."));
    put_treasure((int[]){node_at(2, 1), node_at(4, 1), node_at(3, 2), NOWHERE});
    play(".E.");
    const struct level *level = &table.setup->level;
    spawn_set beside_seat_0 = maze_spawn_at(level, node_at(2, 1));
    spawn_set trodden_by_seat_1 = maze_spawn_at(level, node_at(2, 2));
    spawn_set always = UINT64_MAX;
    spawn_set ever = 0;
    for (int i = 0; i < SEEDS; i++) {
        struct state copy = table.state;
        struct seed seed = seed_number(i);
        maze_ruleset.redeal(table.setup, &copy, seat_bit(0), &seed);
        always &= copy.treasure;
        ever |= copy.treasure;
    }
    ck_assert_uint_eq(always, beside_seat_0);
    ck_assert_uint_eq(ever, 0x3F & ~trodden_by_seat_1);
}

static int bots_step(enum bot_level level, int luck)
{
    union action_space action;
    bot_choose(level, &(struct bot_budget){.nodes = 2000}, REFEREE(table.rules), &table.state, 0,
               &(struct quick_rng){(uint64_t)luck}, &action);
    return ((const struct action *)&action)->to;
}

TEST_EACH(a_bot_goes_for_treasure_only_once_it_has_seen_it, BOT_LEVEL_COUNT - BOT_EASY)
{
    enum bot_level level = (enum bot_level)(BOT_EASY + row);
    start_game(1, ROWS("$.S.......E"));
    for (int luck = 0; luck < 8; luck++)
        ck_assert_int_eq(bots_step(level, luck), node_at(4, 1));
    play("W");
    for (int luck = 0; luck < 8; luck++)
        ck_assert_int_eq(bots_step(level, luck), node_at(1, 1));
}
