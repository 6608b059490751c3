#include "common/base/json_reader.h"
#include "common/base/memory.h"
#include "common/maps.h"
#include "games/maze/tests/table.h"

static const struct {
    const char *options;
    int sides;
} built_in[] = {
    {"{\"map\":\"garden\"}", 4},
    {"{\"map\":\"labyrinth\"}", 4},
    {"{\"map\":\"citadel\"}", 3},
};

TEST_EACH(a_built_in_level_is_sound_and_fair, COUNT_OF(built_in))
{
    cJSON *options = json_parse(built_in[row].options, strlen(built_in[row].options), NULL);
    ck_assert(rules_make(&table.rules, &maze_ruleset, options, ROBOTS_MAX, NULL));
    cJSON_Delete(options);
    table.setup = table.rules.setup;
    ck_assert_ptr_null(strstr(setup_for(0), "treasureSpawn"));

    const struct level *level = &table.setup->level;
    ck_assert_int_eq(level->board->cells[0].side_count, built_in[row].sides);
    ck_assert_int_ge(level->spawn_count, 16);
    for (int seat = 1; seat < ROBOTS_MAX; seat++)
        ck_assert_int_eq(level->spots[level->starts[seat]].steps_to_end,
                         level->spots[level->starts[0]].steps_to_end);

    struct map_document map = {.board = table.setup->board};
    ck_assert(maps_check(&maze_ruleset, &map));
    ck_assert_int_eq(map.problems.count, 0);
}

static const struct {
    const char *row;
    const char *message;
    enum severity severity;
    int x; // of the node that is marked, or 0
} faults[] = {
    {"..E", "needs a start", SEVERITY_ERROR, 0},
    {"S..", "needs an end", SEVERITY_ERROR, 0},
    {"S#SE", "No way leads from this start", SEVERITY_ERROR, 1},
    {"-SSE", "This start is in a wall", SEVERITY_ERROR, 2},
    {"SE-E", "This end is in a wall", SEVERITY_ERROR, 4},
    {"SSSSSE", "at most 4 starts", SEVERITY_ERROR, 5},
    {"SE#$", "walled in", SEVERITY_WARNING, 4},
    {"SE$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$", "at most 64",
     SEVERITY_ERROR, 67},
};

TEST_EACH(a_fault_is_reported_at_its_node, COUNT_OF(faults))
{
    struct map_document map = {.board = draw_board(ROWS(faults[row].row))};
    ck_assert(maps_check(&maze_ruleset, &map) == (faults[row].severity == SEVERITY_WARNING));
    ck_assert_int_eq(map.problems.count, 1);
    const struct problem *problem = &map.problems.items[0];
    assert_contains(problem->message, faults[row].message);
    if (faults[row].x) {
        ck_assert_str_eq(problem->site.kind, "node");
        ck_assert_int_eq(problem->site.index, corner_of(map.board, faults[row].x, 1));
    }
    map_document_free(&map);
}

TEST(a_maze_seats_as_many_as_it_has_starts)
{
    struct map_document map = {.board = draw_board(ROWS("SSE"))};
    struct buffer definition = {0};
    ck_assert(rules_define_on_map(&maze_ruleset, NULL, &map, 3, &definition, NULL));
    ck_assert(!rules_load(&table.rules, &maze_ruleset, buffer_bytes(&definition), &table.error));
    ck_assert_str_eq(table.error.code, "wrongSeatCount");
    buffer_free(&definition);
    map_document_free(&map);
}
