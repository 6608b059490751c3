// A board: cells, the borders round them, and the nodes at their corners. Borders and nodes are
// worked out from the cells' polygons, and numbered in the order that the cells first meet them.
//
// Games compile a board into their own tables at setup; they do not search elements during play.
#pragma once

#include "common/board/elements.h"
#include "common/board/geometry.h"
#include "common/board/point_index.h"

enum {
    NOWHERE = -1,
    BOARD_CELLS_MAX = 250000,
    CELL_SIDES_MAX = 64
};

enum place_kind {
    PLACE_CELL,
    PLACE_BORDER,
    PLACE_NODE,
    PLACE_KIND_COUNT
};

// "cell", "border", "node", NULL
extern const char *const place_kind_keys[];

struct board_place {
    enum place_kind kind;
    int index; // or NOWHERE
};

struct board_cell {
    char *id;
    char *colour; // NULL for none
    struct point center;
    int side_count;
    int *nodes;   // clockwise
    int *borders; // borders[i] runs from nodes[i] to the next
    int neighbour_count;
    int *neighbours; // in rising order: those that share a border, unless a file says otherwise
    struct elements elements;
};

struct board_border {
    int nodes[2];
    int cells[2]; // the second is NOWHERE on the rim
    struct elements elements;
};

struct board_node {
    struct point at;
    bool on_rim;
    int border_count;
    int *borders;
    int *neighbours; // neighbours[i] is the far end of borders[i]
    struct elements elements;
};

enum tile_shape {
    TILES_NONE,
    TILES_SQUARE,
    TILES_TRIANGLE
};

// The printed size of a tile of a square or triangular board. A triangular tile is a rhombus.
struct board_tiles {
    enum tile_shape shape;
    double width_mm;
    double height_mm;
};

static inline struct board_tiles tiles_of_usual_size(enum tile_shape shape)
{
    const double side_mm = 25;
    return (struct board_tiles){shape, side_mm,
                                side_mm * (shape == TILES_TRIANGLE ? sqrt(3) / 2 : 1)};
}

struct board {
    char *name;
    struct parameters parameters;
    struct board_tiles tiles;
    int center; // a cell
    int cell_count;
    int border_count;
    int node_count;
    struct board_cell *cells;
    struct board_border *borders;
    struct board_node *nodes;
    struct point_index node_index;
};

// To make a board: create it with room for its cells, then add each.
struct board *board_create(const char *name, int cell_capacity);
// Takes a simple, clockwise polygon. Gives the cell's index, or NOWHERE if it lies over a cell that
// shares an edge with it; the board is then fit only for more cells, and to be freed.
int board_add_cell(struct board *board, const char *id, struct polygon polygon);
void board_free(struct board *board);

void board_rename(struct board *board, const char *name);
// Makes two cells neighbours, such as squares that meet at a corner.
void board_join_cells(struct board *board, int a, int b);

int board_count(const struct board *board, enum place_kind kind);
// A cell's centre, a border's middle, or a node.
struct point board_position(const struct board *board, struct board_place place);
// `corners` has room for CELL_SIDES_MAX.
struct polygon board_polygon(const struct board *board, int cell, struct point *corners);
struct box board_box(const struct board *board);

// These give NOWHERE if there is none. board_find_cell looks through all the cells.
int board_find_cell(const struct board *board, const char *id);
int board_node_at(const struct board *board, struct point at);
int board_border_between_nodes(const struct board *board, int a, int b);
int board_border_between_cells(const struct board *board, int a, int b);
int board_cell_across(const struct board *board, int cell, int border);
// The border that a line from the cell's centre leaves by.
int board_border_toward(const struct board *board, int cell, double degrees);

struct elements *board_elements(const struct board *board, struct board_place place);
// The first place from `from` on, of that kind, with an element of that type; or NOWHERE.
int board_find_element(const struct board *board, enum place_kind kind, const char *type, int from);
