#include "common/board/hex.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/board/board.h"

#define ROOT_3 1.7320508075688773

static int within_turn(int sixths)
{
    return (sixths % HEX_DIRECTIONS + HEX_DIRECTIONS) % HEX_DIRECTIONS;
}

struct hex hex_neighbour(struct hex hex, int direction)
{
    static const struct hex steps[] = {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}};
    return hex_add(hex, steps[within_turn(direction)]);
}

int hex_distance(struct hex a, struct hex b)
{
    struct hex gap = hex_minus(a, b);
    return (abs(gap.q) + abs(gap.r) + abs(gap.q + gap.r)) / 2;
}

struct hex hex_rotate(struct hex hex, int sixths)
{
    for (int i = within_turn(sixths); i > 0; i--)
        hex = (struct hex){-hex.r, hex.q + hex.r};
    return hex;
}

// How far an axial line has drifted from the grid's, this many lines on.
static int drift(int lines, enum hex_shift shift)
{
    int odd = lines % 2 != 0;
    return (shift == HEX_SHIFT_ODD ? lines - odd : lines + odd) / 2;
}

struct hex_grid hex_to_offset(struct hex hex, enum hex_top top, enum hex_shift shift)
{
    if (top == HEX_FLAT)
        return (struct hex_grid){hex.q, hex.r + drift(hex.q, shift)};
    return (struct hex_grid){hex.q + drift(hex.r, shift), hex.r};
}

struct hex hex_from_offset(struct hex_grid grid, enum hex_top top, enum hex_shift shift)
{
    if (top == HEX_FLAT)
        return (struct hex){grid.column, grid.row - drift(grid.column, shift)};
    return (struct hex){grid.column - drift(grid.row, shift), grid.row};
}

struct point hex_to_pixel(struct hex hex, enum hex_top top, double side)
{
    if (top == HEX_FLAT)
        return (struct point){side * 1.5 * hex.q, side * ROOT_3 * (hex.r + hex.q / 2.0)};
    return (struct point){side * ROOT_3 * (hex.q + hex.r / 2.0), side * 1.5 * hex.r};
}

struct hex hex_from_pixel(struct point pixel, enum hex_top top, double side)
{
    struct point exact = point_in_basis(pixel, hex_to_pixel((struct hex){1, 0}, top, side),
                                        hex_to_pixel((struct hex){0, 1}, top, side));
    struct hex nearest = {(int)lround(exact.x), (int)lround(exact.y)};
    struct hex rounded = nearest;
    for (int i = 0; i < HEX_DIRECTIONS; i++) {
        struct hex other = hex_neighbour(rounded, i);
        if (point_distance(pixel, hex_to_pixel(other, top, side)) <
            point_distance(pixel, hex_to_pixel(nearest, top, side)))
            nearest = other;
    }
    return nearest;
}

struct board *hex_make_board(const char *name, const struct hex *hexes, int count, enum hex_top top)
{
    struct board *board = board_create(name, count);
    for (int i = 0; i < count; i++) {
        struct point corners[HEX_DIRECTIONS];
        for (int corner = 0; corner < HEX_DIRECTIONS; corner++)
            corners[corner] = point_add(hex_to_pixel(hexes[i], top, 1),
                                        point_toward(60 * corner - (top == HEX_FLAT ? 0 : 30), 1));
        char id[HEX_ID_SIZE];
        snprintf(id, sizeof id, "%d,%d", hexes[i].q, hexes[i].r);
        if (board_add_cell(board, id, (struct polygon){corners, HEX_DIRECTIONS}) == NOWHERE) {
            board_free(board);
            return NULL;
        }
        if (hex_equal(hexes[i], (struct hex){0, 0}))
            board->center = i;
    }
    return board;
}
