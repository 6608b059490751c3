// Movement, range and line of sight.
#include "games/doomball/tests/table.h"

#define assert_moves(from, cells) ck_assert_str_eq(choices(ACTION_MOVE, from), cells)
#define assert_targets(from, cells) ck_assert_str_eq(choices(ACTION_ATTACK, from), cells)

TEST(neighbours_are_those_of_the_hex_library_and_even_columns_sit_lower)
{
    int disagreements = 0;
    for (int a = 0; a < CELLS; a++) {
        for (int b = 0; b < CELLS; b++)
            disagreements +=
                are_neighbours(a, b) != (hex_distance(doom_cell_hex(a), doom_cell_hex(b)) == 1);
    }
    ck_assert_int_eq(disagreements, 0);
    begin("", "zombies 00", "spearmen 32, spearmen 65");
    assert_moves("32", "22 31 33 41 42 43");
    assert_moves("65", "54 55 64 75");
}

TEST(a_move_goes_through_no_unit_and_no_mountain)
{
    begin("^71", "zombies 50", "horsemen 70");
    assert_moves("70", "60 61");
    assert_refused("move 70 71", "mountain");
    assert_refused("move 70 50", "occupied");
    assert_refused("move 70 62", "tooFar");
    begin("", "zombies 00", "horsemen 70, spearmen 60, spearmen 71");
    assert_moves("70", "");
}

TEST(a_forest_costs_two_but_one_cell_is_always_allowed)
{
    begin("^71 #60", "zombies 00", "horsemen 70");
    assert_moves("70", "60");
    begin("^71 #60", "zombies 00", "spearmen 70");
    assert_moves("70", "60");
    begin("^71 #60", "zombies 00", "crows 70");
    assert_moves("70", "50 60 61");
    begin("^71 #50", "zombies 00", "horsemen 70");
    assert_moves("70", "60 61");
    begin("^71 ^61 #50", "zombies 00", "crows 70");
    assert_moves("70", "50 60");
}

TEST(a_unit_with_no_move_never_moves)
{
    begin("", "zombies 00", "poisonbloom 42");
    assert_refused("move 42 32", "immobile");
}

TEST(a_unit_moves_once_and_then_acts_once)
{
    begin("", "thane 22", "horsemen 42, horsemen 31");
    assert_refused("move 22 12", "notYourUnit");
    play("move 42 32");
    assert_refused("move 32 33", "alreadyMoved");
    play("attack 32 22 TT; attack 31 22 TT");
    assert_refused("attack 32 22", "alreadyActed");
    assert_refused("move 31 41", "alreadyActed");
    play("endTurn; endTurn; move 31 41; attack 32 22 TT");
}

TEST(the_rules_take_the_path_with_fewest_rivers_and_then_the_cheapest)
{
    begin("Y41", "zombies 00", "horsemen 42, crows 54");
    assert_contains(preview_of("move 42 31"), "\"path\":[\"32\",\"31\"]");
    assert_contains(preview_of("move 54 34"), "\"path\":[\"44\",\"34\"]");
    begin("Y44", "zombies 00", "crows 54");
    play("move 54 34");
    ck_assert(!table.effects.revealed);
}

TEST(of_equal_paths_the_one_over_the_artifact_is_taken)
{
    begin("*41", "zombies 00", "horsemen 42");
    play("move 42 31");
    assert_board("zombies 00 | horsemen 31*");
}

TEST(an_action_may_give_its_own_path)
{
    begin("Y41 #43", "zombies 00", "horsemen 42, spearmen 52");
    assert_refused("move 42 31 via 33", "brokenPath");
    assert_refused("move 42 62 via 52", "blockedPath");
    assert_refused("move 42 33 via 43", "tooFar");
    play("move 42 31 via 41 T");
    assert_told("{\"type\":\"forded\",\"seat\":0,\"unit\":\"human.horsemen\",\"cell\":\"41\"");

    begin("", "zombies 00", "horsemen 42");
    ck_assert(
        !try_json(0, "{\"action\":\"move\",\"from\":\"42\",\"to\":\"31\",\"path\":[\"41\"]}"));
    assert_contains(table.error.detail, "must end with");
    ck_assert(try_json(
        0, "{\"action\":\"move\",\"from\":\"42\",\"to\":\"31\",\"path\":[\"42\",\"41\",\"31\"]}"));
    assert_told("\"from\":\"41\",\"to\":\"31\"");
}

