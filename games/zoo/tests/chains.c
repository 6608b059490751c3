// Bonuses, and the stack of decisions. The table stores and reloads the state after every action.
#include "games/zoo/tests/table.h"

TEST(a_chain_runs_from_a_cell_through_four_decisions_and_back_to_the_action)
{
    start_game(2, "{}");
    upgrade(CARD_BUILD);
    upgrade(CARD_CARDS);
    mine->reputation = 10;
    mine->conservation = 4;
    mine->universities = 1U << UNIVERSITY_LIBRARY;
    table.state.tiles[0] = 1U << REWARD_UNIVERSITY | 1U << REWARD_CARDS;
    build("size1", "[1,2]");
    build("size1", "[1,1]");
    choose(CARD_BUILD, 5);

    play(PLACE("size1", "[1,0]"));
    ck_assert_str_eq(pending(), "freeKiosk action");
    play(PLACE("kiosk", "[0,2]"));
    ck_assert_str_eq(pending(), "reward action");
    assert_contains(events_for(1),
                    "'gain':'reputation','amount':1,'cause':{'type':'cell','cell':[0,2]}},"
                    "{'type':'gained','seat':0,'gain':'conservation','amount':1,"
                    "'cause':{'type':'reputation','at':11}},{'type':'gained','seat':0,"
                    "'gain':'reward','amount':1,'cause':{'type':'conservation','at':5}}");
    play(REWARD("university"));
    ck_assert_str_eq(pending(), "university action");
    play(UNIVERSITY("science"));
    ck_assert_str_eq(pending(), "upgrade action");
    ck_assert_int_eq(mine->reputation, 13);
    ck_assert_int_eq(mine->x_tokens, 1);
    ck_assert_int_eq(mine->hand.count, 1);
    play(WITH_CARD("upgrade", "animals"));

    assert_contains(state_for(1),
                    "'strength':5,'left':4,'placed':['size1']},'pending':[{'decision':'action'");
    ck_assert_uint_eq(mine->tasks_done, 0);
    play(PLAIN("done"));
    ck_assert_int_eq(table.state.turn, 1);
}

TEST(a_free_kiosk_interrupts_a_build_2_and_covers_another_bonus)
{
    start_game(2, "{}");
    upgrade(CARD_BUILD);
    build("size1", "[6,2]");
    choose(CARD_BUILD, 4);
    play(PLACE("size1", "[5,2]"));
    assert_refused(PLACE("pavilion", "[6,1]"), "wrongBuilding");
    play(PLACE("kiosk", "[7,2]"));
    ck_assert_int_eq(mine->money, 25 - 2 + 5);

    // It used no strength, and the action may still place a kiosk of its own.
    assert_contains(state_for(0), "'left':3");
    play(PLACE("kiosk", "[4,3]"));
    ck_assert_int_eq(mine->hand.count, 1);
    ck_assert(table.effects.revealed);
    play(PLACE("size2", "[6,1],[6,0]"));
    ck_assert_int_eq(table.state.turn, 1);
}

TEST(the_newest_decision_comes_first_and_the_older_ones_wait)
{
    start_game(2, "{}");
    give(0, "landscapeGardener");
    mine->reputation = 4;
    build("size1", "[0,3]");
    choose(CARD_SPONSORS, 3);
    play(WITH_CARD("playSponsor", "landscapeGardener"));
    ck_assert_str_eq(pending(), "freeKiosk freePavilion action");
    play(PLACE("kiosk", "[0,2]"));
    ck_assert_str_eq(pending(), "upgrade freePavilion action");
    assert_refused(PLACE("pavilion", "[0,4]"), "notNow");
    play(PLAIN("done"));
    ck_assert_uint_eq(mine->upgraded_cards, 0);
    play(PLACE("pavilion", "[0,4]"));
    ck_assert_int_eq(mine->money, 25);
    ck_assert_int_eq(table.state.turn, 1);
}

TEST(a_decision_with_no_choice_is_skipped)
{
    start_game(2, "{}");
    build("kiosk", "[2,0]");
    choose(CARD_BUILD, 1);
    play(PLACE("size1", "[1,0]"));
    assert_contains(events_for(1), "{'type':'skipped','seat':0,'gain':'freeKiosk'}");
    ck_assert_int_eq(table.state.turn, 1);
    choose(CARD_ANIMALS, 5);
    assert_contains(events_for(0), "{'type':'idled','seat':1,'card':'animals'}");
    ck_assert_int_eq(table.state.turn, 0);
}

TEST_EACH(rivals_cannot_tell_whether_a_card_could_be_played, 2)
{
    bool is_playable = row == 1;
    start_game(2, "{}");
    build("size1", "[2,1]");
    give(0, is_playable ? "gecko nightKeeper" : "lion zebra");
    put_in_slot(CARD_ANIMALS, 2);
    assert_contains(preview_of(WITH_CARD("choose", "animals")),
                    is_playable ? "'leavesNoChoice':false" : "'leavesNoChoice':true");
    choose(CARD_ANIMALS, 2);
    ck_assert_str_eq(pending(), "action");
    play(PLAIN("done"));
    assert_contains(events_for(1), "[{'type':'idled','seat':0,'card':'animals'}");
    take_token();

    choose(CARD_BUILD, 1);
    play(PLACE("size1", "[3,1]"));
    ck_assert_str_eq(pending(), "sponsor action");
    play(PLAIN("done"));
    assert_contains(events_for(1), "[{'type':'declined','seat':0,'gain':'sponsor'}");
}

