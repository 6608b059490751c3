#include <stdlib.h>

#include "common/board/hex.h"
#include "common/board/paths.h"
#include "tests/unit/board/support.h"

TEST(elements_are_added_found_and_cleared)
{
    struct board *board = cut_repeats("square", 2, 2);
    int cell = board_find_cell(board, "0,1");
    struct board_place place = {
        PLACE_BORDER, board_border_between_cells(board, cell, board_find_cell(board, "1,1"))};
    struct elements *elements = board_elements(board, place);
    for (int i = 0; i < 9; i++)
        elements_add(elements, i % 3 ? "coin" : "wall");
    parameters_set(&elements_find(elements, "wall")->parameters, "height", "2");
    ck_assert_str_eq(parameters_get(&elements->items[0].parameters, "height"), "2");
    ck_assert_int_eq(board_find_element(board, PLACE_BORDER, "wall", 0), place.index);
    ck_assert_int_eq(board_border_toward(board, cell, 10), place.index);
    elements_clear(elements);
    ck_assert_int_eq(board_find_element(board, PLACE_BORDER, "wall", 0), NOWHERE);
    board_free(board);
}

TEST_EACH(cells_share_their_borders_and_nodes, 2)
{
    struct board *board = cut_repeats(row ? "triangle" : "square", 3, 2);
    const int expected[][PLACE_KIND_COUNT] = {{6, 17, 12}, {12, 23, 12}};
    for (enum place_kind kind = 0; kind < PLACE_KIND_COUNT; kind++)
        ck_assert_int_eq(board_count(board, kind), expected[row][kind]);
    board_free(board);
}

static int cost_of_entering(void *context, int from, int to)
{
    (void)from;
    return ((const int *)context)[to];
}

TEST(the_cheapest_path_goes_round_a_marsh)
{
    int costs[] = {1, 9, 1, 1, UNREACHABLE, 1, 1, 1, 1};
    const int detour[] = {0, 3, 6, 7, 8, 5, 2};
    int path[9];
    struct board *board = cut_repeats("square", 3, 3);
    struct path_search search = {PLACE_CELL, cost_of_entering, NULL, costs, 99, 99};
    struct board_route route = board_cheapest_path(board, &search, 0, 2, path);
    ck_assert(route.cost == 6 && route.length == 7);
    ck_assert_mem_eq(path, detour, sizeof detour);
    ck_assert_int_eq(board_cheapest_path(board, &search, 0, 4, path).cost, UNREACHABLE);
    search.cost_max = 5;
    ck_assert_int_eq(board_cheapest_path(board, &search, 0, 2, path).cost, UNREACHABLE);
    search = (struct path_search){PLACE_CELL, cost_of_entering, NULL, costs, 99, .places_left = 3};
    ck_assert_int_eq(board_cheapest_path(board, &search, 0, 2, path).cost, UNREACHABLE);
    ck_assert_int_eq(search.places_left, 0);
    int far_corner = board_node_at(board, (struct point){2.5, 2.5});
    int near_corner = board_node_at(board, (struct point){-0.5, -0.5});
    ck_assert_int_eq(board_distance(board, PLACE_NODE, near_corner, far_corner), 6);
    board_free(board);
}

TEST_EACH(hex_coordinates_convert_both_ways, 2)
{
    enum hex_top top = row ? HEX_POINTY : HEX_FLAT;
    struct hex hexes[37];
    int count = 0;
    for (int i = 0; i < 7 * 7; i++) {
        struct hex hex = {i % 7 - 3, i / 7 - 3};
        if (abs(hex.q + hex.r) <= 3)
            hexes[count++] = hex;
    }
    struct board *board = hex_make_board("", hexes, count, top);
    for (int i = 0; i < 37; i++) {
        struct hex hex = hexes[i];
        struct point near_corner = point_add(board->cells[i].center, point_toward(30 * row, 0.95));
        ck_assert(hex_equal(hex_from_pixel(near_corner, top, 1), hex));
        for (enum hex_shift shift = HEX_SHIFT_ODD; shift <= HEX_SHIFT_EVEN; shift++)
            ck_assert(hex_equal(hex_from_offset(hex_to_offset(hex, top, shift), top, shift), hex));
        ck_assert_int_eq(board_distance(board, PLACE_CELL, 20, i), hex_distance(hexes[20], hex));
    }
    board_free(board);
}

TEST(shifted_columns_sit_lower_and_hexes_turn_clockwise)
{
    for (int column = -3; column <= 3; column += 2) {
        struct hex odd = hex_from_offset((struct hex_grid){column, 0}, HEX_FLAT, HEX_SHIFT_ODD);
        struct hex even = hex_from_offset((struct hex_grid){column, 0}, HEX_FLAT, HEX_SHIFT_EVEN);
        ck_assert_double_eq_tol(hex_to_pixel(odd, HEX_FLAT, 2).y, sqrt(3), 1e-9);
        ck_assert_double_eq_tol(hex_to_pixel(even, HEX_FLAT, 2).y, -sqrt(3), 1e-9);
    }
    ck_assert(hex_equal(hex_rotate((struct hex){2, 0}, -5), (struct hex){0, 2}));
}
