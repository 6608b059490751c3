// Coins, retreats, terrain and abilities. A zombie in the corner keeps the round going.
#include "games/doomball/tests/table.h"

#define assert_defence(action, parts) assert_contains(preview_of(action), "\"defence\":{" parts "}")
#define DEFENCE(printed, terrain, moved, leadership, total)               \
    "\"printed\":" #printed ",\"terrain\":" #terrain ",\"moved\":" #moved \
    ",\"leadership\":" #leadership ",\"total\":" #total
#define assert_odds(action, destroyed, driven_back, hit, unharmed)                        \
    assert_contains(preview_of(action),                                                   \
                    "\"odds\":{\"destroyed\":" #destroyed ",\"drivenBack\":" #driven_back \
                    ",\"hit\":" #hit ",\"unharmed\":" #unharmed "}")

TEST(fewer_hits_than_the_defence_stay_as_many_drive_back_and_more_destroy)
{
    static const char *const results[][2] = {
        {"attack 32 22 TTT", "zombies 00, swordsmen 22 | thane 32"},
        {"attack 32 22 THT", "zombies 00, swordsmen 22 hits:1 | thane 32"},
        {"attack 32 22 HTH", "zombies 00, swordsmen 12 hits:2 | thane 32"},
        {"attack 32 22 HHH", "zombies 00 | thane 32"},
    };
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        begin("", "zombies 00, swordsmen 22", "thane 32");
        assert_odds("attack 32 22", 0.125, 0.375, 0.375, 0.125);
        play(results[i][0]);
        assert_board(results[i][1]);
        ck_assert(table.effects.revealed);
    }
    assert_told("\"coins\":[true,true,true],\"hits\":3,\"defence\":2}");
}

TEST(hits_add_up_and_are_lost_as_their_turn_starts)
{
    begin("", "zombies 00, thane 22", "dwarves 31, dwarves 32");
    play("attack 31 22 HH");
    assert_odds("attack 32 22", 0.25, 0.5, 0, 0.25);
    play("attack 32 22 HT");
    assert_board("zombies 00, thane 12 hits:3 | dwarves 31, dwarves 32");
    play("endTurn");
    assert_board("zombies 00, thane 12 | dwarves 31, dwarves 32");
}

TEST(an_attack_with_no_hit_does_nothing_whatever_the_hits_before)
{
    begin("=22", "zombies 00, spearelves 22", "dwarves 32, rifledwarves 31");
    play("attack 32 22 HH; attack 31 12 TT");
    assert_board("zombies 00, spearelves 12 hits:2 | rifledwarves 31, dwarves 32");
}

TEST(a_retreat_is_straight_else_to_a_free_diagonal_and_by_a_coin_between_two)
{
    static const char *const retreats[][3] = {
        {"#12", "attack 32 22 HT", "spearelves 12 hits:1 | dwarves 32"},
        {"^12 ^21", "attack 32 22 HT", "spearelves 23 hits:1 | dwarves 32"},
        {"^12 ^23", "attack 32 22 HT", "spearelves 21 hits:1 | dwarves 32"},
        {"^12", "attack 32 22 HTT", "spearelves 21 hits:1 | dwarves 32"},
        {"^12", "attack 32 22 HTH", "spearelves 23 hits:1 | dwarves 32"},
    };
    for (size_t i = 0; i < COUNT_OF(retreats); i++) {
        begin(retreats[i][0], "spearelves 22", "dwarves 32");
        play(retreats[i][1]);
        assert_board(retreats[i][2]);
    }
    assert_told("\"from\":\"22\",\"to\":\"23\",\"byCoin\":true");
}

TEST(back_is_towards_a_units_own_edge_whoever_hits_it)
{
    begin("", "dwarves 42", "spearelves 32, zombies 41");
    play("endTurn; attack 42 32 HT");
    assert_board("dwarves 42 | zombies 41, spearelves 43 hits:1");
}

TEST(a_unit_that_must_retreat_and_cannot_is_destroyed)
{
    begin("^12", "zombies 21, spearelves 22", "dwarves 23");
    assert_odds("attack 23 22", 0.75, 0, 0, 0.25);
    play("attack 23 22 HT");
    assert_told("\"cell\":\"22\",\"cause\":\"cornered\"");
    begin("", "zombies 00, spearelves 03", "dwarves 13");
    play("attack 13 03 HT");
    assert_board("zombies 00 | dwarves 13");
    begin("", "zombies 00, poisonbloom 22", "dwarves 32");
    play("attack 32 22 HH");
    assert_board("zombies 00 | dwarves 32");
}

