#include "games/mythotopia/tests/table.h"

TEST(the_army_improvement_gives_two_armies_or_a_gold)
{
    empty_table(2);
    hand(0, "army");
    play("placeArmies province=palmain cardsUsed=army");
    expect("map.palmain.armies", "2");
    hand(0, "army");
    play("buy armies=1 cardsUsed=army");
    expect_event("{'card':'army','use':'gold','amount':1}");
}

TEST(the_build_improvement_builds_or_gives_a_stone)
{
    empty_table(2);
    hand(0, "palmain build buildStart");
    play("build structure=castle province=palmain cardsUsed=palmain,build,buildStart");
    expect_event("{'card':'build','use':'stone','amount':1}");
    hand(0, "blore build marketStart");
    play("build structure=castle province=blore cardsUsed=blore,build,marketStart");
    expect_event("{'card':'build','use':'text'}");
}

TEST(the_market_gives_one_of_its_goods)
{
    empty_table(2);
    hand(0, "market palmain armyStart buildStart");
    assert_contains(legal("draft"), "cardsUsed=market\n");
    assert_contains(legal("build"), "castle province=palmain cardsUsed=buildStart,market,palmain");
    play("invade province=nusus cardsUsed=palmain,market,armyStart");
    expect_event("{'card':'market','use':'food','amount':1}");
}

TEST(the_ship_improvement_carries_an_invasion_and_also_gives_gold)
{
    empty_table(2);
    hand(0, "palmain armyStart shipStart ship");
    assert_contains(legal("draft"), "cardsUsed=ship\n");
    hand(0, "marketStart");
    play("invade province=nesh cardsUsed=palmain,armyStart,marketStart,ship");
    expect_event("{'card':'ship','use':'text'}");
}

TEST(the_alchemist_makes_any_other_card_two_gold)
{
    empty_table(2);
    in_play("patronage");
    hand(0, "alchemist queen marketStart");
    refused("draft card=hero cardsUsed=alchemist", "notEnoughGold", "1 gold");
    ck_assert_str_eq(preview_at("patronage cardsUsed=alchemist,queen", "scoreChange"), "[1,0]");
    ck_assert_str_eq(preview_at("draft card=hero cardsUsed=alchemist,queen", "events.1.card"),
                     "'hero'");
    play("buy armies=3 cardsUsed=alchemist,queen,marketStart");
    expect_event("{'card':'queen','use':'gold','amount':2,'with':'alchemist'},"
                 "{'card':'alchemist','use':'text'}");
}

TEST(the_alchemist_works_only_in_a_buy_draft_or_patronage)
{
    empty_table(2);
    hand(0, "alchemist queen mercenary");
    armies(0, "nusus", 1);
    refused("playCard card=mercenary province=nusus cardsUsed=alchemist,queen", "notEnoughGold",
            "Hiring a mercenary");
}

TEST(the_general_stands_for_any_province_in_an_invasion)
{
    empty_table(2);
    own(0, "hatchel");
    hand(0, "general armyStart marketStart buildStart");
    refused("build structure=castle province=palmain cardsUsed=general,buildStart,marketStart",
            "needProvinceCard", "Palmain");
    refused("invade province=nusus cardsUsed=general,marketStart", "notEnoughArmies", "1 army");
    play("invade province=welkin cardsUsed=general,armyStart,marketStart");
    expect_event("'from':'hatchel','route':'open','quantity':2,'defender':1");
}

TEST(the_general_is_an_army_when_a_province_card_is_played)
{
    empty_table(2);
    hand(0, "general palmain armyStart marketStart");
    play("invade province=nusus cardsUsed=general,palmain,armyStart,marketStart");
    expect_event("'quantity':3");
}

