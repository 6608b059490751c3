#include "games/mythotopia/tests/table.h"

TEST(cavalry_adds_one_where_you_attack)
{
    empty_table(2);
    hand(0, "cavalry");
    armies(0, "nusus", 2);
    armies(1, "palmain", 1);
    expect("map.nusus.war.winner", "null");
    play("reserve cards=cavalry");
    expect("map.nusus.war.sides.1.parts", "{'armies':2,'cavalry':1}");
    expect("map.palmain.defence", "0");
}

TEST(limes_adds_one_where_you_defend)
{
    empty_table(2);
    reserve(0, "limes");
    armies(0, "nusus", 2);
    armies(1, "palmain", 1);
    expect("map.palmain.war.sides.0.parts", "{'limes':1}");
    expect("map.nusus.war.sides.1.strength", "2");
}

TEST(farming_makes_food_provinces_give_two)
{
    empty_table(2);
    hand(0, "blore palmain marketStart armyStart farming");
    refused("invade province=quean cardsUsed=blore,palmain,armyStart", "notEnoughFood", "give 1.");
    play("reserve cards=farming");
    refused("invade province=quean cardsUsed=blore,marketStart,armyStart", "notEnoughFood",
            "give 1.");
    play("invade province=quean cardsUsed=blore,palmain,armyStart");
    expect_event("{'card':'palmain','use':'food','amount':2}");
}

TEST(the_gold_mine_makes_gold_provinces_give_two)
{
    empty_table(2);
    reserve(0, "goldMine");
    hand(0, "nesh mome marketStart");
    refused("buy armies=6 cardsUsed=nesh,mome,marketStart", "notEnoughGold", "give 5.");
    play("buy armies=4 cardsUsed=nesh,mome");
    expect("players.0.reserve", "['goldMine']");
}

TEST(the_quarry_makes_stone_provinces_give_two)
{
    empty_table(2);
    reserve(0, "quarry");
    hand(0, "palmain fadge buildStart");
    play("build structure=city province=palmain cardsUsed=palmain,fadge,buildStart");
    expect("map.palmain.city", "true");
}

TEST(levies_make_army_provinces_give_two)
{
    empty_table(2);
    reserve(0, "levies");
    hand(0, "blore hero");
    play("placeArmies province=palmain cardsUsed=blore,hero");
    expect("map.palmain.armies", "3");
}

TEST(a_card_does_not_work_while_it_pays)
{
    empty_table(2);
    reserve(0, "goldMine ranger");
    hand(0, "nesh alchemist diclesium armyStart shipStart merchant");
    refused("buy armies=4 cardsUsed=nesh,goldMine,alchemist", "notEnoughGold", "give 3.");
    refused("invade province=fadge cardsUsed=diclesium,armyStart,shipStart,merchant,ranger",
            "mountains", "Fadge");
}

TEST(the_queen_refills_to_six)
{
    empty_table(2);
    own(0, "blore nusus");
    reserve(0, "queen");
    play("endTurn");
    expect("players.0.handCount", "6");
}

TEST(to_the_ranger_hills_are_open)
{
    empty_table(2);
    reserve(0, "ranger");
    hand(0, "blore armyStart shipStart");
    play("invade province=quean cardsUsed=blore,armyStart,shipStart");
    expect_event("'route':'open'");
}

TEST(to_the_ranger_mountains_are_hills)
{
    empty_table(2);
    reserve(0, "ranger");
    hand(0, "diclesium armyStart shipStart marketStart");
    refused("invade province=fadge cardsUsed=diclesium,armyStart,shipStart", "notEnoughFood",
            "needs 2 food");
    play("invade province=fadge cardsUsed=diclesium,armyStart,shipStart,marketStart");
    expect_event("'route':'hills'");
}

TEST(the_ranger_is_a_stone_too)
{
    empty_table(2);
    reserve(0, "ranger");
    hand(0, "palmain buildStart");
    play("build structure=castle province=palmain cardsUsed=palmain,buildStart,ranger");
    expect("players.0.reserve", "[]");
}

TEST(the_reserve_army_bars_invasions_for_a_round)
{
    empty_table(2);
    hand(0, "reserveArmy");
    hand(1, "blore armyStart shipStart");
    play("reserve cards=reserveArmy");
    play("endTurn");
    refused("invade province=palmain cardsUsed=blore,armyStart,shipStart", "protected", "Palmain");
    play("endTurn");
    expect_event("{'type':'cardExpired','seat':0,'card':'reserveArmy'}");
    expect("players.0.discards", "['reserveArmy']");
    play("endTurn");
    play("invade province=palmain cardsUsed=blore,armyStart,shipStart");
}

TEST(the_reserve_army_is_an_army_too)
{
    empty_table(2);
    reserve(0, "reserveArmy");
    play("placeArmies province=palmain cardsUsed=reserveArmy");
    expect("map.palmain.armies", "1");
}

TEST(the_reserve_army_does_not_stop_a_war_under_way)
{
    empty_table(2);
    reserve(1, "reserveArmy");
    hand(0, "armyStart");
    armies(0, "welkin", 1);
    play("placeArmies province=welkin cardsUsed=armyStart");
    expect("map.welkin.war.winner", "0");
}

TEST(the_reserve_army_cannot_return_in_the_turn_that_it_left)
{
    empty_table(2);
    reserve(1, "reserveArmy");
    hand(1, "mystic");
    play("endTurn");
    play("playCard card=mystic take=reserveArmy");
    refused("reserve cards=reserveArmy", "cannotReserve", "Reserve Army");
    play("endTurn");
    play("endTurn");
    play("reserve cards=reserveArmy");
}

TEST(the_scribe_makes_one_discard_a_turn_free)
{
    empty_table(2);
    reserve(0, "scribe");
    hand(0, "palmain armyStart");
    play("discard cards=palmain");
    expect("actionsLeft", "2");
    expect("usedThisTurn", "['scribe']");
    play("discard cards=armyStart");
    expect("actionsLeft", "1");
}

TEST(the_warehouse_takes_no_slot_and_adds_two)
{
    empty_table(2);
    reserve(0, "armyStart shipStart");
    hand(0, "warehouse palmain marketStart buildStart");
    play("reserve cards=warehouse,palmain,marketStart");
    expect("players.0.reserveSize", "4");
    expect("players.0.reserveUsed", "4");
    refused("reserve cards=buildStart", "reserveFull", "holds 4 cards");
}
