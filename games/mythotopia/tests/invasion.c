#include "games/mythotopia/tests/table.h"

TEST(an_invasion_takes_a_neighbours_card_food_and_armies)
{
    empty_table(2);
    hand(0, "palmain armyStart shipStart");
    play("invade province=iracund cardsUsed=shipStart,palmain,armyStart");
    expect_events("[{'type':'paid','seat':0,'cards':[{'card':'palmain','use':'province'},"
                  "{'card':'armyStart','use':'army','amount':2},"
                  "{'card':'shipStart','use':'food','amount':1}]},"
                  "{'type':'invaded','seat':0,'province':'iracund','from':'palmain',"
                  "'route':'open','quantity':2,'defender':null}]");
    expect("map.iracund.war.sides.1", "{'seat':0,'strength':2,'parts':{'armies':2}}");
    expect("players.0.stock.armies", "4");
    expect("players.0.discards", "['armyStart','palmain','shipStart']");
    expect("actionsLeft", "1");
    ck_assert(!table.effects.revealed);
}

TEST(cards_may_come_from_the_reserve)
{
    empty_table(2);
    hand(0, "palmain");
    reserve(0, "armyStart marketStart");
    play("invade province=iracund cardsUsed=palmain,armyStart,marketStart");
    expect("players.0.reserve", "[]");
}

TEST(the_way_that_places_most_armies_is_taken)
{
    empty_table(2);
    hand(0, "blore palmain armyStart shipStart");
    play("invade province=iracund cardsUsed=blore,palmain,armyStart,shipStart");
    expect_event("'from':'palmain','route':'open','quantity':3");
}

TEST(from_and_quantity_choose_another_way)
{
    empty_table(2);
    hand(0, "blore palmain armyStart");
    refused("invade province=iracund cardsUsed=blore,palmain,armyStart quantity=3",
            "notEnoughArmies", "needs 3 army symbols; these cards give 2.");
    refused("invade province=iracund cardsUsed=blore,palmain,armyStart from=palmain",
            "notEnoughFood", "Invading Iracund from Palmain needs 1 food");
    refused("invade province=iracund cardsUsed=blore,palmain,armyStart from=fadge",
            "notYourProvince", "Fadge");
    play("invade province=iracund cardsUsed=blore,palmain,armyStart from=blore quantity=1");
    expect_event("'from':'blore','route':'open','quantity':1");
}

TEST(symbols_over_the_cost_or_the_stock_are_lost)
{
    empty_table(2);
    hand(0, "palmain armyStart shipStart marketStart");
    armies(0, "palmain", 5);
    play("invade province=iracund cardsUsed=palmain,armyStart,shipStart,marketStart");
    expect_event("'quantity':1");
    expect("players.0.handCount", "0");
}

TEST(a_card_serves_one_purpose)
{
    empty_table(2);
    hand(0, "palmain blore armyStart shipStart");
    refused("invade province=iracund cardsUsed=palmain,armyStart", "notEnoughFood",
            "needs 1 food; these cards have none to spare.");
    refused("invade province=margent cardsUsed=blore,shipStart", "notEnoughArmies",
            "Invading Margent from Blore needs 1 army symbol;");
}

TEST(every_card_must_serve_a_purpose)
{
    empty_table(2);
    hand(0, "palmain armyStart shipStart buildStart");
    refused("invade province=iracund cardsUsed=palmain,armyStart,shipStart,buildStart",
            "cardNotNeeded", "has no use for Build.");
}

TEST(the_province_card_must_be_a_neighbours)
{
    empty_table(2);
    own(0, "blore");
    hand(0, "sorner armyStart shipStart");
    refused("invade province=iracund cardsUsed=sorner,armyStart,shipStart", "needProvinceCard",
            "Invading Iracund needs the card of Blore or Palmain.");
    refused("invade province=hatchel cardsUsed=sorner,armyStart,shipStart", "outOfReach",
            "None of your provinces");
    refused("invade province=iracund cardsUsed=sorner,armyStart,shipStart from=sorner",
            "outOfReach", "Sorner has no border or sea route to Iracund.");
    refused("invade province=iracund cardsUsed=palmain,armyStart,shipStart", "cardNotHeld",
            "Palmain is not in your hand or reserve");
}

TEST(hills_take_two_food)
{
    empty_table(2);
    hand(0, "blore armyStart shipStart marketStart");
    refused("invade province=quean cardsUsed=blore,armyStart,shipStart", "notEnoughFood",
            "Invading Quean from Blore crosses hills and needs 2 food; these cards give 1.");
    play("invade province=quean cardsUsed=blore,armyStart,shipStart,marketStart");
    expect_event("'route':'hills'");
}

