#include "games/mythotopia/tests/table.h"

TEST(the_second_action_ends_the_turn_and_the_hand_refills)
{
    empty_table(2);
    hand(0, "armyStart shipStart marketStart");
    play("pass");
    expect_events("[{'type':'passed','seat':0}]");
    ck_assert(!table.effects.ended_turn);
    play("pass");
    expect_events("[{'type':'passed','seat':0},"
                  "{'type':'drew','seat':0,'count':2,'cards':['buildStart','palmain']},"
                  "{'type':'turnEnded','seat':0,'round':1,'scores':[3,3]},"
                  "{'type':'turnStarted','seat':1,'round':1}]");
    ck_assert(table.effects.ended_turn && table.effects.revealed);
    expect("actionsLeft", "2");
}

TEST(end_turn_ends_it_early_and_the_last_seat_ends_the_round)
{
    empty_table(2);
    play("endTurn");
    expect("round", "1");
    play("endTurn");
    expect("round", "2");
    expect("turn", "0");
}

TEST(the_discards_are_shuffled_when_the_deck_runs_out)
{
    empty_table(2);
    put_in(PILE_DISCARDS, 0, "armyStart shipStart marketStart buildStart blore nusus");
    play("endTurn");
    expect_event("{'type':'drew','seat':0,'count':1,'cards':['palmain']},"
                 "{'type':'shuffled','seat':0},{'type':'drew','seat':0,'count':4,");
    expect("players.0.deckCount", "2");
    expect("players.0.discardCount", "0");
}

TEST(a_full_hand_draws_nothing_and_reveals_nothing)
{
    empty_table(2);
    hand(0, "armyStart shipStart marketStart buildStart blore nusus");
    play("endTurn");
    expect("players.0.handCount", "6");
    ck_assert(!table.effects.revealed);
}

TEST(only_the_seat_to_move_acts)
{
    empty_table(2);
    ck_assert_int_eq(refusal_of(1, "pass").kind, ERROR_NOT_YOUR_TURN);
    ck_assert_int_eq(refusal_of(7, "pass").kind, ERROR_NOT_YOUR_TURN);
    refused("returnProvinces provinces=palmain", "wrongPhase", "draft");
}

TEST(a_seat_out_of_time_ends_its_turn)
{
    union action_space action;
    empty_table(2);
    table.rules.ruleset->default_action(table.setup, &table.state, 0, &action);
    ck_assert(
        table.rules.ruleset->apply(table.setup, &table.state, 0, &action, &table.effects, NULL));
    expect("turn", "1");
}

TEST(a_draft_costs_one_gold_and_the_display_is_not_refilled)
{
    empty_table(2);
    hand(0, "marketStart armyStart shipStart");
    refused("draft card=queen cardsUsed=shipStart", "notEnoughGold",
            "Drafting a card needs 1 gold");
    play("draft card=queen cardsUsed=marketStart");
    expect_event("{'type':'drafted','seat':0,'card':'queen'}");
    expect("players.0.discards", "['marketStart','queen']");
    ck_assert_int_eq(set_count(table.state.display), 28);
    refused("draft card=queen cardsUsed=armyStart", "notOnDisplay", "Queen");
    refused("draft card=blore cardsUsed=armyStart", "notOnDisplay", "Blore");
}

TEST(the_reserve_holds_two_and_one_more_for_each_city)
{
    empty_table(2);
    hand(0, "palmain armyStart shipStart");
    refused("reserve cards=palmain,armyStart,shipStart", "reserveFull", "holds 2 cards");
    table.state.cities = cards("palmain");
    play("reserve cards=palmain,armyStart,shipStart");
    expect("players.0.reserve", "['armyStart','palmain','shipStart']");
    refused("reserve cards=palmain", "cardNotHeld", "not in your hand.");
}

TEST(any_cards_are_discarded_from_hand_or_reserve)
{
    empty_table(2);
    hand(0, "palmain armyStart");
    reserve(0, "shipStart");
    refused("discard cards=buildStart", "cardNotHeld", "Build");
    play("discard cards=palmain,armyStart,shipStart");
    expect("players.0.discards", "['armyStart','palmain','shipStart']");
    expect("actionsLeft", "1");
}

TEST(one_or_two_cards_are_removed_from_the_hand)
{
    empty_table(2);
    hand(0, "palmain armyStart marketStart");
    reserve(0, "shipStart");
    refused("removeCards cards=palmain,armyStart,marketStart", "wrongCount", "at most 2");
    refused("removeCards cards=shipStart", "cardNotHeld", "Ship");
    play("removeCards cards=palmain,armyStart");
    expect("players.0.removed", "['armyStart','palmain']");
    expect("map.palmain.owner", "0");
    play("endTurn");
    expect("players.0.hand", "['buildStart','marketStart']");
}
