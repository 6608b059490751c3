// Several arrangements are sketched on a fine grid. The one that misses the fewest borders is
// swollen into regions, whose outlines are then smoothed.
#include "common/board/provinces/layout.h"

#include <limits.h>

#include "common/board/arrays.h"
#include "common/board/provinces/canvas.h"
#include "common/board/provinces/outlines.h"
#include "common/board/provinces/positions.h"

// In lengths of a cell's side.
#define NEIGHBOUR_DISTANCE 16.0
#define MARGIN 24.0
#define COLUMN_WIDTH 1.5
// Outlines have whole numbers, and provinces about 150 across.
#define OUTLINE_SCALE 10.0

enum {
    CANVAS_CELLS_MAX = 40000,
    TRIALS_MAX = 16,
    // These two bound the time that any map takes. See effort_left.
    TRIALS_EFFORT = 400000,
    SHORT_ARMS_EFFORT = 150000,
    EFFORT_A_PAIR = 4, // of regions, to arrange them once
    MISSES_BORNE = 2,
    REGIONS_FOR_EACH_MISS = 8,
    SMOOTHING_ROUNDS = 4
};

static void create_canvas(struct canvas *canvas, struct point size)
{
    double shrink =
        fmin(1, sqrt(CANVAS_CELLS_MAX * COLUMN_WIDTH * CANVAS_ROW_HEIGHT / size.x / size.y));
    canvas->columns = (int)(size.x * shrink / COLUMN_WIDTH);
    canvas->rows = (int)(size.y * shrink / CANVAS_ROW_HEIGHT);
    int count = canvas->columns * canvas->rows;
    struct hex *hexes = ARRAY_ZEROED(struct hex, count);
    for (int i = 0; i < count; i++)
        hexes[i] = hex_from_offset((struct hex_grid){i % canvas->columns, i / canvas->columns},
                                   HEX_FLAT, HEX_SHIFT_ODD);
    canvas->board = hex_make_board("", hexes, count, HEX_FLAT);
    canvas->owners = ARRAY_ZEROED(int, count);
    canvas->around = memory_zeroed((size_t)count * sizeof *canvas->around);
    for (int cell = 0; cell < count; cell++) {
        for (int i = 0; i < HEX_DIRECTIONS; i++)
            canvas->around[cell][i] =
                board_cell_across(canvas->board, cell, canvas->board->cells[cell].borders[i]);
    }
    canvas->hexes = hexes;
}

static struct box land_box(const struct province_map *map, const struct point *positions)
{
    struct box box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int i = 0; i < map->count; i++)
        box = map->regions[i].sea ? box : box_including(box, positions[i]);
    return box;
}

static struct point canvas_size_for(const struct province_map *map, const struct point *positions)
{
    struct box box = land_box(map, positions);
    struct point land = point_scale(point_minus(box.max, box.min), NEIGHBOUR_DISTANCE);
    // Regions that all border each other are drawn together, but need room all the same.
    double least = 0.7 * NEIGHBOUR_DISTANCE * sqrt(map->count);
    land.x = fmax(land.x, least);
    land.y = fmax(land.y, least * least / land.x);
    return (struct point){land.x + 2 * MARGIN, land.y + 2 * MARGIN};
}

static void fit_to_canvas(const struct canvas *canvas, struct point *positions)
{
    struct box box = land_box(canvas->map, positions);
    struct point size = {canvas->columns * COLUMN_WIDTH, canvas->rows * CANVAS_ROW_HEIGHT};
    struct point scale = {(size.x - 2 * MARGIN) / fmax(1, box.max.x - box.min.x),
                          (size.y - 2 * MARGIN) / fmax(1, box.max.y - box.min.y)};
    for (int i = 0; i < canvas->map->count; i++) {
        struct point at = point_minus(positions[i], point_between(box.min, box.max, 0.5));
        positions[i] = (struct point){size.x / 2 + at.x * scale.x, size.y / 2 + at.y * scale.y};
    }
}

