#include "games/mythotopia/tests/table.h"

#define expect_result(text) ck_assert_str_eq(result_text(), text)

// Four cards are empty, and both seats have 20 points.
static void level_table(void)
{
    empty_table(2);
    emptied_by(0, "city patronage");
    emptied_by(1, "roads lordOfTheIsles");
}

TEST(the_game_is_claimed_once_four_cards_are_empty)
{
    empty_table(2);
    emptied_by(0, "castle city roads");
    refused("endGame", "tooEarly", "once 4 victory cards are empty; the count is 3");
    emptied_by(1, "citadel");
    play("endGame");
    expect_events("[{'type':'endClaimed','seat':0},"
                  "{'type':'finalScores','seat':null,'reason':'claimed','round':1,"
                  "'scores':[33,6]}]");
    expect_result("claimed 33 (wins) 6");
    expect("turn", "null");
    ck_assert_int_eq(refusal_of(0, "pass").kind, ERROR_NOT_YOUR_TURN);
}

TEST(the_claim_is_a_first_action)
{
    level_table();
    own(0, "blore");
    play("pass");
    refused("endGame", "notFirstAction", "first action");
}

TEST(the_claimant_must_be_strictly_ahead_with_every_war_settled)
{
    level_table();
    refused("endGame", "notAhead", "20 points against 20");
    own(0, "blore");
    armies(1, "blore", 2);
    refused("endGame", "notAhead", "20 points against 23");
    armies(0, "blore", 1);
    play("endGame");
    expect_result("claimed 23 (wins) 20");
}

TEST(a_war_that_would_be_won_counts_toward_the_claim)
{
    level_table();
    in_play("runestones");
    table.state.runestones = cards("nusus");
    armies(0, "nusus", 3);
    armies(1, "blore", 1);
    play("endGame");
    expect_event("{'type':'warEnded','seat':null,'province':'blore','defender':null,"
                 "'conquered':false}");
    expect_result("claimed 25 (wins) 20");
}

TEST(a_war_with_no_winning_attacker_goes_to_its_owner)
{
    define("options.maxRounds", "1");
    empty_table(3);
    armies(0, "trogle", 3);
    armies(1, "trogle", 3);
    for (int seat = 0; seat < 3; seat++)
        play("endTurn");
    expect("map.trogle", "{'owner':2,'defence':1}");
    expect("round", "1");
    expect_result("maxRounds 3 (wins) 3 (wins) 3 (wins)");
}

TEST(a_tie_goes_to_the_most_provinces)
{
    define("options.maxRounds", "1");
    empty_table(2);
    emptied_by(0, "citadel");
    own(1, "blore");
    play("endTurn");
    play("endTurn");
    expect_result("maxRounds 6 6 (wins)");
}

// Seat 1 of 3 empties the fifth card with its first action.
static void start_closing(void)
{
    define("options.ending", "'lastRound'");
    empty_table(3);
    emptied_by(0, "castle city roads patronage");
    in_play("citadel");
    table.state.citadels = cards("nusus");
    refused("endGame", "wrongEnding", "once 5 victory cards are empty");
    play("endTurn");
    expect("phase", "'play'");
    armies(1, "nusus", 5);
    play("endWar province=nusus");
    expect_event("{'type':'phaseChanged','seat':null,'phase':'closing'}");
}

TEST(the_last_round_follows_a_turn_for_each_other_seat)
{
    start_closing();
    play("pass");
    play_as(2, "endTurn");
    hand(0, "palmain armyStart shipStart");
    play_as(0, "invade province=nusus cardsUsed=palmain,armyStart,shipStart");
    armies(0, "nusus", 1);
    expect("phase", "'closing'");
    play_as(0, "endTurn");

    expect("phase", "'lastRound'");
    hand(1, "welkin armyStart shipStart");
    refused("invade province=hatchel cardsUsed=welkin,armyStart,shipStart", "noInvading",
            "last round");
    play_as(1, "endTurn");
    play_as(2, "endTurn");
    play_as(0, "endTurn");
    expect_result("lastRound 46 (wins) 6 3");
}

TEST(a_seat_that_leaves_does_not_hold_up_the_last_round)
{
    start_closing();
    resign(1);
    play_as(2, "endTurn");
    play_as(0, "endTurn");
    expect("phase", "'lastRound'");
    play_as(2, "endTurn");
    play_as(0, "endTurn");
    expect_result("lastRound 43 (wins) 3 3");
}

TEST(a_seat_with_no_province_and_no_army_is_out)
{
    empty_table(3);
    ships(1, "inland1", 1);
    armies(0, "welkin", 2);
    play("endWar province=welkin");
    expect_event("{'type':'seatOut','seat':1,'resigned':false,'provinces':0}");
    expect("players.1.status", "'out'");
    expect("map.inland1", "{}");
    play("pass");
    expect("turn", "2");
}

TEST(an_army_on_the_map_keeps_a_seat_in_and_the_last_seat_left_wins)
{
    empty_table(2);
    emptied_by(1, "city");
    armies(0, "welkin", 2);
    armies(1, "nusus", 1);
    play("endWar province=welkin");
    play("pass");
    expect("players.1.status", "'playing'");
    play("removeArmies province=nusus");
    expect_result("lastSeatLeft 6 (wins) 12");
}

TEST(the_provinces_of_a_seat_that_resigns_turn_neutral)
{
    empty_table(3);
    own(1, "blore");
    table.state.cities = table.state.castles = cards("blore");
    armies(1, "blore", 1);
    armies(0, "blore", 1);
    armies(1, "palmain", 1);
    resign(1);
    expect_event("{'type':'seatOut','seat':1,'resigned':true,'provinces':2}");
    expect("map.palmain.war", "absent");
    expect("map.blore.city", "absent");
    expect("map.blore.castle", "true");
    expect("map.blore.war.sides.0", "{'seat':null,'strength':4,'parts':{'neutral':4}}");
    expect("turn", "0");
    resign(0);
    expect_result("lastSeatLeft 0 0 3 (wins)");
}

TEST(resigning_in_your_turn_passes_it_on)
{
    empty_table(3);
    resign(0);
    expect("turn", "1");
    play("endTurn");
    play("endTurn");
    expect("turn", "1");
    expect("round", "2");
}
