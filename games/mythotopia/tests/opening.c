#include "games/mythotopia/tests/table.h"

TEST_EACH(the_deal_follows_the_table, 3)
{
    static const struct {
        int provinces, towns, counters;
    } rows[] = {{11, 18, 6}, {8, 18, 7}, {6, 14, 7}};
    int seats = row + 2;
    dealt_table(seats, "deal");
    for (int seat = 0; seat < seats; seat++) {
        const struct player *player = &table.state.players[seat];
        ck_assert_int_eq(set_count(player->provinces), rows[row].provinces);
        ck_assert_int_eq(towns_in_stock(table.setup, &table.state, player),
                         rows[row].towns - rows[row].provinces);
        ck_assert(set_equals(all_cards_of(player), set_union(player->provinces, start_cards())));
        ck_assert_int_eq(set_count(player->piles[PILE_HAND]), seat == 3 ? 6 : 5);
    }
    ck_assert_int_eq(__builtin_popcount(table.state.counters[VICTORY_ROADS]), rows[row].counters);
    ck_assert_int_eq(set_count(table.state.display), 16);
    ck_assert_int_eq(set_count(table.state.victories), 7);
    expect("players.0.pool", "{'armies':8,'ships':3}");
    expect("players.0.stock.armies", "6");
    expect("players.0.stock.ships", "2");
    expect("players.0.stock.cities", "4");
    expect("supply", "{'roads':9,'castles':9,'mercenaries':2}");
    expect("turn", "0");
}

TEST(every_card_turns_up_and_markers_lie_apart_on_neutral_land)
{
    const struct state *state = &table.state;
    struct set improvements = EMPTY_SET;
    struct set victories = EMPTY_SET;
    struct quick_rng rng = {1};
    define("options.setup", "'draft'");
    dealt_table(4, "any");
    for (int game = 0; game < 200; game++) {
        deal_again(&rng);
        improvements = set_union(improvements, state->display);
        victories = set_union(victories, state->victories);
        struct set marked =
            set_union(state->citadels, set_union(state->dragons, state->runestones));
        ck_assert_int_eq(set_count(marked), set_has(state->victories, VICTORY_CITADEL) +
                                                3 * set_has(state->victories, VICTORY_DRAGONS) +
                                                4 * set_has(state->victories, VICTORY_RUNESTONES));
        SET_EACH (province, marked)
            ck_assert_int_eq(owner_of(state, province), NONE);
    }
    ck_assert_int_eq(set_count(improvements), 29);
    ck_assert_int_eq(set_count(victories), 13);
}

TEST(the_victory_cards_have_their_counters)
{
    static const char *const counters[][2] = {
        {"victoryCards.castle.counters", "[1,1,1,1,1,1,1]"},
        {"victoryCards.city.counters", "[2,2,2,2,2,2,2]"},
        {"victoryCards.roads.counters", "[2,2,2,2,2,2,2]"},
        {"victoryCards.citadel.counters", "[3]"},
        {"victoryCards.hereBeDragons.counters", "[2,2,2]"},
        {"victoryCards.runestones.counters", "[2,2,2,2]"},
        {"victoryCards.defenderOfTheRealm.counters", "[1,1,1,1,1,1]"},
        {"victoryCards.spoilsOfWar.counters", "[1,1,1,1,1,1]"},
        {"victoryCards.guildedCity.counters", "[1,1,1,1]"},
        {"victoryCards.roadsideInns.counters", "[1,1,1,1]"},
        {"victoryCards.lordOfTheIsles.counters", "[2,3]"},
        {"victoryCards.masterOfTheSeas.counters", "[2,2]"},
        {"victoryCards.patronage.counters", "[1,1,1,1,1]"},
    };
    dealt_table(3, "any");
    for (int victory = 0; victory < VICTORY_COUNT; victory++)
        ck_assert_str_eq(setup_at(counters[victory][0]), counters[victory][1]);
}

TEST(every_amount_in_a_text_is_filled_in)
{
    dealt_table(2, "any");
    ck_assert_str_eq(setup_at("cards.queen"),
                     "{'name':'Queen','symbols':[],'kind':'improvement',"
                     "'text':'Your hand refills to 6 cards.','timing':'reserve'}");
    for (const char *brace = setup_at(""); (brace = strchr(brace, '{')); brace++)
        ck_assert_msg(brace[1] == '\'', "%.40s", brace);
}

// Each of three seats holds ten provinces, among them two that the test knows.
static void draft_table(void)
{
    define("options.setup", "'draft'");
    empty_table(3);
    own(0, "ambsace aporia blore camarine coryphee custus darb diclesium dragonate");
    own(1, "eagre empyrean eoan fadge frampold galingale grimp hatchel ictus");
    own(2, "iracund jeopigia kakopyge kinabra lea malebolge margent mome nesh");
}

TEST(in_the_draft_all_return_two_provinces_at_once_and_in_secret)
{
    draft_table();
    ck_assert_uint_eq(table.rules.ruleset->seats_to_move(table.setup, &table.state), 7);
    play_as(2, "returnProvinces provinces=lea,mome");
    expect("players.2.returning", "['lea','mome']");
    ck_assert(!table.effects.revealed);

    table.viewer = 0;
    expect_events("[{'type':'provincesChosen','seat':2,'count':2}]");
    expect("players.2.hasReturned", "true");
    expect("players.2.returning", "absent");
    expect("map.lea.owner", "2");
    ck_assert_int_eq(refusal_of(2, "returnProvinces provinces=lea,nesh").kind, ERROR_NOT_YOUR_TURN);

    play_as(0, "returnProvinces provinces=blore,darb");
    ck_assert_str_eq(preview_at("returnProvinces provinces=eoan,fadge", "events.1"), "absent");
    play_as(1, "returnProvinces provinces=eoan,fadge");
    expect_event("{'type':'provincesReturned','seat':2,'provinces':['lea','mome']}");
    ck_assert(table.effects.revealed);
    expect("map.lea", "{'defence':4}");
    expect("players.2.provinces", "8");
    expect("players.2.handCount", "5");
    expect("players.2.deckCount", "7");
    expect("turn", "0");
}

TEST(the_draft_takes_two_of_your_own_provinces_and_nothing_else)
{
    draft_table();
    refused("pass", "wrongPhase", "First choose 2 provinces");
    refused("returnProvinces provinces=blore", "wrongCount", "exactly 2 provinces, not 1");
    refused("returnProvinces provinces=blore,lea", "notYourProvince", "Lea");
}

TEST(the_draft_goes_on_without_a_seat_that_resigns)
{
    draft_table();
    play_as(1, "returnProvinces provinces=eoan,fadge");
    play_as(2, "returnProvinces provinces=lea,mome");
    resign(0);
    expect("phase", "'play'");
    expect("turn", "1");
}
