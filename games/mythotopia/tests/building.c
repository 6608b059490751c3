#include "games/mythotopia/tests/table.h"

TEST(a_city_costs_two_stone_and_frees_its_town)
{
    empty_table(2);
    hand(0, "palmain buildStart marketStart fadge");
    refused("build structure=city province=palmain cardsUsed=palmain,buildStart,fadge",
            "notEnoughStone", "Building a city needs 2 stone; these cards give 1.");
    play("build structure=city province=palmain cardsUsed=palmain,buildStart,fadge,marketStart");
    expect_event("{'type':'built','seat':0,'structure':'city','province':'palmain'},"
                 "{'type':'scored','seat':0,'card':'city','points':2}");
    expect("map.palmain.city", "true");
    expect("players.0.stock", "{'armies':6,'ships':2,'towns':17,'cities':3}");
    expect("players.0.reserveSize", "3");
    expect("victoryCards.city.counters", "[2,2,2,2,2]");
}

TEST(a_castle_costs_one_stone)
{
    empty_table(2);
    hand(0, "palmain buildStart marketStart");
    play("build structure=castle province=palmain cardsUsed=palmain,buildStart,marketStart");
    expect("map.palmain", "{'owner':0,'defence':2,'castle':true}");
    expect("players.0.scoreParts", "{'provinces':3,'castle':1}");
    expect("supply.castles", "8");
}

TEST_EACH(either_ends_card_builds_a_road, 2)
{
    empty_table(2);
    hand(0, "blore quean buildStart marketStart");
    play(row ? "build structure=road province=quean to=blore cardsUsed=blore,buildStart,marketStart"
             : "build structure=road province=quean to=blore "
               "cardsUsed=quean,buildStart,marketStart");
    expect("map.blore.roads", "['quean']");
    expect("map.quean.roads", "['blore']");
    expect("players.0.scoreParts.roads", "2");
    expect("supply.roads", "8");
}

TEST(building_needs_a_build_card_and_the_provinces_card)
{
    empty_table(2);
    hand(0, "palmain fadge buildStart marketStart");
    refused("build structure=castle province=palmain cardsUsed=palmain,marketStart",
            "needBuildCard", "Building a castle needs a build card.");
    refused("build structure=castle province=palmain cardsUsed=fadge,buildStart,marketStart",
            "needProvinceCard", "the card of Palmain.");
    refused("build structure=castle province=fadge cardsUsed=fadge,buildStart", "notEnoughStone",
            "1 stone");
    refused("build structure=castle province=welkin cardsUsed=fadge,buildStart,marketStart",
            "notYourProvince", "Welkin");
}

TEST(a_road_carries_a_card_to_the_site)
{
    empty_table(2);
    own(0, "blore");
    road("blore", "palmain");
    hand(0, "palmain buildStart marketStart");
    play("build structure=castle province=blore cardsUsed=palmain,buildStart,marketStart");
    expect("map.blore.castle", "true");
}

TEST(a_road_joins_your_neighbouring_provinces_not_across_mountains)
{
    empty_table(2);
    hand(0, "diclesium fadge buildStart");
    refused("build structure=road province=diclesium to=fadge cardsUsed=diclesium,fadge,buildStart",
            "mountains", "between Diclesium and Fadge");
    refused("build structure=road province=fadge to=palmain cardsUsed=fadge,buildStart",
            "outOfReach", "Fadge does not border Palmain");
    refused("build structure=road province=fadge to=fadge cardsUsed=fadge,buildStart", "outOfReach",
            "Fadge does not border Fadge");
    refused("build structure=road province=fadge to=mome cardsUsed=fadge,buildStart",
            "notYourProvince", "Mome");
}

TEST(nothing_is_built_twice)
{
    empty_table(2);
    hand(0, "palmain blore buildStart");
    table.state.cities = table.state.castles = cards("palmain");
    road("palmain", "blore");
    refused("build structure=city province=palmain cardsUsed=palmain", "alreadyBuilt", "a city");
    refused("build structure=castle province=palmain cardsUsed=palmain", "alreadyBuilt", "castle");
    refused("build structure=road province=palmain to=blore cardsUsed=palmain", "alreadyBuilt",
            "already joins Palmain and Blore");
}

TEST(the_pieces_run_out)
{
    define("amounts.roads", "1");
    empty_table(2);
    hand(0, "palmain blore nusus lea eoan");
    table.state.cities = cards("blore nusus lea eoan");
    table.state.castles = cards("blore nusus lea eoan mome nesh shog darb grimp");
    road("palmain", "blore");
    refused("build structure=city province=palmain cardsUsed=palmain", "stockTooSmall", "All 4");
    refused("build structure=castle province=palmain cardsUsed=palmain", "supplyEmpty", "All 9");
    refused("build structure=road province=palmain to=nusus cardsUsed=palmain", "supplyEmpty",
            "roads");
}

TEST(one_may_build_when_the_victory_card_is_empty)
{
    empty_table(2);
    emptied_by(1, "castle");
    hand(0, "palmain buildStart marketStart");
    play("build structure=castle province=palmain cardsUsed=palmain,buildStart,marketStart");
    expect_no_event("scored");
    expect("map.palmain.castle", "true");
}

TEST(a_cost_comes_from_the_amounts)
{
    define("amounts.cityStone", "1");
    empty_table(2);
    hand(0, "palmain buildStart marketStart");
    play("build structure=city province=palmain cardsUsed=palmain,buildStart,marketStart");
    assert_contains(setup_at("actions.build.description"), "1 for a city");
}
