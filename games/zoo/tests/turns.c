// The action row, breaks, the score and the end.
#include "common/base/memory.h"
#include "games/zoo/tests/table.h"

TEST(the_start)
{
    struct seed seed = seed_from_text("start");
    start_game(4, "{}");
    zoo_start(table.setup, &seed, &table.state);
    for (int seat = 0; seat < 4; seat++) {
        const struct zoo *zoo = &table.state.zoos[seat];
        int found[] = {zoo->money, zoo->reputation, zoo->appeal, zoo->hand.count, zoo->row[0]};
        ck_assert(memcmp(found, ((int[]){25, 1, seat, 4, CARD_ANIMALS}), sizeof found) == 0);
    }
    ck_assert(memcmp(mine->row, table.state.zoos[1].row, SLOTS) != 0);
    ck_assert_int_eq(__builtin_popcount(table.state.tiles[0]), 2);
    ck_assert_int_eq(__builtin_popcount(table.state.tiles[0] | table.state.tiles[1]), 4);
}

TEST(any_card_may_go_to_slot_1_for_an_x_token_up_to_five)
{
    start_game(1, "{}");
    play(WITH_CARD("takeToken", "sponsors"));
    assert_contains(state_for(0), "'row':['sponsors','animals','cards','association','build']");
    ck_assert_int_eq(mine->x_tokens, 1);
    for (int i = 0; i < 5; i++)
        take_token();
    ck_assert_int_eq(mine->x_tokens, 5);
}

TEST_EACH(animals_plays_by_its_strength, 2)
{
    static const int expected[2][SLOTS] = {{0, 1, 1, 1, 2}, {1, 1, 2, 2, 2}};
    static const char *const keys[] = {"rabbit", "silkieHen", "pygmyGoat"};
    for (int slot = 1; slot <= SLOTS; slot++) {
        start_game(2, "{}");
        if (row)
            upgrade(CARD_ANIMALS);
        build("pettingZoo", "[0,4],[0,3],[1,2]");
        give(0, "rabbit silkieHen pygmyGoat");
        choose(CARD_ANIMALS, slot);
        for (size_t i = 0; i < COUNT_OF(keys) && table.state.turn == 0; i++)
            play(PLAY_ANIMAL("%s", "[0,3]"), keys[i]);
        ck_assert_int_eq(mine->animals.count, expected[row][slot - 1]);
        ck_assert_int_eq(mine->reputation, 1 + (row && slot == 5));
    }
}

TEST_EACH(cards_draws_and_discards_by_its_strength, 2)
{
    static const int draws[2][SLOTS] = {{1, 1, 2, 2, 3}, {1, 2, 2, 3, 4}};
    static const bool discards[2][SLOTS] = {{1, 0, 1, 0, 1}, {0, 1, 0, 1, 1}};
    for (int slot = 1; slot <= SLOTS; slot++) {
        start_game(2, "{}");
        if (row)
            upgrade(CARD_CARDS);
        give(0, "lion");
        choose(CARD_CARDS, slot);
        ck_assert_int_eq(mine->hand.count, 1 + draws[row][slot - 1]);
        ck_assert_int_eq(table.state.break_steps, 2);
        if (discards[row][slot - 1]) {
            assert_refused(PLAIN("done"), "notNow");
            play(WITH_CARD("discard", "lion"));
        }
        ck_assert_int_eq(table.state.turn, 1);
    }
}

TEST(an_empty_deck_is_refilled_from_the_discards)
{
    start_game(2, "{}");
    while (table.state.deck.count > 1)
        pile_add(&table.state.discards, table.state.deck.cards[--table.state.deck.count]);
    choose(CARD_CARDS, 4);
    ck_assert_int_eq(mine->hand.count, 2);
    assert_contains(state_for(0), "'deckCount':90,'discardCount':0");

    while (table.state.deck.count > 0)
        pile_add(&mine->hand, table.state.deck.cards[--table.state.deck.count]);
    choose(CARD_CARDS, 5);
    ck_assert_int_eq(table.state.zoos[1].hand.count, 0);
    ck_assert_int_eq(table.state.turn, 0);
}