static void sketch_best(struct canvas *canvas, struct quick_rng *rng)
{
    const struct province_map *map = canvas->map;
    struct point positions[MAP_REGIONS_MAX];
    positions_arrange(map, rng, positions);
    create_canvas(canvas, canvas_size_for(map, positions));
    size_t size = (size_t)canvas->board->cell_count * sizeof(int);
    int *best = memory_zeroed(size);
    int too_many = MISSES_BORNE + map->count / REGIONS_FOR_EACH_MISS + 1;
    int fewest = too_many;
    canvas->effort_left = TRIALS_EFFORT;
    for (int trial = 0; trial < TRIALS_MAX && fewest > 0 && canvas->effort_left > 0; trial++) {
        if (trial > 0)
            positions_arrange(map, rng, positions);
        fit_to_canvas(canvas, positions);
        int missed = canvas_sketch(canvas, positions, fewest - 1);
        canvas->effort_left -= EFFORT_A_PAIR * map->count * map->count;
        if (missed < fewest) {
            fewest = missed;
            memcpy(best, canvas->owners, size);
        }
    }
    free(canvas->owners);
    canvas->owners = best;
    // A map that is far from flat would be all arms. Round provinces and more lines read better.
    canvas->short_arms = fewest == too_many;
    canvas->effort_left = SHORT_ARMS_EFFORT;
    if (canvas->short_arms)
        canvas_sketch(canvas, positions, INT_MAX);
}

// The far ends of the outlines that meet at a node. Returns how many.
static int outline_neighbours(const struct canvas *canvas, int index, int *ends)
{
    const struct board_node *node = &canvas->board->nodes[index];
    int count = 0;
    for (int i = 0; i < node->border_count; i++) {
        const int *cells = canvas->board->borders[node->borders[i]].cells;
        if (canvas_owner(canvas, cells[0]) != canvas_owner(canvas, cells[1]))
            ends[count++] = node->neighbours[i];
    }
    return count;
}

static void smooth_outlines(struct canvas *canvas)
{
    struct board *board = canvas->board;
    struct point *moved = ARRAY_ZEROED(struct point, board->node_count);
    for (int round = 0; round < SMOOTHING_ROUNDS; round++) {
        for (int i = 0; i < board->node_count; i++) {
            int ends[3];
            int count = outline_neighbours(canvas, i, ends);
            struct point sum = board->nodes[i].at;
            for (int j = 0; j < count; j++)
                sum = point_add(sum, board->nodes[ends[j]].at);
            moved[i] = point_scale(sum, 1.0 / (count + 1));
        }
        for (int i = 0; i < board->node_count; i++)
            board->nodes[i].at = moved[i];
    }
    free(moved);
}

static struct point to_outline_units(struct point point)
{
    return (struct point){round(point.x * OUTLINE_SCALE), round(point.y * OUTLINE_SCALE)};
}

static void trace(struct canvas *canvas, struct province_map *map)
{
    struct board *board = canvas->board;
    // Every other corner of a hex is left out, unless three regions meet there.
    bool *skipped = ARRAY_ZEROED(bool, board->node_count);
    for (int i = 0; i < board->cell_count; i++) {
        for (int corner = 0, ends[3]; corner < HEX_DIRECTIONS; corner += 2) {
            int node = board->cells[i].nodes[corner];
            skipped[node] = outline_neighbours(canvas, node, ends) == 2;
        }
        board->cells[i].center = to_outline_units(board->cells[i].center);
    }
    for (int i = 0; i < board->node_count; i++)
        board->nodes[i].at = to_outline_units(board->nodes[i].at);
    province_map_trace(map, board, canvas->owners, skipped);
    for (int i = 0; i < map->count; i++) {
        struct point *center = &map->regions[i].outline.center;
        *center = (struct point){round(center->x), round(center->y)};
    }
    free(skipped);
}

void province_map_lay_out(struct province_map *map)
{
    struct quick_rng rng = {0};
    struct canvas canvas = {.map = map};
    sketch_best(&canvas, &rng);
    canvas_swell(&canvas, &rng);
    smooth_outlines(&canvas);
    trace(&canvas, map);
    free(canvas.around);
    free(canvas.hexes);
    free(canvas.owners);
    board_free(canvas.board);
}