TEST(mountains_cannot_be_crossed)
{
    empty_table(2);
    hand(0, "diclesium armyStart shipStart marketStart");
    refused("invade province=fadge cardsUsed=diclesium,armyStart,shipStart,marketStart",
            "mountains", "from Diclesium to Fadge");
    refused("invade province=iracund cardsUsed=diclesium,armyStart,shipStart,marketStart",
            "mountains", "from Diclesium to Iracund");
}

TEST(a_ship_card_carries_an_invasion_by_sea)
{
    empty_table(2);
    hand(0, "palmain armyStart shipStart marketStart");
    refused("invade province=kinabra cardsUsed=palmain,armyStart,marketStart", "needShipCard",
            "Invading Kinabra from Palmain by sea needs a ship card");
    refused("invade province=kinabra cardsUsed=palmain,armyStart,shipStart", "notEnoughFood",
            "by sea needs 1 food");
    play("invade province=kinabra cardsUsed=palmain,armyStart,shipStart,marketStart");
    expect_event("{'card':'shipStart','use':'text'}");
    expect_event("'route':'sea'");
    expect("players.0.stock.ships", "2");
}

TEST(a_sea_route_may_cross_two_joined_seas_only)
{
    empty_table(2);
    hand(0, "palmain armyStart shipStart marketStart");
    refused("invade province=frampold cardsUsed=palmain,armyStart,shipStart,marketStart",
            "outOfReach", "Frampold");
    play("invade province=ambsace cardsUsed=palmain,armyStart,shipStart,marketStart");
    expect_event("'route':'sea'");
}

TEST(a_card_stands_for_what_its_roads_reach)
{
    empty_table(2);
    own(0, "iracund fadge");
    hand(0, "palmain armyStart shipStart");
    road("fadge", "iracund");
    road("palmain", "iracund");
    play("invade province=mome cardsUsed=palmain,armyStart,shipStart");
    expect_event("'from':'fadge'");
}

TEST(a_chain_of_roads_stops_at_anothers_province)
{
    empty_table(2);
    own(0, "fadge");
    own(1, "iracund");
    hand(0, "palmain armyStart shipStart");
    road("palmain", "iracund");
    road("fadge", "iracund");
    refused("invade province=mome cardsUsed=palmain,armyStart,shipStart", "needProvinceCard",
            "the card of Fadge.");
}

TEST(invading_your_own_province_lists_what_the_cards_could_invade)
{
    empty_table(2);
    hand(0, "palmain armyStart shipStart");
    refused("invade province=palmain cardsUsed=palmain,armyStart,shipStart", "ownProvince",
            "could invade Blore, Diclesium, Iracund, Nusus or Scombroid.");
    refused("invade province=palmain cardsUsed=armyStart", "ownProvince", "could invade none.");
}

TEST(a_war_is_joined_once)
{
    empty_table(2);
    hand(0, "palmain armyStart shipStart");
    armies(0, "iracund", 1);
    armies(1, "nusus", 1);
    refused("invade province=iracund cardsUsed=palmain,armyStart,shipStart", "alreadyAtWar",
            "Place armies");
    play("invade province=nusus cardsUsed=palmain,armyStart,shipStart");
    expect("map.nusus.war.sides.2.seat", "1");
}

TEST(the_card_of_a_province_at_war_cannot_be_played)
{
    empty_table(2);
    hand(0, "palmain nusus armyStart shipStart");
    armies(1, "nusus", 1);
    refused("invade province=oxter cardsUsed=nusus,armyStart,shipStart", "cardAtWar", "Nusus");
    refused("invade province=iracund cardsUsed=palmain,armyStart,nusus", "cardAtWar", "Nusus");
    play("discard cards=nusus");
}

TEST(an_invasion_needs_an_army_in_stock)
{
    empty_table(2);
    hand(0, "palmain armyStart shipStart");
    armies(0, "palmain", 6);
    refused("invade province=iracund cardsUsed=palmain,armyStart,shipStart", "stockTooSmall",
            "You have 0 armies in stock");
}

TEST(each_attack_needs_a_town_in_stock)
{
    empty_table(4);
    own(0, "ambsace aporia camarine coryphee custus eagre eoan fadge grimp hatchel ictus lea");
    hand(0, "palmain armyStart shipStart");
    armies(0, "nusus", 1);
    expect("players.0.stock.towns", "1");
    refused("invade province=iracund cardsUsed=palmain,armyStart,shipStart", "noTown", "a town");
    table.state.cities = cards("lea");
    play("invade province=iracund cardsUsed=palmain,armyStart,shipStart");
}