TEST_EACH(sponsors_plays_one_within_its_strength_or_takes_money, 2)
{
    start_game(3, "{}");
    if (row)
        upgrade(CARD_SPONSORS);
    give(0, "nightKeeper savingsBank lion");
    choose(CARD_SPONSORS, 4 - row);
    assert_refused(WITH_CARD("playSponsor", "savingsBank"), "tooWeak");
    assert_refused(WITH_CARD("playSponsor", "lion"), "notASponsor");
    play(WITH_CARD("playSponsor", "nightKeeper"));
    ck_assert_int_eq(mine->money + table.state.break_steps, 25);
    take_token();
    take_token();
    choose(CARD_SPONSORS, 3);
    play(PLAIN("takeMoney"));
    ck_assert_int_eq(mine->money, row ? 31 : 28);
    ck_assert_int_eq(table.state.break_steps, 3);
}

TEST(each_task_needs_its_strength_and_is_done_once_between_breaks)
{
    start_game(1, "{}");
    choose(CARD_ASSOCIATION, 1);
    ck_assert_int_eq(table.state.round, 2);
    choose(CARD_ASSOCIATION, 3);
    assert_refused(UNIVERSITY("library"), "tooWeak");
    play(PLAIN("campaign"));
    ck_assert_int_eq(mine->reputation, 3);
    choose(CARD_ASSOCIATION, 4);
    assert_refused(PLAIN("campaign"), "taskDone");
    play(UNIVERSITY("library"));
    ck_assert_int_eq(mine->reputation, 4);
    ck_assert_int_eq(zoo_hand_limit(mine), 5);
    while (table.state.round < 8)
        take_token();
    choose(CARD_ASSOCIATION, 4);
    assert_refused(UNIVERSITY("library"), "oneAZoo");
    play(UNIVERSITY("fieldwork"));
    ck_assert_int_eq(mine->conservation, 1);
    ck_assert_str_eq(pending(), "upgrade action");
}

TEST(a_project_claims_one_set_at_a_time)
{
    start_game(1, "{}");
    build("pettingZoo", "[0,4],[0,3],[1,2]");
    house("rabbit");
    house("alpaca");
    house("pygmyGoat");
    mine->conservation = 8;
    choose(CARD_ASSOCIATION, 4);
    assert_refused(PROJECT("herbivore"), "tooWeak");
    play(PLAIN("done"));
    choose(CARD_ASSOCIATION, 5);
    assert_refused(PROJECT("bird"), "noSet");
    play(PROJECT("herbivore"));
    ck_assert_int_eq(mine->conservation, 10);

    upgrade(CARD_ASSOCIATION);
    mine->tasks_done = 0;
    choose(CARD_ASSOCIATION, 4);
    play(PROJECT("herbivore"));
    assert_contains(events_for(0), "'class':'herbivore','size':3");
    mine->tasks_done = 0;
    choose(CARD_ASSOCIATION, 4);
    assert_refused(PROJECT("herbivore"), "noSet");
}

