#include "games/zoo/tests/table.h"

TEST(a_placement_is_refused_with_its_reason)
{
    start_game(2, "{}");
    assert_refused(PLACE("size1", "[0,3]"), "notNow");
    choose(CARD_BUILD, 3);
    assert_refused(PLACE("size1", "[2,1]"), "notOnBorder");
    assert_refused(PLACE("size1", "[0,0]"), "notLand");
    assert_refused(PLACE("size1", "[8,1]"), "notLand");
    assert_refused(PLACE("size1", "[3,4]"), "needsBuild2");
    assert_refused(PLACE("size2", "[0,3],[0,5]"), "wrongShape");
    assert_refused(PLACE("size3", "[0,3],[0,4],[0,5]"), "wrongShape");
    assert_refused(PLACE("size1", ""), "wrongShape");
    assert_refused(PLACE("size4", "[0,3],[0,4],[1,2],[1,3]"), "tooWeak");
    assert_refused(PLACE("size1", "[9,0]"), "invalidField");
    assert_contains(table.error.detail, "[9, 0] is off the map");
    assert_refused(PLACE("size2", "[0,3],[0,3]"), "invalidField");
    assert_refused(PLACE("size1", "[0,3.5]"), "invalidField");
    mine->money = 3;
    assert_refused(PLACE("size2", "[0,3],[0,4]"), "notEnoughMoney");
    build("size1", "[0,3]");
    assert_refused(PLACE("size1", "[0,3]"), "cellTaken");
    assert_refused(PLACE("size1", "[0,5]"), "notTouching");
}

TEST(build_1_places_one_building_at_two_a_cell)
{
    start_game(2, "{}");
    choose(CARD_BUILD, 5);
    assert_refused(PLACE("aviary", "[6,2],[6,1],[7,0],[7,-1],[8,0]"), "needsBuild2");
    play(PLACE("size2", "[0,4],[0,3]"));
    ck_assert_int_eq(mine->money, 25 - 4);
    ck_assert_int_eq(table.state.turn, 1);
    ck_assert_int_eq(slot_of(mine, CARD_BUILD), 1);
}

TEST(build_2_places_different_buildings_up_to_its_strength)
{
    start_game(2, "{}");
    upgrade(CARD_BUILD);
    choose(CARD_BUILD, 4);
    play(PLACE("size2", "[0,3],[0,4]"));
    assert_refused(PLACE("size2", "[1,2],[2,2]"), "alreadyPlaced");
    assert_refused(PLACE("size3", "[1,2],[2,2],[2,1]"), "tooWeak");
    play(PLACE("pavilion", "[0,5]"));
    ck_assert_int_eq(mine->appeal, 1);
    ck_assert_int_eq(table.state.turn, 0);
    play(PLACE("kiosk", "[1,2]"));
    ck_assert_int_eq(mine->money, 25 - 8);
    ck_assert_int_eq(table.state.turn, 1);
}

TEST(x_tokens_take_build_2_beyond_strength_5)
{
    start_game(2, "{}");
    upgrade(CARD_BUILD);
    mine->x_tokens = 2;
    assert_refused("{'action':'choose','card':'build','xTokens':3}", "notEnoughTokens");
    play("{'action':'choose','card':'build','xTokens':2}");
    ck_assert_int_eq(mine->x_tokens, 0);
    assert_contains(state_for(0), "'strength':7,'left':7");
}

TEST(a_zoo_has_one_of_each_special_enclosure)
{
    start_game(2, "{}");
    build("pettingZoo", "[0,4],[0,3],[1,2]");
    choose(CARD_BUILD, 5);
    assert_refused(PLACE("pettingZoo", "[2,2],[2,1],[3,0]"), "oneAZoo");
    ck_assert_ptr_null(strstr(legal(ACTION_PLACE), "pettingZoo"));
}

TEST(the_engineer_copies_one_building_at_its_cost_and_with_no_strength)
{
    start_game(2, "{}");
    sponsor("engineer");
    choose(CARD_BUILD, 2);
    play(PLACE("size2", "[0,3],[0,4]"));
    assert_refused(PLACE("size1", "[0,5]"), "tooWeak");
    play(PLACE("size2", "[1,2],[2,2]"));
    ck_assert_int_eq(mine->money, 25 - 8);
    ck_assert_int_eq(table.state.turn, 1);
}

TEST(the_engineer_works_once_in_a_build_2)
{
    start_game(2, "{}");
    sponsor("engineer");
    upgrade(CARD_BUILD);
    choose(CARD_BUILD, 3);
    play(PLACE("pavilion", "[0,3]"));
    play(PLACE("pavilion", "[0,4]"));
    assert_contains(state_for(0), "'left':2");
    play(PLACE("size1", "[0,5]"));
    assert_refused(PLACE("size1", "[1,2]"), "alreadyPlaced");
}

