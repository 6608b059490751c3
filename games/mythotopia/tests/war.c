#include "games/mythotopia/tests/table.h"

TEST(an_owner_adds_terrain_castle_citadel_and_ships)
{
    empty_table(2);
    own(1, "shog");
    table.state.castles = table.state.citadels = cards("shog");
    armies(1, "shog", 1);
    ships(1, "inland1", 1);
    ships(1, "beast", 1);
    armies(0, "shog", 2);
    ships(0, "inland1", 2);
    expect(
        "map.shog.war",
        "{'winner':1,'sides':["
        "{'seat':1,'strength':7,'parts':{'armies':1,'ships':1,'rugged':1,'castle':2,'citadel':2}},"
        "{'seat':0,'strength':4,'parts':{'armies':2,'ships':2}}]}");
}

TEST(ships_count_from_every_sea_that_touches_the_province)
{
    empty_table(2);
    armies(0, "camarine", 1);
    ships(0, "beast", 1);
    ships(0, "serpent", 1);
    expect("map.camarine.war.sides.1.strength", "3");
}

TEST(a_neutral_province_has_its_printed_strength)
{
    empty_table(2);
    table.state.castles = cards("blore");
    armies(0, "blore", 4);
    expect("map.blore.war.sides.0", "{'seat':null,'strength':4,'parts':{'neutral':4}}");
    refused("endWar province=blore", "notWinning", "your strength is 4 against 4");
}

TEST(the_winner_takes_a_neutral_province_and_its_card)
{
    empty_table(2);
    armies(0, "iracund", 3);
    play("endWar province=iracund");
    expect_events(
        "[{'type':'warEnded','seat':0,'province':'iracund','defender':null,'conquered':true}]");
    expect("map.iracund", "{'owner':0,'defence':0}");
    expect("players.0.discards", "['iracund']");
    expect("players.0.stock", "{'armies':6,'ships':2,'towns':16,'cities':4}");
    expect("players.0.score", "6");
}

TEST_EACH(the_card_is_taken_from_wherever_it_is, PILE_COUNT)
{
    empty_table(2);
    put_in((enum pile)row, 1, "iracund");
    armies(0, "iracund", 1);
    play("endWar province=iracund");
    ck_assert(!set_overlaps(all_cards_of(&table.state.players[1]), cards("iracund")));
    expect("players.0.discards", "['iracund']");
    ck_assert(table.effects.revealed);
}

TEST(the_loser_gets_back_city_and_armies_but_castle_and_road_stay)
{
    empty_table(2);
    own(1, "iracund fadge");
    reserve(1, "armyStart shipStart buildStart");
    table.state.cities = table.state.castles = cards("iracund");
    road("iracund", "fadge");
    armies(1, "iracund", 1);
    armies(0, "iracund", 4);
    play("endWar province=iracund");
    expect("map.iracund", "{'owner':0,'defence':2,'castle':true,'roads':['fadge']}");
    expect("players.1.stock", "{'armies':6,'ships':2,'towns':16,'cities':4}");
    expect("players.1.reserveSize", "2");
    expect("players.1.reserveUsed", "3");
}

TEST(the_owner_wins_a_tie_and_keeps_its_armies_there)
{
    empty_table(2);
    armies(0, "palmain", 2);
    armies(1, "palmain", 2);
    play("endWar province=palmain");
    expect_event("'defender':0,'conquered':false");
    expect("map.palmain", "{'owner':0,'defence':2,'armies':2}");
    expect("players.1.stock.armies", "6");
    ck_assert(!table.effects.revealed);
}

TEST(an_attacker_must_be_stronger_than_every_other_side)
{
    empty_table(3);
    armies(0, "trogle", 3);
    armies(1, "trogle", 3);
    own(2, "margent");
    expect("map.trogle.war.winner", "null");
    refused("endWar province=trogle", "notWinning", "3 against 3");
    armies(0, "trogle", 1);
    play("endWar province=trogle");
    expect("map.trogle.owner", "0");
    expect("players.1.stock.armies", "6");
}

TEST(a_war_is_ended_only_as_the_first_action)
{
    empty_table(2);
    armies(0, "iracund", 3);
    armies(1, "nusus", 3);
    refused("endWar province=blore", "noWar", "no war in Blore");
    refused("endWar province=nusus", "notInWar", "Nusus");
    play("pass");
    refused("endWar province=iracund", "notFirstAction", "first action");
}

TEST(a_free_card_leaves_the_first_action)
{
    empty_table(2);
    hand(0, "militia");
    armies(0, "iracund", 3);
    play("playCard card=militia");
    play("endWar province=iracund");
    expect("map.iracund.owner", "0");
}
