#include "games/mythotopia/tests/table.h"

TEST(the_diplomat_ends_a_war_as_either_action)
{
    empty_table(2);
    hand(0, "diplomat");
    armies(0, "iracund", 3);
    armies(0, "nusus", 2);
    play("pass");
    refused("playCard card=diplomat province=nusus", "notWinning", "2 against 2");
    play("playCard card=diplomat province=iracund");
    expect_event("{'type':'cardPlayed','seat':0,'card':'diplomat','province':'iracund'}");
    expect("map.iracund.owner", "0");
    expect("turn", "1");
}

TEST(the_counsellor_swaps_cards_from_the_hand)
{
    empty_table(2);
    hand(0, "counsellor palmain armyStart");
    reserve(0, "buildStart");
    refused("playCard card=counsellor cards=buildStart", "cardNotHeld", "not in your hand.");
    refused("playCard card=counsellor cards=counsellor", "cardNotHeld", "is being played");
    play("playCard card=counsellor cards=palmain,armyStart");
    expect("players.0.hand", "['marketStart','shipStart']");
    expect("players.0.discards", "['armyStart','counsellor','palmain']");
    expect("actionsLeft", "2");
}

TEST(the_marauders_send_home_an_army_from_next_door)
{
    empty_table(2);
    hand(0, "marauders");
    own(1, "blore");
    armies(1, "blore", 2);
    armies(1, "welkin", 1);
    refused("playCard card=marauders province=welkin rival=1", "outOfReach", "Welkin is neither");
    refused("playCard card=marauders province=nusus rival=1", "noRivalArmy", "no army in Nusus");
    refused("playCard card=marauders province=blore rival=0", "noRivalArmy", "not your own");
    play("playCard card=marauders province=blore rival=1");
    expect_event("{'type':'armiesRemoved','seat':1,'province':'blore','quantity':1}");
    expect("players.1.stock.armies", "4");
}

TEST(the_marauders_may_drive_out_the_last_attacker)
{
    empty_table(2);
    hand(0, "marauders");
    armies(1, "palmain", 1);
    play("playCard card=marauders province=palmain rival=1");
    expect_event("{'type':'warLapsed','seat':1,'province':'palmain'}");
}

TEST(a_mercenary_counts_as_an_army_until_the_war_ends)
{
    empty_table(2);
    hand(0, "mercenary marketStart shipStart");
    armies(0, "nusus", 2);
    refused("playCard card=mercenary province=palmain cardsUsed=marketStart", "noWar", "Palmain");
    refused("playCard card=mercenary province=nusus cardsUsed=shipStart", "notEnoughGold",
            "1 gold");
    refused("playCard card=mercenary province=nusus cardsUsed=marketStart,mercenary",
            "cardNotNeeded", "cannot pay for itself");
    play("playCard card=mercenary province=nusus cardsUsed=marketStart");
    expect("map.nusus.war.sides.1.parts", "{'armies':2,'mercenaries':1}");
    expect("supply.mercenaries", "1");
    play("endWar province=nusus");
    expect("supply.mercenaries", "2");
    expect("players.0.stock.armies", "6");
}

TEST(a_mercenary_is_the_last_to_leave)
{
    empty_table(2);
    hand(0, "mercenary marketStart");
    armies(0, "nusus", 1);
    play("playCard card=mercenary province=nusus cardsUsed=marketStart");
    play("removeArmies province=nusus quantity=1");
    expect("map.nusus.war.sides.1.parts", "{'mercenaries':1}");
    play("removeArmies province=nusus");
    expect("map.nusus.war", "absent");
    expect("supply.mercenaries", "2");
}

TEST(a_defenders_mercenary_leaves_when_the_war_lapses)
{
    empty_table(2);
    hand(0, "mercenary marketStart marauders");
    armies(1, "palmain", 1);
    play("playCard card=mercenary province=palmain cardsUsed=marketStart");
    expect("map.palmain.defence", "1");
    play("playCard card=marauders province=palmain rival=1");
    expect("map.palmain.defence", "0");
}

TEST(there_are_two_mercenaries)
{
    empty_table(2);
    hand(0, "mercenary marketStart");
    armies(0, "nusus", 1);
    armies(1, "nusus", 1);
    table.state.players[1].mercenaries[set_first(cards("nusus"))] = 2;
    refused("playCard card=mercenary province=nusus cardsUsed=marketStart", "supplyEmpty", "All 2");
}

TEST(the_militia_moves_an_army_from_pool_to_stock)
{
    empty_table(2);
    reserve(0, "militia");
    play("playCard card=militia");
    expect("players.0.stock.armies", "7");
    expect("players.0.pool.armies", "7");
    expect("players.0.discards", "['militia']");
}

TEST(the_militia_needs_an_army_in_the_pool_but_is_one_itself)
{
    empty_table(2);
    hand(0, "militia");
    table.state.players[0].stock.armies = 14;
    table.state.players[0].pool.armies = 0;
    refused("playCard card=militia", "poolTooSmall", "no army left");
    play("placeArmies province=palmain cardsUsed=militia");
    expect("map.palmain.armies", "1");
}

TEST(the_mystic_takes_another_card_from_the_discards)
{
    empty_table(2);
    hand(0, "mystic");
    put_in(PILE_DISCARDS, 0, "armyStart");
    refused("playCard card=mystic take=mystic", "notInPile", "Mystic is not in your discards");
    refused("playCard card=mystic take=palmain", "notInPile", "Palmain");
    play("playCard card=mystic take=armyStart");
    expect("players.0.hand", "['armyStart']");
    ck_assert(!table.effects.revealed);
}

TEST(the_philosopher_takes_a_chosen_card_from_the_deck)
{
    empty_table(2);
    hand(0, "philosopher armyStart");
    refused("playCard card=philosopher take=armyStart", "notInPile", "not in your deck");
    play("playCard card=philosopher take=palmain");
    expect_event("{'type':'cardTaken','seat':0,'pile':'deck','card':'palmain'}");
    expect("players.0.hand", "['armyStart','palmain']");
    ck_assert(table.effects.revealed);
}

TEST(providence_draws_two)
{
    empty_table(2);
    hand(0, "providence");
    play("playCard card=providence");
    expect("players.0.handCount", "2");
    expect("actionsLeft", "2");
    ck_assert(table.effects.revealed);
}

TEST(a_free_card_is_played_once_a_turn)
{
    empty_table(2);
    hand(0, "militia mystic");
    play("playCard card=militia");
    play("playCard card=mystic take=militia");
    expect("usedThisTurn", "['militia','mystic']");
    refused("playCard card=militia", "alreadyPlayed", "Militia");
    play("endTurn");
    play("endTurn");
    play("playCard card=militia");
    expect("players.0.pool.armies", "6");
}

TEST(only_a_held_card_with_a_text_to_play_is_played)
{
    empty_table(2);
    hand(0, "queen hero");
    refused("playCard card=queen", "notPlayable", "lies in your reserve");
    refused("playCard card=hero", "notPlayable", "cards that pay");
    refused("playCard card=providence", "cardNotHeld", "Providence");
}
