// A made-up game gets its maps checked merely by declaring its elements.
#include <cJSON.h>

#include "common/base/memory.h"
#include "common/board/tiling.h"
#include "common/maps.h"
#include "common/rulesets.h"
#include "tests/unit/support/test.h"

static const struct parameter_choice sides[] = {{"red", "Red", NULL}, {"blue", "Blue", NULL}, {0}};

static const struct parameter_spec unit_parameters[] = {
    {"side", "Side", PARAMETER_CHOICE, sides, .required = true},
    {"level", "Level", PARAMETER_INTEGER, .min = 1, .max = 3},
    {"asleep", "Asleep", .type = PARAMETER_FLAG},
    {0},
};

static const struct element_spec elements[] = {
    {.type = "forest", .places = ON_CELLS, .layer = "terrain"},
    {.type = "hill", .places = ON_CELLS, .layer = "terrain"},
    {.type = "unit", .title = "Unit", .places = ON_CELLS, .parameters = unit_parameters},
    {.type = "trap", .places = ON_CELLS | ON_NODES, .hidden = true},
    {.type = "fence", .places = ON_BORDERS},
    {0},
};

static bool define_setup(const struct ruleset *ruleset, const cJSON *options,
                         const struct map_document *map, int seat_count, struct json_writer *json,
                         struct error *error)
{
    (void)ruleset;
    (void)options, (void)seat_count;
    json_null(json);
    return map->board->cell_count > 2 || error_refuse(error, "tooSmall", "There is no room.");
}

static void *load_setup(const struct ruleset *ruleset, const cJSON *definition, struct error *error)
{
    (void)ruleset;
    (void)definition, (void)error;
    return memory_zeroed(1);
}

static const struct ruleset skirmish = {
    .id = "made-up",
    .rank = 1, // first, as another game may have fences too
    .name = "Skirmish",
    .min_seats = 2,
    .max_seats = 2,
    .options = (const struct option_spec[]){{0}},
    .maps = &(const struct map_spec){.kind = MAP_BOARD,
                                     .tilings = (const char *const[]){"hex", "4.8.8", NULL},
                                     .cells_max = 20,
                                     .elements = elements},
    .define_setup = define_setup,
    .load_setup = load_setup,
    .free_setup = free,
};

static struct map_document map;

static void cut(const char *name, int size)
{
    struct tiling *tiling = tiling_named(name);
    map_document_free(&map);
    map = (struct map_document){.board = tiling_cut_repeats(tiling, size, size, 1000, NULL)};
    free(tiling);
}

static struct element *put(const char *type)
{
    return elements_add(&map.board->cells[1].elements, type);
}

static void assert_only_fault(const char *message)
{
    ck_assert(!maps_check(&skirmish, &map));
    ck_assert_int_eq(map.problems.count, 1);
    assert_contains(map.problems.items[0].message, message);
}

TEST(what_is_declared_passes_and_hiddenness_follows_the_declaration)
{
    cut("4.8.8", 2);
    put("forest");
    put("trap");
    struct parameters *parameters = &put("unit")->parameters;
    parameters_set(parameters, "side", "blue");
    parameters_set(parameters, "level", "3");
    parameters_set(parameters, "asleep", "false");
    ck_assert(maps_check(&skirmish, &map));
    ck_assert(!elements_find(&map.board->cells[1].elements, "forest")->hidden);
    ck_assert(elements_find(&map.board->cells[1].elements, "trap")->hidden);
}

TEST(what_the_game_would_show_cannot_be_marked_as_hidden)
{
    cut("hex", 2);
    put("forest")->hidden = true;
    assert_only_fault("\"forest\" cannot be hidden: in Skirmish, every player sees it.");
}

static const struct {
    const char *types[2];
    const char *message;
} misplaced[] = {
    {{"dragon"}, "Skirmish has no element \"dragon\""},
    {{"fence"}, "\"fence\" cannot stand on a cell"},
    {{"forest", "hill"}, "cannot hold both \"forest\" and \"hill\""},
    {{"trap", "trap"}, "cannot hold both"},
    {{"unit"}, "Unit needs a value for Side."},
};

TEST_EACH(a_wrong_element_is_reported_at_its_place, COUNT_OF(misplaced))
{
    cut("hex", 2);
    for (int i = 0; i < 2 && misplaced[row].types[i]; i++)
        put(misplaced[row].types[i]);
    assert_only_fault(misplaced[row].message);
    ck_assert_str_eq(map.problems.items[0].site.id, map.board->cells[1].id);
}

static const char *const bad_parameters[][3] = {
    {"side", "green", "Choose from: red, blue."},
    {"level", "4", "from 1 to 3"},
    {"level", "2.5", "from 1 to 3"},
    {"level", "", "from 1 to 3"},
    {"level", "99999999999999999999", "from 1 to 3"},
    {"asleep", "yes", "true or false"},
    {"speed", "1", "no parameter \"speed\""},
};

TEST_EACH(a_parameter_is_checked_by_its_type, COUNT_OF(bad_parameters))
{
    cut("hex", 2);
    struct parameters *parameters = &put("unit")->parameters;
    parameters_set(parameters, "side", "red");
    parameters_set(parameters, bad_parameters[row][0], bad_parameters[row][1]);
    assert_only_fault(bad_parameters[row][2]);
}

TEST(the_tiling_the_size_and_a_trial_setup_are_checked)
{
    cut("triangle", 2);
    assert_only_fault("on the hex or 4.8.8 tiling");
    cut("hex", 4);
    assert_only_fault("at most 20 cells, and this has 32");
    cut("hex", 1);
    assert_only_fault("There is no room.");
}

TEST(a_board_is_taken_to_be_for_the_ruleset_whose_elements_it_uses)
{
    cut("square", 3);
    ck_assert_ptr_null(maps_guess_ruleset(&map));
    elements_add(&map.board->borders[5].elements, "fence");
    ck_assert(rulesets_add(&skirmish));
    ck_assert_ptr_eq(maps_guess_ruleset(&map), &skirmish);
}

static bool has_option(const struct ruleset *ruleset, const char *key)
{
    for (const struct option_spec *spec = ruleset->options; spec->key; spec++) {
        if (strcmp(spec->key, key) == 0)
            return spec->type == OPTION_CHOICE;
    }
    return false;
}

TEST(every_ruleset_declares_all_that_the_editor_needs)
{
    for (const struct ruleset *const *ruleset = rulesets_all(); *ruleset; ruleset++) {
        const struct map_spec *spec = (*ruleset)->maps;
        if (!spec)
            continue;
        ck_assert(has_option(*ruleset, "map"));
        cut(spec->blank_tiling, spec->blank_size);
        ck_assert(map.board && map.board->cell_count <= spec->cells_max);
        for (const struct element_spec *element = spec->elements; element->type; element++) {
            ck_assert(element->title && element->description && element->places);
            ck_assert_int_eq((int)strlen(element->colour), (int)strlen("#rrggbb"));
        }
    }
}
