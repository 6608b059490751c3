// Painted, generated and laid-out maps.
#include "common/base/memory.h"
#include "common/base/random.h"
#include "common/board/provinces/generate.h"
#include "common/board/provinces/layout.h"
#include "common/board/provinces/painted.h"
#include "tests/unit/board/support.h"

// A row of squares a string: a letter is a province, and ~ the sea.
static struct board *paint(const char *const *rows, int count)
{
    int width = (int)strlen(rows[0]);
    struct board *board = cut_repeats("square", width, count);
    for (int i = 0; i < board->cell_count; i++) {
        const char key[] = {rows[i / width][i % width], '\0'};
        struct element *coat =
            elements_add(&board->cells[i].elements, *key == '~' ? "sea" : "province");
        parameters_set(&coat->parameters, "key", key);
        if (*key != '~') {
            parameters_set(&coat->parameters, "resource", "food");
            parameters_set(&coat->parameters, "strength", "2");
        }
    }
    return board;
}

TEST(painted_cells_become_provinces)
{
    struct board *board = paint((const char *[]){"aabc~~~", "deec~h~", "ffgg~~~"}, 3);
    elements_add(&board->borders[board_border_between_cells(board, 1, 8)].elements, "hills");
    struct problems problems = {0};
    struct province_map *map = province_map_from_board(board, &problems, NULL);
    ck_assert_int_eq(problems.count, 0);
    const uint8_t *from_a = map->crossings[province_map_find(map, "a")];
    ck_assert_int_eq(from_a[province_map_find(map, "e")], CROSSING_HILLS);
    ck_assert_int_eq(from_a[province_map_find(map, "d")], CROSSING_OPEN);
    ck_assert_int_eq(from_a[province_map_find(map, "c")], CROSSING_NONE);
    const struct outline *sea = &map->regions[province_map_find(map, "~")].outline;
    ck_assert_int_eq(sea->ring_count, 2);
    ck_assert_double_eq_tol(polygon_area(sea->rings[0]), 9, 1e-9);
    ck_assert(!polygon_contains(sea->rings[1], sea->center));
    ck_assert_int_eq(map->regions[province_map_find(map, "h")].island, 1);
    province_map_free(map);
    board_free(board);
}

TEST(a_paintings_problems_point_at_cells)
{
    struct board *board = paint((const char *[]){"aabcd", "efgha"}, 2);
    parameters_set(&board->cells[1].elements.items[0].parameters, "strength", "3");
    struct problems problems = {0};
    ck_assert_ptr_null(province_map_from_board(board, &problems, NULL));
    assert_contains(describe_all(&problems), "cell \"1,0\": The cells of \"a\" disagree");
    assert_contains(describe_all(&problems), "cell \"4,1\": This part of \"a\" shares no border");
    problems_free(&problems);
    board_free(board);
}

static struct province_map *generate(const char *name, int provinces, uint64_t seed)
{
    struct tiling *tiling = tiling_named(name);
    struct board *board = provinces_generate(tiling, provinces, seed, NULL);
    ck_assert_ptr_nonnull(board);
    struct problems problems = {0};
    struct province_map *map = province_map_from_board(board, &problems, NULL);
    ck_assert_int_eq(problems.count, 0);
    board_free(board);
    free(tiling);
    return map;
}

TEST_EACH(a_generated_map_is_balanced_on_any_tiling, 12)
{
    int provinces = row == 0 ? 128 : 4 + 4 * row;
    struct province_map *map = generate(tiling_names[row], provinces, (uint64_t)row);
    int resources[RESOURCE_COUNT] = {0};
    int crossings[CROSSING_COAST + 1] = {0};
    for (int i = 0; i < map->count; i++) {
        resources[map->regions[i].resource] += !map->regions[i].sea;
        for (int j = 0; j < map->count; j++)
            crossings[map->crossings[i][j]]++;
    }
    for (int i = 0; i < RESOURCE_COUNT; i++)
        ck_assert_int_eq(resources[i], provinces / RESOURCE_COUNT);
    ck_assert(crossings[CROSSING_HILLS] && crossings[CROSSING_COAST]);
    ck_assert(provinces < 16 || crossings[CROSSING_MOUNTAINS]);
    province_map_free(map);
}

static bool share_corner(const struct outline *a, const struct outline *b)
{
    for (const struct polygon *own = a->rings; own < a->rings + a->ring_count; own++) {
        for (const struct polygon *other = b->rings; other < b->rings + b->ring_count; other++) {
            for (int i = 0; i < own->count * other->count; i++) {
                if (point_same(own->corners[i % own->count], other->corners[i / own->count]))
                    return true;
            }
        }
    }
    return false;
}

// 1 for a circle, and near 0 for a long, thin arm.
static double roundness(struct polygon polygon)
{
    double rim = 0;
    for (int i = 0; i < polygon.count; i++)
        rim += point_distance(polygon.corners[i], polygon.corners[(i + 1) % polygon.count]);
    return 4 * M_PI * fabs(polygon_area(polygon)) / (rim * rim);
}

// Returns how many neighbours do not touch.
static int lay_out_and_check(struct province_map *map, double least_roundness)
{
    for (int i = 0; i < map->count; i++)
        outline_clear(&map->regions[i].outline);
    province_map_lay_out(map);
    int apart = 0;
    for (int a = 0; a < map->count; a++) {
        const struct outline *outline = &map->regions[a].outline;
        ck_assert(map->regions[a].sea || roundness(outline->rings[0]) > least_roundness);
        ck_assert(polygon_contains(outline->rings[0], outline->center));
        for (int b = 0; b < a; b++) {
            bool touch = share_corner(outline, &map->regions[b].outline);
            ck_assert(map->crossings[a][b] || !touch);
            apart += map->crossings[a][b] && !touch;
        }
    }
    province_map_free(map);
    return apart;
}

TEST(a_layout_shows_just_the_borders_that_there_are)
{
    ck_assert_int_eq(lay_out_and_check(generate("hex", 16, 1), 0.3), 0);
}

TEST(a_map_that_cannot_lie_flat_is_still_laid_out)
{
    struct province_map *map = memory_zeroed(sizeof *map);
    map->count = 8;
    for (int i = 0; i < 64; i++)
        map->crossings[i / 8][i % 8] = i / 8 == i % 8 ? CROSSING_NONE : CROSSING_OPEN;
    // Of its 28 borders, Euler's formula lets at most 18 be drawn.
    int apart = lay_out_and_check(map, 0.3);
    ck_assert(apart >= 10 && apart < 28);
}

TEST(the_largest_tangle_is_laid_out_with_no_false_border)
{
    struct province_map *map = memory_zeroed(sizeof *map);
    struct quick_rng rng = {1};
    map->count = MAP_PROVINCES_MAX;
    for (int i = 1; i < 3 * map->count; i++) {
        int a = 1 + (i - 1) % (map->count - 1);
        int b = i < map->count ? a - 1 : quick_below(&rng, a);
        map->crossings[a][b] = map->crossings[b][a] = CROSSING_OPEN;
    }
    ck_assert_int_gt(lay_out_and_check(map, 0), 0);
}