TEST(a_card_moves_to_slot_1_after_the_action)
{
    start_game(2, "{}");
    upgrade(CARD_BUILD);
    build("size1", "[8,-1]");
    choose(CARD_BUILD, 5);
    play(PLACE("size1", "[7,-1]"));
    ck_assert_str_eq(pending(), "action moveCard");
    play(PLAIN("done"));
    assert_refused(WITH_CARD("moveCard", "build"), "alreadyInSlot1");
    play(WITH_CARD("moveCard", "sponsors"));
    assert_contains(state_for(0), "'row':['sponsors','build','animals','cards','association']");
    ck_assert_int_eq(table.state.turn, 1);
}

TEST(a_sponsor_from_the_map_costs_its_level)
{
    start_game(2, "{}");
    mine->money = 2 + 4;
    give(0, "nightKeeper savingsBank");
    build("size1", "[2,1]");
    choose(CARD_BUILD, 1);
    play(PLACE("size1", "[3,1]"));
    assert_refused(WITH_CARD("playSponsor", "savingsBank"), "notEnoughMoney");
    assert_refused(PLAIN("takeMoney"), "notNow");
    play(WITH_CARD("playSponsor", "nightKeeper"));
    ck_assert_int_eq(mine->money, 0);
}

TEST(an_upgrade_in_mid_action_counts_from_the_next_one)
{
    start_game(2, "{}");
    mine->reputation = 4;
    choose(CARD_BUILD, 5);
    play(PLACE("size1", "[0,2]"));
    play(WITH_CARD("upgrade", "build"));
    ck_assert_int_eq(table.state.turn, 1);
}

static void gain(int type, int amount)
{
    struct effects effects = {0};
    struct move move = move_by(table.setup, &table.state, 0, &effects);
    zoo_gain(&move, (struct gain){(uint8_t)type, (uint8_t)amount}, (struct cause){0});
}

TEST(reputation_stops_at_9_until_cards_is_upgraded)
{
    start_game(2, "{}");
    gain(GAIN_REPUTATION, 3);
    ck_assert_str_eq(pending(), "");
    gain(GAIN_REPUTATION, 10);
    ck_assert_str_eq(pending(), "upgrade");
    ck_assert_int_eq(mine->reputation, 9);
    ck_assert_int_eq(mine->appeal + mine->hand.count, 0);
}

TEST(the_top_of_the_reputation_track_gives_its_bonuses_and_then_appeal)
{
    // Cards, conservation, X tokens and appeal, after each point from 10 on.
    static const int expected[][4] = {{1, 0, 0, 0}, {1, 1, 0, 0}, {1, 1, 1, 0}, {2, 1, 1, 0},
                                      {2, 2, 1, 0}, {2, 2, 2, 0}, {2, 2, 2, 1}, {2, 2, 2, 2}};
    start_game(2, "{}");
    upgrade(CARD_CARDS);
    mine->reputation = 9;
    for (int i = 0; i < 8; i++) {
        gain(GAIN_REPUTATION, 1);
        int found[] = {mine->hand.count, mine->conservation, mine->x_tokens, mine->appeal};
        ck_assert(memcmp(found, expected[i], sizeof found) == 0);
    }
    ck_assert_int_eq(mine->reputation, 15);
}

TEST(conservation_gives_an_upgrade_and_two_rewards_whose_tiles_go_once)
{
    start_game(2, "{}");
    table.state.tiles[0] = 1U << REWARD_10_MONEY | 1U << REWARD_X_TOKENS;
    table.state.tiles[1] = 1U << REWARD_SIZE_3 | 1U << REWARD_REPUTATION;
    gain(GAIN_CONSERVATION, 12);
    ck_assert_str_eq(pending(), "reward reward upgrade");
    ck_assert_str_eq(legal(ACTION_REWARD),
                     REWARD("money5") "," REWARD("size3") "," REWARD("reputation"));
    assert_refused(REWARD("money10"), "tileNotThere");
    play(REWARD("size3"));
    play(PLACE("size3", "[2,0],[2,-1],[1,0]"));
    play(PLAIN("done"));
    play(REWARD("money5"));
    ck_assert_int_eq(mine->money, 30);
    assert_contains(state_for(1), "'tiles':[{'at':5,'rewards':['money10','xTokens']},"
                                  "{'at':8,'rewards':['reputation']}]");
    upgrade(CARD_BUILD);
    assert_refused(WITH_CARD("upgrade", "build"), "alreadyUpgraded");
}

TEST(a_sponsor_rewards_each_later_animal_of_its_class)
{
    start_game(2, "{}");
    sponsor("hatchery");
    give(0, "gecko porcupine");
    build("size1", "[0,3]");
    build("size1", "[0,4]");
    choose(CARD_ANIMALS, 5);
    play(PLAY_ANIMAL("porcupine", "[0,3]"));
    ck_assert_int_eq(mine->conservation, 0);
    play(PLAY_ANIMAL("gecko", "[0,4]"));
    ck_assert_int_eq(mine->conservation, 1);
}

TEST(a_seat_out_of_time_declines_the_whole_chain)
{
    start_game(2, "{}");
    upgrade(CARD_BUILD);
    mine->reputation = 4;
    choose(CARD_BUILD, 5);
    play(PLACE("pettingZoo", "[1,0],[1,1],[0,2]"));
    ck_assert_str_eq(pending(), "freeKiosk upgrade action");
    for (int i = 0; i < 4; i++) {
        struct action action;
        int seat = table.state.turn;
        zoo_default_action(table.setup, &table.state, seat, &action);
        ck_assert_int_eq(action.kind, i < 3 ? ACTION_DONE : ACTION_TAKE_TOKEN);
        ck_assert(zoo_apply(table.setup, &table.state, seat, &action, &(struct effects){0}, NULL));
    }
    ck_assert_int_eq(table.state.zoos[1].x_tokens, 1);
}