TEST(forests_forts_and_towers_add_defence_and_a_hill_only_against_a_neighbour)
{
    static const char *const covers[] = {"#22", "=22", "!22"};
    for (size_t i = 0; i < COUNT_OF(covers); i++) {
        begin(covers[i], "spearelves 22", "rifledwarves 31, rifledwarves 42");
        assert_defence("attack 31 22", DEFENCE(1, 1, 0, 0, 2));
        assert_defence("attack 42 22", DEFENCE(1, 1, 0, 0, 2));
    }
    begin("-22", "spearelves 22", "rifledwarves 31, rifledwarves 42");
    assert_defence("attack 31 22", DEFENCE(1, 1, 0, 0, 2));
    assert_defence("attack 42 22", DEFENCE(1, 0, 0, 0, 1));
    play("attack 31 22 HT");
    assert_board("spearelves 22 hits:1 | rifledwarves 31, rifledwarves 42");
}

TEST(a_starred_defence_counts_a_move_in_the_last_turn_and_not_a_retreat)
{
    begin("", "cavalry 12", "rifledwarves 32, rifledwarves 31");
    play("endTurn; move 12 22; endTurn");
    assert_defence("attack 32 22", DEFENCE(1, 0, 1, 0, 2));
    play("endTurn; endTurn");
    assert_defence("attack 32 22", DEFENCE(1, 0, 0, 0, 1));
    play("attack 32 22 HT");
    assert_defence("attack 31 12", DEFENCE(1, 0, 0, 0, 1));
}

TEST(a_river_tosses_a_coin_and_heads_is_a_hit_as_in_an_attack)
{
    static const char *const fords[][3] = {
        {"knights 42", "move 42 22 T", "zombies 00 | knights 22"},
        {"knights 42", "move 42 22 H", "zombies 00 | knights 22 hits:1"},
        {"wolfriders 42", "move 42 22 H", "zombies 00 | wolfriders 42 hits:1"},
        {"spearmen 42", "move 42 32 H", "zombies 00 | spearmen 32 hits:1"},
        {"horsemen 42", "move 42 22 H", "zombies 00 | horsemen 22 hits:1"},
    };
    for (size_t i = 0; i < COUNT_OF(fords); i++) {
        begin("Y32", "zombies 00", fords[i][0]);
        play(fords[i][1]);
        assert_board(fords[i][2]);
    }
}

TEST(hits_from_rivers_add_up_and_last_through_the_enemys_turn)
{
    begin("Y32 Y22", "zombies 00", "knights 42, zombies 70");
    assert_odds("move 42 22", 0.125, 0.125, 0.5, 0.25);
    play("move 42 22 HHT; endTurn");
    assert_board("zombies 00 | knights 32 hits:2, zombies 70");
    play("endTurn");
    assert_board("zombies 00 | knights 32, zombies 70");
}

TEST(a_retreat_into_a_river_tosses_its_coin_too)
{
    begin("Y12", "zombies 00, spearelves 22", "dwarves 32");
    assert_odds("attack 32 22", 0.5, 0.25, 0, 0.25);
    play("attack 32 22 HTT");
    assert_board("zombies 00, spearelves 12 hits:1 | dwarves 32");
    begin("Y12", "zombies 00, spearelves 22", "dwarves 32");
    play("attack 32 22 HTH");
    assert_board("zombies 00 | dwarves 32");
    // Beside its leader it has the defence to be driven back again.
    begin("Y12", "thane 11, spearelves 22", "dwarves 32");
    play("attack 32 22 HTH");
    assert_board("spearelves 02 hits:2, thane 11 | dwarves 32");
}

TEST(steadfast_never_retreats_and_falls_to_one_more_hit)
{
    begin("", "zombies 00, spearmen 22", "dwarves 31, dwarves 32");
    assert_odds("attack 32 22", 0.25, 0, 0.5, 0.25);
    play("attack 32 22 HT");
    assert_told("stoodFast");
    play("attack 31 22 TH");
    assert_board("zombies 00 | dwarves 31, dwarves 32");
}

TEST(a_pin_needs_a_hit_stops_a_move_but_no_attack_and_lifts_as_its_makers_turn_starts)
{
    begin("", "dwarves 22", "rangers 31, rangers 32");
    play("attack 31 22 TT");
    assert_board("dwarves 22 | rangers 31, rangers 32");
    play("attack 32 22 HT; endTurn");
    assert_refused("move 22 12", "pinned");
    play("attack 22 32 TT");
    assert_board("dwarves 22 pinned | rangers 31, rangers 32");
    play("endTurn");
    assert_board("dwarves 22 | rangers 31, rangers 32");
}

TEST(a_pinned_unit_that_must_retreat_is_destroyed)
{
    begin("", "zombies 00, dwarves 22", "rangers 32, dwarves 31");
    play("attack 32 22 HT; attack 31 22 HT");
    assert_told("\"cause\":\"pinned\"");
    begin("", "zombies 00, spearelves 22", "rangers 32");
    assert_odds("attack 32 22", 0.75, 0, 0, 0.25);
}

TEST(pinned_and_steadfast_stands_since_it_need_not_retreat)
{
    begin("", "spearmen 22", "rangers 32");
    play("attack 32 22 HT");
    assert_board("spearmen 22 hits:1 pinned | rangers 32");
}

