#include "games/mythotopia/tests/table.h"

TEST(armies_are_placed_in_your_own_province)
{
    empty_table(2);
    hand(0, "armyStart blore");
    play("placeArmies province=palmain cardsUsed=armyStart,blore");
    expect_event("{'type':'armiesPlaced','seat':0,'province':'palmain','quantity':3}");
    expect("map.palmain", "{'owner':0,'defence':3,'armies':3}");
    expect("players.0.stock.armies", "3");
}

TEST(armies_are_placed_in_a_war_you_are_in)
{
    empty_table(2);
    hand(0, "armyStart marketStart");
    armies(0, "iracund", 1);
    armies(1, "nusus", 1);
    refused("placeArmies province=nusus cardsUsed=armyStart", "notInWar", "Invade Nusus first");
    refused("placeArmies province=welkin cardsUsed=armyStart", "notYourProvince", "Welkin");
    refused("placeArmies province=iracund cardsUsed=marketStart", "notEnoughArmies", "1 army");
    refused("placeArmies province=iracund cardsUsed=armyStart quantity=6", "stockTooSmall",
            "You have 5 armies in stock, and need 6.");
    play("placeArmies province=iracund cardsUsed=armyStart quantity=1");
    expect("map.iracund.war.sides.1.strength", "2");
}

TEST(removing_armies_takes_an_action_and_no_cards)
{
    empty_table(2);
    armies(0, "palmain", 4);
    refused("removeArmies province=palmain quantity=5", "tooFewPieces", "You have 4 armies");
    refused("removeArmies province=blore", "tooFewPieces", "You have 0 armies in Blore");
    play("removeArmies province=palmain quantity=1");
    expect("map.palmain.armies", "3");
    expect("actionsLeft", "1");
    play("removeArmies province=palmain");
    expect("players.0.stock.armies", "6");
}

TEST(a_war_lapses_when_its_last_attacker_leaves)
{
    empty_table(2);
    armies(0, "iracund", 2);
    armies(1, "iracund", 1);
    play("removeArmies province=iracund");
    expect_no_event("warLapsed");
    expect("map.iracund.war.sides.1.seat", "1");
    play("endTurn");
    play("removeArmies province=iracund");
    expect_event("{'type':'warLapsed','seat':1,'province':'iracund'}");
    expect("map.iracund", "{'defence':2}");
}

TEST(an_owner_with_no_army_is_still_at_war)
{
    empty_table(2);
    armies(0, "palmain", 1);
    armies(1, "palmain", 1);
    play("removeArmies province=palmain");
    expect("map.palmain.war.winner", "1");
}

TEST(ships_go_to_a_sea_that_touches_your_province)
{
    empty_table(2);
    hand(0, "shipStart ship armyStart");
    refused("placeShips sea=beast cardsUsed=shipStart", "outOfReach", "touches Beast Sea");
    refused("placeShips sea=serpent cardsUsed=armyStart", "notEnoughShips", "1 ship symbol");
    play("placeShips sea=serpent cardsUsed=shipStart,ship");
    expect_event("{'type':'shipsPlaced','seat':0,'sea':'serpent','quantity':2}");
    expect("map.serpent", "{'ships':[2,0]}");
    hand(0, "shipStart");
    refused("placeShips sea=serpent cardsUsed=shipStart", "stockTooSmall", "0 ships");
}

TEST(ships_are_removed_without_cards)
{
    empty_table(2);
    ships(0, "beast", 2);
    refused("removeShips sea=serpent", "tooFewPieces", "0 ships in Serpent Sea");
    play("removeShips sea=beast quantity=1");
    expect_events("[{'type':'shipsRemoved','seat':0,'sea':'beast','quantity':1}]");
    play("removeShips sea=beast");
    expect("map.beast", "{}");
    expect("players.0.stock.ships", "2");
}

TEST(a_piece_costs_one_gold)
{
    empty_table(2);
    hand(0, "armyStart marketStart nesh");
    refused("buy armies=3 ships=1 cardsUsed=armyStart,marketStart,nesh", "notEnoughGold",
            "needs 4 gold; these cards give 3.");
    refused("buy ships=4 cardsUsed=nesh", "poolTooSmall", "8 armies and 3 ships");
    play("buy armies=2 ships=1 cardsUsed=armyStart,marketStart,nesh");
    expect_event("{'type':'bought','seat':0,'armies':2,'ships':1}");
    expect("players.0.pool", "{'armies':6,'ships':2}");
    expect("players.0.stock", "{'armies':8,'ships':3,'towns':16,'cities':4}");
}
