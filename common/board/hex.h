// Hexes in axial coordinates, and the other ways to number them. y points down.
//
// The `hex` tiling is flat-topped with sides of 1, so hex_from_pixel(cell->center, HEX_FLAT, 1)
// gives the coordinates of any of its cells.
#pragma once

#include "common/board/geometry.h"

enum {
    HEX_DIRECTIONS = 6,
    HEX_ID_SIZE = 24
};

struct hex {
    int q;
    int r;
};

// Offset coordinates.
struct hex_grid {
    int column;
    int row;
};

enum hex_top {
    HEX_FLAT,
    HEX_POINTY
};

// Which columns sit half a cell lower (flat tops), or which rows half a cell to the right.
enum hex_shift {
    HEX_SHIFT_ODD,
    HEX_SHIFT_EVEN
};

static inline bool hex_equal(struct hex a, struct hex b)
{
    return a.q == b.q && a.r == b.r;
}

static inline struct hex hex_add(struct hex a, struct hex b)
{
    return (struct hex){a.q + b.q, a.r + b.r};
}

static inline struct hex hex_minus(struct hex a, struct hex b)
{
    return (struct hex){a.q - b.q, a.r - b.r};
}

// Directions 0 to 5 run clockwise from (1, 0): south-east with flat tops, east with pointy ones.
struct hex hex_neighbour(struct hex hex, int direction);
int hex_distance(struct hex a, struct hex b);

// Clockwise about (0, 0), by sixths of a turn, which may be negative.
struct hex hex_rotate(struct hex hex, int sixths);

struct hex_grid hex_to_offset(struct hex hex, enum hex_top top, enum hex_shift shift);
struct hex hex_from_offset(struct hex_grid grid, enum hex_top top, enum hex_shift shift);
struct point hex_to_pixel(struct hex hex, enum hex_top top, double side);
struct hex hex_from_pixel(struct point pixel, enum hex_top top, double side);

// A board of these hexes, in this order, with sides of 1 and ids "q,r". NULL if one is repeated.
struct board *hex_make_board(const char *name, const struct hex *hexes, int count,
                             enum hex_top top);
