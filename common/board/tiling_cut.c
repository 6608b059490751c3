// Boards cut from a tiling, in time and memory that grow as the number of cells does.
#include <stdio.h>

#include "common/board/arrays.h"
#include "common/board/tiling.h"

struct selection {
    struct shape_link *cells;
    int count;
};

static struct board *too_many(int cells_max, struct error *error)
{
    error_format(error, ERROR_INVALID_FIELD, "That board would have more than %d cells.",
                 cells_max);
    return NULL;
}

static bool add_cell(struct board *board, const struct tiling *tiling, struct shape_link link)
{
    const struct chunk_shape *shape = &tiling->shapes[link.shape];
    struct point corners[SHAPE_SIDES_MAX];
    char id[2 * SHAPE_ID_SIZE];
    bool alone = tiling->shape_count == 1;
    snprintf(id, sizeof id, "%d,%d%s%s", link.across, link.down, alone ? "" : ",",
             alone ? "" : shape->id);
    int cell = board_add_cell(board, id, chunk_place_shape(tiling, link, corners));
    if (cell != NOWHERE && *shape->colour)
        board->cells[cell].colour = memory_copy_text(shape->colour);
    return cell != NOWHERE;
}

// Frees the selection.
static struct board *cut(const struct tiling *tiling, struct selection selection, int center,
                         struct error *error)
{
    struct board *board = board_create(tiling->name, selection.count);
    board->tiles = tiles_of_usual_size(tiling->tiles);
    board->center = center;
    for (int i = 0; board && i < selection.count; i++) {
        if (add_cell(board, tiling, selection.cells[i]))
            continue;
        error_format(error, ERROR_INVALID_FIELD, "The chunk's corners are too close together.");
        board_free(board);
        board = NULL;
    }
    free(selection.cells);
    return board;
}

struct board *tiling_cut_repeats(const struct tiling *tiling, int across, int down, int cells_max,
                                 struct error *error)
{
    if (across < 1 || down < 1) {
        error_format(error, ERROR_INVALID_FIELD, "A board has at least one repeat each way.");
        return NULL;
    }
    if ((double)across * down * tiling->shape_count > cells_max)
        return too_many(cells_max, error);
    struct selection selection = {0};
    for (int row = 0; row < down; row++) {
        for (int column = 0; column < across; column++) {
            for (int shape = 0; shape < tiling->shape_count; shape++)
                ARRAY_PUSH(selection.cells, selection.count,
                           (struct shape_link){column, row, shape});
        }
    }
    return cut(tiling, selection, (down / 2 * across + across / 2) * tiling->shape_count, error);
}

static void select_once(struct selection *selection, struct point_index *seen,
                        struct shape_link link)
{
    struct point key = {(double)link.across * CHUNK_SHAPES_MAX + link.shape, link.down};
    if (point_index_find(seen, key) != NOWHERE)
        return;
    point_index_add(seen, key, selection->count);
    ARRAY_PUSH(selection->cells, selection->count, link);
}

static bool lies_within(const struct tiling *tiling, struct shape_link link, struct box box)
{
    struct point corners[SHAPE_SIDES_MAX];
    struct point at = polygon_centroid(chunk_place_shape(tiling, link, corners));
    return at.x >= box.min.x && at.x <= box.max.x && at.y >= box.min.y && at.y <= box.max.y;
}

// Ring by ring from the first shape, keeping within `bounds` if there are any.
static struct board *cut_outward(const struct tiling *tiling, int radius, const struct box *bounds,
                                 int cells_max, struct error *error)
{
    struct selection selection = {0};
    struct point_index seen = {0};
    select_once(&selection, &seen, (struct shape_link){0, 0, 0});
    for (int steps = 0, next = 0;
         steps < radius && next < selection.count && selection.count <= cells_max; steps++) {
        for (int ring_end = selection.count; next < ring_end; next++) {
            struct shape_link from = selection.cells[next];
            const struct chunk_shape *shape = &tiling->shapes[from.shape];
            for (int i = 0; i < shape->side_count; i++) {
                struct shape_link link = shape->links[i];
                link.across += from.across;
                link.down += from.down;
                if (!bounds || lies_within(tiling, link, *bounds))
                    select_once(&selection, &seen, link);
            }
        }
    }
    point_index_free(&seen);
    if (selection.count <= cells_max)
        return cut(tiling, selection, 0, error);
    free(selection.cells);
    return too_many(cells_max, error);
}

struct board *tiling_cut_radius(const struct tiling *tiling, int radius, int cells_max,
                                struct error *error)
{
    return cut_outward(tiling, radius, NULL, cells_max, error);
}

struct board *tiling_cut_oblong(const struct tiling *tiling, int cell_count, double aspect,
                                struct error *error)
{
    struct point corners[SHAPE_SIDES_MAX];
    struct point center =
        polygon_centroid(chunk_place_shape(tiling, (struct shape_link){0, 0, 0}, corners));
    double area =
        fabs(point_cross(tiling->across, tiling->down)) * cell_count / tiling->shape_count;
    struct point half = {sqrt(area * aspect) / 2, sqrt(area / aspect) / 2};
    struct box bounds = {point_minus(center, half), point_add(center, half)};
    return cut_outward(tiling, cell_count, &bounds, 2 * cell_count, error);
}
