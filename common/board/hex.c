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
    struct hex_cube gap = hex_to_cube(hex_minus(a, b));
    return (abs(gap.q) + abs(gap.r) + abs(gap.s)) / 2;
}

int hex_ring(struct hex center, int radius, struct hex *ring)
{
    struct hex at = {center.q + radius, center.r};
    int count = 0;
    if (radius == 0)
        ring[count++] = center;
    for (int side = 0; side < HEX_DIRECTIONS; side++) {
        for (int step = 0; step < radius; step++) {
            ring[count++] = at;
            at = hex_neighbour(at, side + 2);
        }
    }
    return count;
}

struct hex hex_rotate(struct hex hex, int sixths)
{
    for (int i = within_turn(sixths); i > 0; i--)
        hex = (struct hex){-hex.r, hex.q + hex.r};
    return hex;
}

void hex_rotate_shape(struct hex *shape, int count, struct hex pivot, int sixths)
{
    for (int i = 0; i < count; i++)
        shape[i] = hex_add(pivot, hex_rotate(hex_minus(shape[i], pivot), sixths));
}

static int compare_hexes(const void *first, const void *second)
{
    struct hex gap = hex_minus(*(const struct hex *)first, *(const struct hex *)second);
    return gap.q ? gap.q : gap.r;
}

void hex_normalise_shape(struct hex *shape, int count)
{
    qsort(shape, (size_t)count, sizeof *shape, compare_hexes);
    for (int i = count - 1; i >= 0; i--)
        shape[i] = hex_minus(shape[i], shape[0]);
}

struct hex_cube hex_to_cube(struct hex hex)
{
    return (struct hex_cube){hex.q, hex.r, -hex.q - hex.r};
}

struct hex hex_from_cube(struct hex_cube cube)
{
    return (struct hex){cube.q, cube.r};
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

struct hex_grid hex_to_doubled(struct hex hex, enum hex_top top)
{
    if (top == HEX_FLAT)
        return (struct hex_grid){hex.q, 2 * hex.r + hex.q};
    return (struct hex_grid){2 * hex.q + hex.r, hex.r};
}

struct hex hex_from_doubled(struct hex_grid grid, enum hex_top top)
{
    if (top == HEX_FLAT)
        return (struct hex){grid.column, (grid.row - grid.column) / 2};
    return (struct hex){(grid.column - grid.row) / 2, grid.row};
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
