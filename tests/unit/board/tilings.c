// Checked by facts of geometry that do not come from our code.
#include <cJSON.h>

#include "common/base/memory.h"
#include "common/board/chunk.h"
#include "common/board/paths.h"
#include "tests/unit/board/support.h"

// The sides of the shapes round a node, in order.
static const struct {
    const char *name;
    int figure[7];
} figures[] = {
    {"square", {4, 4, 4, 4}},
    {"hex", {6, 6, 6}},
    {"triangle", {3, 3, 3, 3, 3, 3}},
    {"3.3.3.3.6", {3, 3, 3, 3, 6}},
    {"3.3.3.4.4", {3, 3, 3, 4, 4}},
    {"3.3.4.3.4", {3, 3, 4, 3, 4}},
    {"3.4.6.4", {3, 4, 6, 4}},
    {"3.6.3.6", {3, 6, 3, 6}},
    {"3.12.12", {3, 12, 12}},
    {"4.6.12", {4, 6, 12}},
    {"4.8.8", {4, 8, 8}},
};

static bool same_cycle(const int *found, int count, const int *wanted)
{
    for (int turn = 0; turn < 2 * count; turn++) {
        int agreeing = 0;
        for (int i = 0; i < count; i++)
            agreeing += found[(turn + (turn < count ? i : count - i)) % count] == wanted[i];
        if (agreeing == count)
            return wanted[count] == 0;
    }
    return false;
}

static int sides_round(const struct board *board, int node, int sides[6])
{
    int cell = board->borders[board->nodes[node].borders[0]].cells[0];
    for (int i = 0; i < board->nodes[node].border_count; i++) {
        int corner = 0;
        while (board->cells[cell].nodes[corner] != node)
            corner++;
        sides[i] = board->cells[cell].side_count;
        cell = board_cell_across(board, cell, board->cells[cell].borders[corner]);
    }
    return board->nodes[node].border_count;
}

TEST_EACH(every_inner_node_has_the_vertex_figure, COUNT_OF(figures))
{
    struct board *board = cut_repeats(figures[row].name, 4, 4);
    int inner = 0;
    for (int i = 0; i < board->node_count; i++) {
        int sides[6] = {0};
        if (board->nodes[i].on_rim)
            continue;
        inner++;
        ck_assert(same_cycle(sides, sides_round(board, i, sides), figures[row].figure));
    }
    ck_assert_int_ge(inner, 9);
    for (int i = 0; i < board->border_count; i++) {
        const int *ends = board->borders[i].nodes;
        ck_assert_double_eq_tol(point_distance(board->nodes[ends[0]].at, board->nodes[ends[1]].at),
                                1, 1e-9);
    }
    board_free(board);
}

TEST_EACH(areas_add_up_and_eulers_formula_holds, 12)
{
    struct tiling *tiling = tiling_named(tiling_names[row]);
    struct board *board = cut_repeats(tiling_names[row], 5, 5);
    struct point corners[CELL_SIDES_MAX];
    double area = 0;
    for (int i = 0; i < board->cell_count; i++)
        area += polygon_area(board_polygon(board, i, corners));
    ck_assert_double_eq_tol(area, 25 * fabs(point_cross(tiling->across, tiling->down)), 1e-6);
    ck_assert_int_eq(board->node_count - board->border_count + board->cell_count, 1);
    for (int i = board->center; i < board->center + tiling->shape_count; i++)
        ck_assert_int_eq(board->cells[i].neighbour_count, board->cells[i].side_count);
    board_free(board);
    free(tiling);
}