TEST(income_follows_appeal)
{
    static const int pairs[][2] = {{0, 5},   {5, 10},   {6, 10},   {7, 11},  {17, 16}, {19, 16},
                                   {20, 17}, {32, 21},  {35, 21},  {36, 22}, {56, 27}, {61, 28},
                                   {96, 35}, {101, 35}, {102, 36}, {120, 39}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        ck_assert_int_eq(zoo_income_for_appeal(pairs[i][0]), pairs[i][1]);
}

TEST(a_kiosk_earns_for_pavilions_and_for_occupied_and_special_enclosures)
{
    start_game(2, "{}");
    build("kiosk", "[1,2]");
    build("pavilion", "[0,3]");
    build("pavilion", "[0,5]");
    build("pettingZoo", "[0,2],[1,1],[1,0]");
    build("size2", "[2,1],[2,2]");
    ck_assert_int_eq(zoo_income(table.setup, mine).kiosks, 2);
    house("serval");
    ck_assert_int_eq(zoo_income(table.setup, mine).kiosks, 3);

    build("kiosk", "[5,-1]");
    ck_assert_int_eq(zoo_income(table.setup, mine).kiosks, 3);
    build("size1", "[5,2]"); // the last of the three kiosk cells
    sponsor("tramCompany");
    ck_assert_int_eq(zoo_income(table.setup, mine).total, 5 + (3 + 2) + 4);
}

TEST_EACH(the_break_comes_after_9_12_or_15_steps, 3)
{
    start_game(2 + row, "{}");
    table.state.break_steps = 9 + 3 * row - 3;
    choose(CARD_CARDS, 2);
    ck_assert_int_eq(mine->money + mine->x_tokens, 25);
    choose(CARD_CARDS, 2);
    ck_assert_int_eq(table.state.zoos[1].x_tokens, 1);
    ck_assert_int_eq(mine->money, 25 + 5);
    ck_assert_int_eq(table.state.zoos[1].money, 25 + 6);
    ck_assert_int_eq(table.state.break_steps, 0);
    ck_assert_int_eq(table.state.turn, row ? 2 : 0);
}

static void bring_a_break(void)
{
    table.state.break_steps = zoo_break_length(table.setup) - 1;
    choose(CARD_SPONSORS, 1);
    play(PLAIN("takeMoney"));
}

TEST(in_a_break_all_discard_at_once_and_then_take_income)
{
    start_game(3, "{}");
    table.state.zoos[1].universities = 1U << UNIVERSITY_LIBRARY;
    give(0, "lion zebra hippo okapi");
    give(1, "gecko python kiwi condor macaw");
    give(2, "ibex tapir lynx serval gibbon");
    bring_a_break();
    ck_assert_uint_eq(zoo_seats_to_move(table.setup, &table.state), seat_bit(0) | seat_bit(2));
    assert_refused(PLAIN("done"), "notNow");
    play_as(2, WITH_CARD("discard", "ibex"));
    play_as(0, WITH_CARD("discard", "lion"));
    ck_assert_int_eq(mine->money, 26);
    play_as(2, WITH_CARD("discard", "lynx"));
    ck_assert_int_eq(mine->money, 31);
    ck_assert_uint_eq(zoo_seats_to_move(table.setup, &table.state), seat_bit(1));
}

TEST(the_score)
{
    static const int pairs[][2] = {{0, -14}, {7, 0}, {10, 6}, {11, 9}, {20, 36}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        ck_assert_int_eq(zoo_score(&(struct zoo){.appeal = 30, .conservation = pairs[i][0]}),
                         30 + pairs[i][1]);
}

TEST(after_the_target_each_other_seat_has_one_turn_and_may_overtake)
{
    start_game(3, "{'targetScore':20}");
    take_token();
    table.state.zoos[1].appeal = 33;
    choose(CARD_BUILD, 1);
    play(PLACE("pavilion", "[0,3]"));
    assert_contains(events_for(0), "{'type':'targetReached','seat':1,'score':20}");
    take_token();
    mine->appeal = 35;
    take_token();
    struct result result = game_result();
    ck_assert_str_eq(result.reason, "targetScore");
    ck_assert_uint_eq(result.winners, seat_bit(0));
    ck_assert_int_eq(result.scores[2], 2 - 14);
}

TEST(the_game_ends_after_60_turns_each_and_a_tie_is_shared)
{
    start_game(2, "{}");
    mine->appeal = 1;
    for (int i = 0; i < 120; i++)
        take_token();
    ck_assert_str_eq(game_result().reason, "maxRounds");
    ck_assert_uint_eq(game_result().winners, 3);
}

TEST(alone_there_are_27_turns_and_five_breaks)
{
    struct buffer rounds = {0};
    start_game(1, "{'soloAppeal':10}");
    ck_assert_int_eq(mine->appeal, 10);
    for (int round = 1; round <= 27; round++) {
        choose(CARD_SPONSORS, 5);
        play(PLAIN("takeMoney"));
        if (strstr(events_for(0), "breakBegan"))
            buffer_printf(&rounds, "%d ", round);
    }
    ck_assert_str_eq(buffer_text(&rounds), "7 13 18 22 25 ");
    ck_assert_int_eq(mine->x_tokens, 0);
    ck_assert_uint_eq(game_result().winners, 0);
    buffer_free(&rounds);
}

TEST(alone_reaching_the_target_wins_at_once)
{
    start_game(1, "{}");
    mine->appeal = 114;
    take_token();
    ck_assert_uint_eq(game_result().winners, 1);
}

TEST(a_seat_that_resigns_is_skipped_and_cannot_win)
{
    start_game(3, "{}");
    mine->appeal = 200;
    choose(CARD_BUILD, 5);
    play(PLACE("size2", "[1,0],[1,-1]"));
    ck_assert_str_eq(pending(), "freeKiosk action");
    resign(0);
    ck_assert_str_eq(pending(), "");
    take_token();
    take_token();
    ck_assert_int_eq(table.state.turn, 1);
    ck_assert_int_eq(table.state.round, 2);
    resign(2);
    ck_assert_str_eq(game_result().reason, "abandoned");
    ck_assert_uint_eq(game_result().winners, seat_bit(1));
}

TEST(a_break_does_not_wait_for_a_seat_that_resigns)
{
    start_game(3, "{}");
    give(1, "lion zebra hippo okapi");
    bring_a_break();
    resign(1);
    ck_assert_int_eq(mine->money, 31);
    ck_assert_uint_eq(zoo_seats_to_move(table.setup, &table.state), seat_bit(2));
}

TEST(only_its_holder_sees_a_hand_or_a_draw)
{
    start_game(2, "{}");
    const char *top = card_at(table.setup, table.state.deck.cards[table.state.deck.count - 1])->key;
    ck_assert_ptr_null(strstr(preview_of(WITH_CARD("choose", "cards")), top));
    choose(CARD_CARDS, 2);
    assert_contains(events_for(0), top);
    assert_contains(state_for(0), top);
    for (int viewer = VIEWER_SPECTATOR; viewer <= 1; viewer += 2) {
        assert_contains(events_for(viewer), "'gain':'cards','amount':1");
        ck_assert_ptr_null(strstr(events_for(viewer), top));
        ck_assert_ptr_null(strstr(state_for(viewer), top));
    }
}

TEST(a_redeal_moves_every_hidden_card_and_no_other)
{
    bool has_been_held[CARDS_MAX] = {0};
    int held = 0;
    start_game(2, "{}");
    give(0, "lion zebra");
    give(1, "gecko python kiwi condor macaw ibex tapir lynx");
    struct quick_rng rng = {1};
    for (int deal = 0; deal < 200; deal++) {
        struct seed seed = quick_seed(&rng);
        zoo_redeal(table.setup, &table.state, seat_bit(0), &seed);
        for (int i = 0; i < table.state.zoos[1].hand.count; i++) {
            held += !has_been_held[table.state.zoos[1].hand.cards[i]];
            has_been_held[table.state.zoos[1].hand.cards[i]] = true;
        }
    }
    ck_assert_int_eq(held, 92 - 2);
    assert_contains(state_for(0), "'hand':['lion','zebra']");
}

TEST(a_preview_gives_points_and_income)
{
    start_game(2, "{}");
    build("kiosk", "[0,3]");
    choose(CARD_BUILD, 1);
    assert_contains(preview_of(PLACE("pavilion", "[0,4]")), "{'points':1,'income':2,");
}
