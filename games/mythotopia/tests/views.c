#include "common/base/memory.h"
#include "games/mythotopia/rules/events.h"
#include "games/mythotopia/tests/table.h"

TEST(only_a_seat_and_admins_see_its_cards)
{
    static const char *const paths[] = {"players.0.hand", "players.0.deck", "players.0.discards",
                                        "players.0.removed"};
    empty_table(2);
    hand(0, "palmain");
    reserve(0, "armyStart");
    for (table.viewer = VIEWER_ADMIN; table.viewer < 2; table.viewer++) {
        bool may_see = table.viewer == 0 || table.viewer == VIEWER_ADMIN;
        for (size_t i = 0; i < COUNT_OF(paths); i++)
            ck_assert_int_eq(view_at(paths[i])[0] == '[', may_see);
        expect("players.0.handCount", "1");
        expect("players.0.reserve", "['armyStart']");
    }
    table.viewer = 0;
    expect("players.0.deck", "['buildStart','marketStart','shipStart']");
}

TEST(others_hear_how_many_cards_moved_in_secret)
{
    empty_table(2);
    hand(0, "mystic palmain armyStart");
    table.viewer = 1;
    play("discard cards=palmain,armyStart");
    expect_events("[{'type':'discarded','seat':0,'count':2}]");
    play("playCard card=mystic take=palmain");
    expect_event("{'type':'cardTaken','seat':0,'pile':'discards'}");
    play("removeCards cards=palmain");
    expect_event("{'type':'cardsRemoved','seat':0,'count':1},{'type':'drew','seat':0,'count':3},");
}

TEST(the_history_hides_the_same)
{
    empty_table(2);
    ck_assert_str_eq(logged("discard cards=palmain,armyStart", 0),
                     "{'action':'discard','cards':['armyStart','palmain']}");
    ck_assert_str_eq(logged("discard cards=palmain,armyStart", 1),
                     "{'action':'discard','count':2}");
    ck_assert_str_eq(logged("playCard card=counsellor cards=palmain", VIEWER_SPECTATOR),
                     "{'action':'playCard','card':'counsellor','count':1}");
    ck_assert_str_eq(logged("playCard card=philosopher take=palmain", 1),
                     "{'action':'playCard','card':'philosopher'}");
    ck_assert_str_eq(logged("returnProvinces provinces=lea,mome", 1),
                     "{'action':'returnProvinces','count':2}");
    ck_assert_str_eq(logged("reserve cards=palmain", 1),
                     "{'action':'reserve','cards':['palmain']}");
}

TEST(a_redeal_mixes_a_rivals_hidden_piles_only)
{
    struct seed seed = seed_from_text("again");
    dealt_table(2, "first");
    struct state before = table.state;
    table.rules.ruleset->redeal(table.setup, &table.state, seat_bit(0), &seed);
    const struct player *rival = &table.state.players[1];
    ck_assert_mem_eq(&table.state.players[0], &before.players[0], sizeof *rival);
    ck_assert(!set_equals(rival->piles[PILE_HAND], before.players[1].piles[PILE_HAND]));
    ck_assert(set_equals(all_cards_of(rival), all_cards_of(&before.players[1])));
    ck_assert_mem_eq(&table.state.rng.key, &seed, sizeof seed);
}

TEST(a_preview_shows_the_war_and_the_odds_of_the_draw)
{
    const char *invasion = "invade province=nusus cardsUsed=palmain,armyStart,shipStart";
    empty_table(2);
    hand(0, "palmain armyStart shipStart");
    put_in(PILE_DISCARDS, 0, "blore");
    armies(1, "mome", 1);
    ck_assert_str_eq(preview_at(invasion, "wars.nusus.sides.1.strength"), "2");
    ck_assert_str_eq(preview_at(invasion, "wars.mome"), "absent");
    ck_assert_str_eq(preview_at(invasion, "actionsLeft"), "1");
    ck_assert_str_eq(preview_at(invasion, "reveals"), "false");
    play("pass");
    ck_assert_str_eq(preview_at(invasion, "endsTurn"), "true");
    ck_assert_str_eq(preview_at(invasion, "draws"), "5");
    ck_assert_str_eq(preview_at(invasion, "events.2"), "{'type':'drew','seat':0,'count':2}");
    ck_assert_str_eq(preview_at(invasion, "drawOdds"),
                     "{'marketStart':1,'buildStart':1,"
                     "'blore':0.75,'palmain':0.75,'armyStart':0.75,'shipStart':0.75}");
}

TEST(a_damaged_event_is_left_out)
{
    empty_table(2);
    report_plain(&table.effects, EVENT_PASSED, 0);
    EFFECTS_ADD(&table.effects, EVENT_WAR_LAPSED, 0, 40);
    EFFECTS_ADD(&table.effects, EVENT_SHIPS_PLACED, 0, -1, 1);
    EFFECTS_ADD(&table.effects, EVENT_PAID, 0, -1);
    EFFECTS_ADD(&table.effects, EVENT_DREW, 0, 4000);
    EFFECTS_ADD(&table.effects, EVENT_INVADED, 0, 1);
    report_plain(&table.effects, EVENT_TYPE_COUNT, 0);
    report_plain(&table.effects, EVENT_PASSED, 2);
    report_plain(&table.effects, EVENT_PASSED, 1);
    expect_events("[{'type':'passed','seat':0},{'type':'passed','seat':1}]");
}

static const struct {
    const char *json, *code, *detail;
} malformed[] = {
    {"[]", "invalidField", "must be a JSON object"},
    {"{}", "missingField", "\"action\" is required"},
    {"{'action':'fly'}", "invalidField", "Choose from: invade, "},
    {"{'action':'pass','province':'lea'}", "unknownField", "no field \"province\""},
    {"{'action':'endWar'}", "missingField", "\"province\""},
    {"{'action':'endWar','province':'beast'}", "invalidField", "no province \"beast\""},
    {"{'action':'removeShips','sea':'lea'}", "invalidField", "no sea \"lea\""},
    {"{'action':'removeShips','sea':'beast','quantity':0}", "invalidField", "from 1 to 99"},
    {"{'action':'discard','cards':[]}", "invalidField", "1 to 32 keys"},
    {"{'action':'discard','cards':'lea'}", "invalidField", "1 to 32 keys"},
    {"{'action':'discard','cards':[1]}", "invalidField", "strings"},
    {"{'action':'discard','cards':['joker']}", "invalidField", "no card \"joker\""},
    {"{'action':'discard','cards':['lea','lea']}", "invalidField", "\"lea\" twice"},
    {"{'action':'buy','cardsUsed':['nesh']}", "invalidField", "1 or more"},
    {"{'action':'build','structure':'road','province':'lea','cardsUsed':['lea']}", "missingField",
     "\"to\""},
    {"{'action':'build','structure':'city','to':'lea'}", "unknownField", "\"to\""},
    {"{'action':'playCard','card':'mystic'}", "missingField", "\"take\""},
    {"{'action':'playCard','card':'marauders','province':'lea','rival':2}", "invalidField",
     "from 0 to 1"},
};

TEST(a_malformed_action_is_refused_by_field)
{
    empty_table(2);
    for (size_t i = 0; i < COUNT_OF(malformed); i++) {
        union action_space action;
        struct error error = {0};
        cJSON *json = parse_quoted(malformed[i].json);
        ck_assert(!referee_parse_action(REFEREE(table.rules), json, &action, &error));
        ck_assert_str_eq(error.code, malformed[i].code);
        assert_contains(error.detail, malformed[i].detail);
        cJSON_Delete(json);
    }
}