TEST(overrun_follows_a_neighbour_that_is_destroyed_or_driven_back)
{
    static const char *const results[][2] = {
        {"attack 32 22 HTTT", "zombies 00, dwarves 22 hits:1 | troll 32"},
        {"attack 32 22 HHTT", "zombies 00, dwarves 12 hits:2 | troll 22"},
        {"attack 32 22 HHHT", "zombies 00 | troll 22"},
    };
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        begin("", "zombies 00, dwarves 22", "troll 32");
        play(results[i][0]);
        assert_board(results[i][1]);
    }
}

TEST(overrun_is_a_move_for_pins_rivers_and_a_starred_defence)
{
    begin("", "rangers 22, zombies 00", "troll 32");
    play("endTurn; attack 22 32 HT; endTurn; attack 32 22 HHHH");
    assert_board("zombies 00 | troll 32 pinned");
    begin("Y22", "zombies 00, zombies 22", "maddwarves 32");
    play("attack 32 22 HHTH");
    assert_board("zombies 00 | maddwarves 32 hits:1");
    begin("", "dwarves 12, zombies 22", "horsemen 32");
    play("attack 32 22 HH; endTurn");
    assert_defence("attack 12 22", DEFENCE(1, 0, 1, 0, 2));
}

TEST(piercing_looks_at_the_printed_defence_alone)
{
    begin("=31", "dwarves 32, zombies 31", "ghosts 41");
    assert_contains(preview_of("attack 41 32"), "\"piercing\":1,\"total\":2");
    assert_contains(preview_of("attack 41 31"), "\"piercing\":0,\"total\":1");
    play("attack 41 32 TT");
}

TEST(charging_adds_a_coin_only_in_the_turn_of_the_move)
{
    begin("", "thane 22", "knights 42");
    assert_contains(preview_of("move 42 32"), "\"targets\":[\"22\"]");
    play("move 42 32; attack 32 22 TTT; endTurn; endTurn; attack 32 22 TT");
}

TEST(the_first_coin_of_an_explosive_attack_always_hits)
{
    begin("", "thane 22", "human.mage 42");
    assert_odds("attack 42 22", 0.125, 0.375, 0.5, 0);
    play("attack 42 22 TTT");
    assert_told("\"coins\":[true,false,false,false],\"hits\":1");
}

TEST(a_coward_acts_only_with_a_friend_beside_it)
{
    begin("*32", "zombies 22", "goblins 32, troll 52");
    assert_refused("attack 32 22", "cowardly");
    assert_refused("move 32 42", "cowardly");
    assert_contains(state_for(1), "\"cowed\":true");
    play("move 52 42; move 32 31");
    assert_refused("attack 31 22", "cowardly");
    begin("", "zombies 22", "goblins 32, troll 42");
    play("attack 32 22 T; endTurn");
    assert_board("zombies 22 | goblins 32, troll 42");
}

TEST(cowards_alone_all_retreat_as_their_own_turn_ends)
{
    begin("", "goblins 24", "goblins 32, goblins 52");
    assert_contains(preview_of("endTurn"), "panicked");
    play("endTurn");
    assert_board("goblins 24 | goblins 42, goblins 62");
}

TEST(a_coward_that_cannot_retreat_is_destroyed)
{
    begin("", "rangers 22", "slavers 32, zombies 70");
    play("endTurn; attack 22 42 HT; endTurn; endTurn");
    assert_board("rangers 22 | zombies 70");
    begin("", "zombies 00", "goblins 72");
    play("endTurn");
    ck_assert_str_eq(outcome(), "defender wipedOut");
}

TEST(leadership_is_for_friends_beside_it_and_adds_to_a_fort_and_to_another_leader)
{
    begin("=22", "thane 12, dwarves 22, dwarves 24", "cannon 32, general 33");
    assert_defence("attack 32 22", DEFENCE(2, 1, 0, 1, 4));
    assert_defence("attack 32 24", DEFENCE(2, 0, 0, 0, 2));
    assert_defence("attack 32 12", DEFENCE(3, 0, 0, 0, 3));
    play("attack 32 22 HHH");
    assert_contains(board_in_words(), "dwarves 22 hits:3");
    begin("", "warsinger 21, spearelves 22, warsinger 23", "dwarves 32");
    assert_defence("attack 32 22", DEFENCE(1, 0, 0, 2, 3));
}

TEST(the_games_own_coins_fall_as_the_odds_say)
{
    enum {
        TRIALS = 4000
    };
    int destroyed = 0;
    begin("Y21 ^12", "zombies 00, spearelves 22", "dwarves 32");
    assert_odds("attack 32 22", 0.375, 0.375, 0, 0.25);
    struct action attack = {ACTION_ATTACK, doom_cell_named("32"), .to = doom_cell_named("22")};
    for (int i = 0; i < TRIALS; i++) {
        struct state after = table.state;
        doom_apply(table.setup, &after, 0, &attack, &(struct effects){0}, NULL);
        destroyed += __builtin_popcountll(after.held[1]) == 1;
        table.state.rng = after.rng;
    }
    ck_assert_double_eq_tol((double)destroyed / TRIALS, 0.375, 0.025);
}