TEST(the_hero_wins_ties_until_the_war_ends)
{
    empty_table(2);
    hand(0, "hero palmain blore marketStart");
    play("invade province=nusus cardsUsed=hero,palmain,blore,marketStart");
    expect("map.nusus.war.sides.1", "{'seat':0,'strength':2,'parts':{'armies':2},'hero':true}");
    play("endTurn");
    play("endTurn");
    play("endWar province=nusus");
    armies(1, "nusus", 1);
    expect("map.nusus.war.sides.0", "{'seat':0,'strength':0,'parts':{}}");
}

TEST(the_hero_takes_a_tie_from_the_owner_and_from_another_attacker)
{
    empty_table(3);
    hand(0, "hero");
    armies(0, "welkin", 1);
    armies(1, "welkin", 1);
    armies(2, "welkin", 2);
    play("placeArmies province=welkin cardsUsed=hero");
    expect("map.welkin.war.winner", "0");
}

TEST(the_hero_is_a_plain_army_in_peace)
{
    empty_table(2);
    hand(0, "hero");
    play("placeArmies province=palmain cardsUsed=hero");
    armies(1, "palmain", 1);
    expect("map.palmain.war.sides.0", "{'seat':0,'strength':1,'parts':{'armies':1}}");
}

TEST(the_merchant_makes_a_card_with_a_symbol_one_food_gold_or_stone)
{
    empty_table(2);
    hand(0, "merchant palmain armyStart buildStart queen");
    refused("draft card=hero cardsUsed=merchant,queen", "notEnoughGold", "1 gold");
    refused("placeArmies province=palmain cardsUsed=merchant,palmain", "notEnoughArmies", "army");
    assert_contains(legal("draft"), "cardsUsed=merchant,palmain\n");
    assert_contains(legal("invade"), "nusus cardsUsed=armyStart,buildStart,merchant,palmain\n");
    play("build structure=castle province=palmain cardsUsed=palmain,buildStart,merchant,armyStart");
    expect_event("{'card':'armyStart','use':'stone','amount':1,'with':'merchant'}");
}

TEST(the_portal_reaches_any_province_as_over_an_open_border)
{
    empty_table(2);
    hand(0, "portal palmain armyStart marketStart");
    refused("invade province=welkin cardsUsed=portal,palmain,armyStart", "notEnoughFood", "1 food");
    play("invade province=welkin cardsUsed=portal,palmain,armyStart,marketStart");
    expect_event("'from':'palmain','route':'portal'");
}

TEST(the_portal_is_a_food_next_door)
{
    empty_table(2);
    hand(0, "portal palmain armyStart");
    play("invade province=nusus cardsUsed=portal,palmain,armyStart");
    expect_event("{'card':'portal','use':'food','amount':1}");
}

TEST(the_water_mill_doubles_one_cards_food_gold_or_stone)
{
    empty_table(2);
    hand(0, "waterMill palmain buildStart marketStart armyStart");
    refused("placeArmies province=palmain cardsUsed=armyStart,waterMill", "cardNotNeeded",
            "Water Mill");
    refused("buy armies=4 cardsUsed=armyStart,marketStart,waterMill", "notEnoughGold", "give 3.");
    play(
        "build structure=city province=palmain cardsUsed=palmain,buildStart,marketStart,waterMill");
    expect_event("{'card':'marketStart','use':'stone','amount':2,'with':'waterMill'}");
}

TEST(the_water_mill_doubles_an_improved_province)
{
    empty_table(2);
    reserve(0, "goldMine");
    hand(0, "waterMill nesh");
    play("buy armies=4 cardsUsed=nesh,waterMill");
    expect_event("'amount':4,'with':'waterMill'");
}

TEST(one_card_is_changed_once)
{
    empty_table(2);
    hand(0, "waterMill merchant palmain");
    refused("buy armies=2 cardsUsed=palmain,merchant,waterMill", "notEnoughGold", "give 1.");
}

TEST(the_alchemist_may_melt_another_helper)
{
    empty_table(2);
    hand(0, "alchemist merchant");
    play("buy armies=2 cardsUsed=alchemist,merchant");
    expect_event("{'card':'merchant','use':'gold','amount':2,'with':'alchemist'}");
}
