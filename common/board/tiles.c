#include "common/board/tiles.h"

#define TRIANGLE_HEIGHT 0.86602540378443865

// A step from a tile's node to another tile's.
struct corner {
    int x;
    int y;
};

// The first cell of tile (0, 0) has its centre at (0, 0).
struct tile_form {
    struct point origin;
    struct point down;
    int counts[PLACE_KIND_COUNT];
};

static const struct tile_form forms[] = {
    [TILES_NONE] = {{0, 0}, {0, 1}, {0, 0, 0}},
    [TILES_SQUARE] = {{-0.5, -0.5}, {0, 1}, {1, 2, 1}},
    [TILES_TRIANGLE] = {{-0.5, -TRIANGLE_HEIGHT / 3}, {0.5, TRIANGLE_HEIGHT}, {2, 3, 1}},
};

static const struct point across = {1, 0};

// Top, left and middle. The first runs clockwise round cell 0, and the last round cell 1.
static const struct corner border_ends[][2] = {
    {{0, 0}, {1, 0}}, {{0, 0}, {0, 1}}, {{0, 1}, {1, 0}}};

int tile_place_count(const struct board *board, enum place_kind kind)
{
    return forms[board->tiles.shape].counts[kind];
}

static int node_of(const struct board *board, struct tile tile, struct corner corner)
{
    const struct tile_form *form = &forms[board->tiles.shape];
    struct point offset = point_add(point_scale(across, tile.x + corner.x),
                                    point_scale(form->down, tile.y + corner.y));
    return board_node_at(board, point_add(form->origin, offset));
}

static int border_of(const struct board *board, struct tile tile, int number)
{
    return board_border_between_nodes(board, node_of(board, tile, border_ends[number][0]),
                                      node_of(board, tile, border_ends[number][1]));
}

static int cell_of(const struct board *board, struct tile tile, int number)
{
    int side = number == 0 ? 0 : 2;
    int index = border_of(board, tile, side);
    if (index == NOWHERE)
        return NOWHERE;
    const struct board_border *border = &board->borders[index];
    return border->cells[border->nodes[0] == node_of(board, tile, border_ends[side][0]) ? 0 : 1];
}

struct board_place tile_place(const struct board *board, struct tile tile, enum place_kind kind,
                              int number)
{
    if (number < 0 || number >= tile_place_count(board, kind))
        return (struct board_place){kind, NOWHERE};
    if (kind == PLACE_CELL)
        return (struct board_place){kind, cell_of(board, tile, number)};
    if (kind == PLACE_BORDER)
        return (struct board_place){kind, border_of(board, tile, number)};
    return (struct board_place){kind, node_of(board, tile, (struct corner){0, 0})};
}

struct tile tile_of(const struct board *board, struct board_place place)
{
    const double margin = 0.1;
    const struct tile_form *form = &forms[board->tiles.shape];
    struct point at =
        point_in_basis(point_minus(board_position(board, place), form->origin), across, form->down);
    return (struct tile){(int)floor(at.x + margin), (int)floor(at.y + margin)};
}

bool tile_is_empty(const struct board *board, struct tile tile)
{
    for (enum place_kind kind = 0; kind < PLACE_KIND_COUNT; kind++) {
        for (int i = 0; i < tile_place_count(board, kind); i++) {
            if (!board_place_is_empty(board, tile_place(board, tile, kind, i)))
                return false;
        }
    }
    return true;
}

struct point tile_millimetres(const struct board *board, struct tile tile)
{
    double lean = forms[board->tiles.shape].down.x;
    return (struct point){(tile.x + lean * tile.y) * board->tiles.width_mm,
                          tile.y * board->tiles.height_mm};
}

struct board_tiles tiles_of_usual_size(enum tile_shape shape)
{
    return (struct board_tiles){shape, TILE_SIDE_MM, TILE_SIDE_MM * forms[shape].down.y};
}