TEST_EACH(rings_have_their_known_sizes, 4)
{
    // Cairo's cells are the nodes of its dual, 3.3.4.3.4, whose sequence is OEIS A219529.
    static const char *const names[] = {"square", "hex", "triangle", "cairo"};
    static const int sizes[][6] = {{1, 4, 8, 12, 16, 20},
                                   {1, 6, 12, 18, 24, 30},
                                   {1, 3, 6, 9, 12, 15},
                                   {1, 5, 11, 16, 21, 27}};
    struct tiling *tiling = tiling_named(names[row]);
    struct board *board = tiling_cut_radius(tiling, 5, 100, NULL);
    int distances[100];
    int rings[7] = {0};
    board_distances(board, PLACE_CELL, board->center, distances);
    for (int cell = 0; cell < board->cell_count; cell++)
        rings[distances[cell]]++;
    for (int radius = 0; radius <= 6; radius++)
        ck_assert_int_eq(rings[radius], radius < 6 ? sizes[row][radius] : 0);
    ck_assert_ptr_null(tiling_cut_radius(tiling, 5, board->cell_count - 1, NULL));
    board_free(board);
    free(tiling);
}

TEST(adjacency_comes_from_shared_edges)
{
    static const char *const wanted[] = {"N.A S.A NW.B W.B N.B R.B", "N.B S.B R.A S.A SE.A E.A"};
    struct tiling *tiling = tiling_named("hex");
    struct buffer name = {0};
    for (int shape = 0; shape < 2; shape++) {
        size_t length = 0;
        for (int i = 0; i < 6; i++) {
            chunk_name_link(tiling, tiling->shapes[shape].links[i], &name);
            assert_contains(wanted[shape], name.data);
            length += name.size + 1;
        }
        ck_assert_uint_eq(length, strlen(wanted[shape]) + 1);
    }
    buffer_free(&name);
    free(tiling);
}

TEST(a_brick_has_six_neighbours)
{
    struct problems problems = {0};
    cJSON *chunk = parse_loosely("{'across': [2, 0], 'down': [1, 1], 'shapes': [{'id': 'A', "
                                 "'polygon': [[0, 0], [0, 1], [2, 1], [2, 0]]}]}");
    struct tiling *tiling = tiling_read(chunk, &problems);
    struct board *board = tiling_cut_radius(tiling, 1, 100, NULL);
    ck_assert_int_eq(board->cells[board->center].neighbour_count, 6);
    board_free(board);
    free(tiling);
    cJSON_Delete(chunk);
}

static const char *const bad_chunks[][2] = {
    {"[['A',null,'',8,0],['x','A','',8,0],['y','A','',8,90]]",
     "At shape \"A\": There is a gap beside it, toward 45, 135, 225, 315 degrees."},
    {"[['A',null,'',4,0],['B','A','',4,0],['x','A','',4,0],['y','A','',4,90]]",
     "At shape \"B\": It overlaps E.A."},
    {"[['A',null,'',5,0],['x','A','',5,0],['y','A','',5,72]]", "It overlaps"},
    {"[['A',null,'',4,0],['x','A','',4,0],['y','A','',4,180]]", "along one line"},
    {"[['A',null,'',4,0],['x','A','',4,0]]", "3 to 66 shapes"},
    {"[['A',null,'',4,0],['x','Z','',4,0],['y','A','',4,90]]", "earlier shape, not \"Z\""},
    {"[['A',null,'',2.5,0],['x','A','',4,0],['y','A','',4,90]]", "3 to 24 sides"},
    {"[['A',null,'',4,'up'],['x','A','',4,0],['y','A','',4,90]]", "angle must be a number"},
    {"[['A',null,'',4,0],['x','A','',3,0],['y','A','',4,90]]", "must have 4 sides"},
};

TEST_EACH(a_bad_chunk_is_reported_by_shape, COUNT_OF(bad_chunks))
{
    struct problems problems = {0};
    cJSON *chunk = parse_loosely(bad_chunks[row][0]);
    ck_assert_ptr_null(tiling_read(chunk, &problems));
    assert_contains(describe_all(&problems), bad_chunks[row][1]);
    problems_free(&problems);
    cJSON_Delete(chunk);
}