// The only path of two steps from 42 to 22 is through 32.
static const struct {
    const char *ground, *defenders, *attackers, *targets;
} sights[] = {
    {"", "zombies 12, zombies 22", "archers 42", "22"},
    {"^32", "zombies 22", "archers 42", ""},
    {"#32", "zombies 22", "archers 42", ""},
    {"#22 #42", "zombies 22", "archers 42", "22"},
    {"-32", "zombies 22", "archers 42", "22"},
    {"=32", "zombies 22", "archers 42", "22"},
    {"!32", "zombies 22", "archers 42", "22"},
    {"Y32", "zombies 22", "archers 42", "22"},
    {"", "zombies 22, zombies 32", "archers 42", "32"},
    {"", "zombies 22", "archers 42, spearmen 32", ""},
    {"=42", "zombies 22", "archers 42, spearmen 32", ""},
    {"-42", "zombies 22", "archers 42, spearmen 32", "22"},
    {"!42", "zombies 22", "archers 42, spearmen 32", "22"},
    {"-42", "zombies 22, zombies 32", "archers 42", "32"},
    {"-42 #32", "zombies 22", "archers 42, spearmen 32", ""},
    {"", "zombies 22", "woodelves 42, spearmen 32", "22"},
    {"", "zombies 22, zombies 32", "woodelves 42", "32"},
    {"^32", "zombies 22", "ballista 42", "22"}, // it bends round
    {"^32 #41 #43", "zombies 22", "ballista 42", ""},
    {"-42", "zombies 22", "spearmen 42", ""},
};

TEST(range_is_the_length_of_a_clear_path)
{
    for (size_t i = 0; i < COUNT_OF(sights); i++) {
        begin(sights[i].ground, sights[i].defenders, sights[i].attackers);
        const char *targets = choices(ACTION_ATTACK, "42");
        ck_assert_msg(strcmp(targets, sights[i].targets) == 0, "Case %zu gave \"%s\".", i, targets);
    }
}

TEST(a_refused_attack_says_why)
{
    begin("#32", "zombies 12, zombies 22", "archers 42, spearmen 43");
    assert_refused("attack 42 12", "outOfRange");
    assert_refused("attack 42 22", "noLineOfSight");
    assert_refused("attack 42 43", "noEnemy");
}

TEST(a_starred_move_is_instead_of_an_attack_or_a_reload_but_not_a_pass)
{
    begin("*52", "thane 22", "cannon 52, dwarves 53");
    play("attack 52 22 TTT; endTurn; endTurn; move 52 42");
    assert_refused("reload 42", "movedThisTurn");
    play("passArtifact 42 53; endTurn; endTurn; reload 42; endTurn; endTurn; move 42 32");
    assert_refused("attack 32 22", "movedThisTurn");
    assert_targets("32", "");
}

TEST(a_starred_attack_starts_loaded_and_needs_a_reload_each_time)
{
    begin("", "zombies 22", "fusiliers 42, spearmen 70");
    assert_refused("reload 42", "loaded");
    assert_refused("reload 70", "loaded");
    play("attack 42 22 TTT; endTurn; endTurn");
    assert_refused("attack 42 22", "unloaded");
    assert_contains(state_for(VIEWER_SPECTATOR), "\"cell\":\"42\",\"unloaded\":true");
    play("move 42 32; reload 32");
    assert_refused("attack 32 22", "alreadyActed");
    play("endTurn; endTurn; attack 32 22 TTT");
}
