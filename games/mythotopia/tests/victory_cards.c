#include "games/mythotopia/tests/table.h"

// Gives seat 0 a first action again.
static void next_round(void)
{
    do
        play("endTurn");
    while (table.state.turn != 0);
}

TEST(the_citadel_scores_once_and_defends_whoever_holds_it)
{
    empty_table(2);
    in_play("citadel");
    table.state.citadels = cards("nusus");
    expect("map.nusus", "{'defence':4,'citadel':true}");
    armies(0, "nusus", 5);
    play("endWar province=nusus");
    expect("players.0.scoreParts.citadel", "3");
    expect("map.nusus", "{'owner':0,'defence':2,'citadel':true}");
    play("endTurn");
    armies(1, "nusus", 3);
    play("endWar province=nusus");
    expect_no_event("scored");
    expect("players.0.score", "6");
}

TEST(a_dragon_adds_three_until_it_is_taken)
{
    empty_table(2);
    in_play("hereBeDragons");
    table.state.dragons = cards("nusus mome lea");
    armies(0, "nusus", 6);
    expect("map.nusus.war.sides.0.parts", "{'neutral':2,'dragon':3}");
    play("endWar province=nusus");
    expect_event("'card':'hereBeDragons','points':2");
    expect("map.nusus", "{'owner':0,'defence':0}");
    expect("victoryCards.hereBeDragons.counters", "[2,2]");
}

TEST(a_runestone_scores_for_the_first_to_take_it)
{
    empty_table(2);
    in_play("runestones");
    table.state.runestones = cards("nusus mome lea eoan");
    expect("map.nusus", "{'defence':2,'runestone':true}");
    armies(0, "nusus", 3);
    play("endWar province=nusus");
    expect_event("'card':'runestones','points':2");
    play("endTurn");
    armies(1, "nusus", 1);
    play("endWar province=nusus");
    expect_no_event("scored");
}

TEST(the_defender_of_the_realm_ends_a_war_as_its_owner)
{
    empty_table(2);
    in_play("defenderOfTheRealm");
    armies(0, "nusus", 3);
    play("endWar province=nusus");
    expect_no_event("scored");
    next_round();
    armies(0, "palmain", 1);
    armies(1, "palmain", 1);
    play("endWar province=palmain");
    expect_event("'seat':0,'card':'defenderOfTheRealm','points':1");
}

TEST(spoils_of_war_are_for_a_rivals_province)
{
    empty_table(2);
    in_play("spoilsOfWar");
    own(1, "iracund");
    armies(0, "nusus", 3);
    armies(0, "iracund", 1);
    play("endWar province=nusus");
    expect_no_event("scored");
    next_round();
    play("endWar province=iracund");
    expect_event("'card':'spoilsOfWar','points':1");
}

TEST(a_gold_more_makes_a_guilded_city)
{
    const char *with_gold =
        "build structure=city province=palmain cardsUsed=palmain,buildStart,fadge,eoan,nesh";
    empty_table(2);
    hand(0, "palmain buildStart fadge eoan nesh");
    refused(with_gold, "cardNotNeeded", "Nesh");
    in_play("guildedCity");
    ck_assert_str_eq(
        preview_at("build structure=city province=palmain cardsUsed=palmain,buildStart,fadge,eoan",
                   "scoreChange"),
        "[2,0]");
    play(with_gold);
    expect("players.0.scoreParts", "{'provinces':12,'city':2,'guildedCity':1}");
}

TEST(a_food_more_makes_a_roadside_inn)
{
    empty_table(2);
    in_play("roadsideInns");
    hand(0, "blore buildStart fadge marketStart");
    play("build structure=road province=blore to=palmain "
         "cardsUsed=blore,buildStart,fadge,marketStart");
    expect_event("{'card':'marketStart','use':'food','amount':1}");
    expect("players.0.scoreParts", "{'provinces':9,'roads':2,'roadsideInns':1}");
}

TEST(the_lord_of_the_isles_scores_each_island_once)
{
    empty_table(2);
    in_play("lordOfTheIsles");
    own(0, "ictus nesh aporia");
    armies(0, "jeopigia", 3);
    armies(0, "kinabra", 3);
    play("endWar province=jeopigia");
    expect_event("'card':'lordOfTheIsles','points':3");
    expect("victoryCards.lordOfTheIsles.counters", "[2]");
    next_round();
    play("endWar province=kinabra");
    expect("players.0.scoreParts.lordOfTheIsles", "5");
    own(1, "aporia kinabra");
    play("pass");
    expect_no_event("scored");
}

TEST(the_master_of_the_seas_has_strictly_most_ships_in_three_once)
{
    empty_table(2);
    in_play("masterOfTheSeas");
    table.state.players[0].stock.ships = 5;
    table.state.players[0].pool.ships = 0;
    ships(0, "beast", 1);
    ships(0, "inland1", 1);
    ships(1, "serpent", 1);
    hand(0, "shipStart ship");
    play("placeShips sea=serpent cardsUsed=ship");
    expect_no_event("scored");
    play("placeShips sea=serpent cardsUsed=shipStart");
    expect_event("'seat':0,'card':'masterOfTheSeas','points':2");
    next_round();
    expect("victoryCards.masterOfTheSeas.counters", "[2]");
}

TEST(patronage_buys_a_counter_for_two_gold)
{
    empty_table(2);
    hand(0, "marketStart armyStart nesh");
    refused("patronage cardsUsed=marketStart,armyStart", "noCounter", "not one of this game");
    in_play("patronage");
    refused("patronage cardsUsed=marketStart", "notEnoughGold", "needs 2 gold; these cards give 1");
    play("patronage cardsUsed=marketStart,armyStart");
    expect("victoryCards.patronage.counters", "[1,1,1,1]");
    expect("players.0.scoreParts.patronage", "1");
}

TEST(patronage_runs_out)
{
    empty_table(2);
    emptied_by(1, "patronage");
    hand(0, "marketStart armyStart");
    refused("patronage cardsUsed=marketStart,armyStart", "noCounter", "no counter left");
}