TEST(the_engineer_copies_no_special_enclosure)
{
    start_game(2, "{}");
    sponsor("engineer");
    choose(CARD_BUILD, 3);
    play(PLACE("pettingZoo", "[0,4],[0,3],[1,2]"));
    ck_assert_int_eq(table.state.turn, 1);
}

TEST(the_diversity_researcher_builds_on_rock_and_water)
{
    start_game(2, "{}");
    sponsor("diversityResearcher");
    choose(CARD_BUILD, 2);
    play(PLACE("size2", "[8,-4],[8,-3]"));
    ck_assert_int_eq(cells_count(mine->covered & table.setup->map.water), 2);
}

TEST(an_animal_needs_an_empty_enclosure_of_its_size_beside_its_terrain)
{
    start_game(2, "{}");
    mine->money = 40;
    give(0, "lynx seaOtter serval rabbit engineer snowLeopard");
    build("size3", "[6,0],[6,-1],[5,0]"); // beside one rock, and water
    build("size2", "[0,3],[0,2]");
    build("kiosk", "[1,5]");
    choose(CARD_ANIMALS, 5);
    assert_refused(PLAY_ANIMAL("lynx", "[0,3]"), "tooSmall");
    assert_refused(PLAY_ANIMAL("snowLeopard", "[6,0]"), "needsRock");
    assert_refused(PLAY_ANIMAL("seaOtter", "[0,3]"), "needsWater");
    assert_refused(PLAY_ANIMAL("rabbit", "[0,3]"), "wrongHome");
    assert_refused(PLAY_ANIMAL("serval", "[1,5]"), "wrongHome");
    assert_refused(PLAY_ANIMAL("serval", "[2,2]"), "wrongHome");
    assert_refused(PLAY_ANIMAL("zebra", "[6,0]"), "notInHand");
    assert_refused(PLAY_ANIMAL("engineer", "[6,0]"), "notAnAnimal");
    const char *homes = legal(ACTION_PLAY_ANIMAL);
    assert_contains(homes, PLAY_ANIMAL("lynx", "[5,0]") "," PLAY_ANIMAL("seaOtter", "[5,0]"));
    assert_contains(homes, PLAY_ANIMAL("serval", "[5,0]") "," PLAY_ANIMAL("serval", "[0,2]"));
    play(PLAY_ANIMAL("lynx", "[6,-1]"));
    ck_assert_int_eq(mine->money, 40 - 15);
    ck_assert_int_eq(mine->appeal, 7);
    assert_refused(PLAY_ANIMAL("serval", "[6,0]"), "noRoom");
    mine->money = 9;
    assert_refused(PLAY_ANIMAL("serval", "[0,3]"), "notEnoughMoney");
}

TEST(the_diversity_researcher_waives_rock_and_water)
{
    start_game(2, "{}");
    sponsor("diversityResearcher");
    give(0, "seaOtter");
    build("size2", "[0,4],[0,5]");
    choose(CARD_ANIMALS, 2);
    play(PLAY_ANIMAL("seaOtter", "[0,4]"));
    assert_contains(state_for(1), "'animals':['seaOtter']");
}

TEST(reptiles_share_the_spaces_of_their_house)
{
    start_game(2, "{}");
    mine->money = 99;
    build("reptileHouse", "[1,2],[1,1],[2,1],[3,0],[3,1]");
    sponsor("diversityResearcher");
    house("giantTortoise"); // 3 spaces
    give(0, "gecko python komodoDragon toucan chameleon");
    choose(CARD_ANIMALS, 5);
    assert_refused(PLAY_ANIMAL("komodoDragon", "[1,2]"), "wrongHome");
    assert_refused(PLAY_ANIMAL("toucan", "[1,2]"), "wrongHome");
    play(PLAY_ANIMAL("gecko", "[1,2]"));
    assert_refused(PLAY_ANIMAL("python", "[1,2]"), "noRoom");
    play(PLAY_ANIMAL("chameleon", "[3,1]"));
    assert_contains(state_for(0), "'animals':['giantTortoise','gecko','chameleon']");
}

TEST(a_petting_zoo_holds_three)
{
    start_game(2, "{}");
    build("pettingZoo", "[0,4],[0,3],[1,2]");
    house("rabbit");
    house("silkieHen");
    give(0, "pygmyGoat gardenTortoise");
    choose(CARD_ANIMALS, 5);
    play(PLAY_ANIMAL("pygmyGoat", "[0,3]"));
    assert_refused(PLAY_ANIMAL("gardenTortoise", "[0,3]"), "noRoom");
}
