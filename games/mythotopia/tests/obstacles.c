#include <stdio.h>

#include "common/base/json_fields.h"
#include "common/base/memory.h"
#include "games/mythotopia/tests/table.h"

static cJSON *all_obstacles(void)
{
    struct buffer text = {0};
    struct json_writer json = {.out = &text};
    json_array_begin(&json);
    table.rules.ruleset->write_obstacles(table.setup, &table.state, table.state.turn, &json);
    json_array_end(&json);
    cJSON *obstacles = memory_require(cJSON_Parse(buffer_text(&text)));
    buffer_free(&text);
    return obstacles;
}

// The sentences for an action or a structure, as the seat to move is told them.
static const char *obstacles_to(const char *deed)
{
    static char sentences[4096];
    cJSON *obstacles = all_obstacles();
    const cJSON *obstacle;
    int size = 0;
    sentences[0] = '\0';
    cJSON_ArrayForEach (obstacle, obstacles) {
        const cJSON *structure = json_get(obstacle, "structure");
        if (strcmp((structure ? structure : json_get(obstacle, "action"))->valuestring, deed) == 0)
            size += snprintf(sentences + size, sizeof sentences - (size_t)size, "%s%s",
                             size ? " " : "", json_get(obstacle, "detail")->valuestring);
    }
    cJSON_Delete(obstacles);
    return sentences;
}

#define expect_obstacles(deed, sentences) ck_assert_str_eq(obstacles_to(deed), sentences)

TEST(an_invasion_names_all_that_the_cards_lack)
{
    empty_table(2);
    expect_obstacles("invade", "You need the card of a province to invade from: Palmain. "
                               "Invading needs a card with the army symbol, and you have none. "
                               "Invading needs 1 food, and you have none.");
    hand(0, "palmain armyStart");
    assert_contains(obstacles_to("invade"), "Invading needs 1 food, and ");
    ck_assert_ptr_null(strstr(obstacles_to("invade"), "army"));
    hand(0, "marketStart");
    expect_obstacles("invade", "");
    armies(0, "palmain", 6);
    expect_obstacles("invade", "You have 0 armies in stock, and need 1. "
                               "Buy more, or take some off the map.");
}

TEST(a_card_at_war_is_named)
{
    empty_table(2);
    hand(0, "palmain buildStart marketStart");
    expect_obstacles("castle", "");
    armies(1, "palmain", 1);
    expect_obstacles("castle", "Palmain is at war, so its card cannot be played.");
}

TEST(a_card_is_not_counted_for_two_purposes)
{
    empty_table(2);
    hand(0, "palmain");
    assert_contains(obstacles_to("castle"), "You need a card that builds: Build or Builders.");
    hand(0, "buildStart");
    expect_obstacles("castle", "A castle needs 1 stone, and your cards have none to spare.");
    hand(0, "marketStart");
    expect_obstacles("city", "A city needs 2 stone, and your cards have only 1 to spare.");
    hand(0, "waterMill");
    expect_obstacles("city", "");
    expect_obstacles("road", "You have no two neighbouring provinces that a new road could join.");
}

TEST(a_war_that_cannot_be_ended_says_why)
{
    empty_table(2);
    expect_obstacles("endWar", "You are not in any war.");
    armies(0, "iracund", 1);
    expect_obstacles("endWar",
                     "You would not win the war in Iracund: your strength is 1 against 2.");
    armies(0, "iracund", 3);
    expect_obstacles("endWar", "");
    play("pass");
    expect_obstacles("endWar", "A war can only be ended with the first action of your turn.");
}

TEST(obstacles_tell_nothing_of_a_rivals_cards)
{
    struct quick_rng rng = {2};
    dealt_table(3, "secrets");
    for (int played = 0; played < 200 && table.state.phase != PHASE_OVER; played++) {
        struct seed seed = quick_seed(&rng);
        cJSON *before = all_obstacles();
        table.rules.ruleset->redeal(table.setup, &table.state, seat_bit(table.state.turn), &seed);
        cJSON *after = all_obstacles();
        ck_assert(cJSON_Compare(before, after, true));
        cJSON_Delete(before);
        cJSON_Delete(after);
        play_at_random(&rng);
    }
}

static void check_one_or_the_other(const char *kind, const char *structure)
{
    char wanted[32];
    snprintf(wanted, sizeof wanted, "structure=%s", structure ? structure : "");
    bool is_listed = structure ? strstr(legal(kind), wanted) != NULL : legal(kind)[0] != '\0';
    const char *deed = structure ? structure : kind;
    ck_assert_msg(is_listed == (obstacles_to(deed)[0] == '\0'), "%s in round %d: \"%s\"", deed,
                  table.state.round, obstacles_to(deed));
}

TEST(an_action_is_either_listed_or_explained)
{
    static const char *const kinds[] = {"invade",      "placeArmies", "placeShips", "endWar",
                                        "buy",         "draft",       "reserve",    "discard",
                                        "removeCards", "patronage",   "endGame"};
    struct quick_rng rng = {1};
    dealt_table(3, "obstacles");
    for (int played = 0; played < 600; played++) {
        if (table.state.phase == PHASE_OVER)
            deal_again(&rng);
        for (size_t i = 0; i < COUNT_OF(kinds); i++)
            check_one_or_the_other(kinds[i], NULL);
        for (int structure = 0; structure < STRUCTURE_COUNT; structure++)
            check_one_or_the_other("build", myth_structure_keys[structure]);
        play_at_random(&rng);
    }
}
