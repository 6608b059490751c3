// Square and triangular boards, addressed by tile. Any board cut from those two tilings has tiles.
//
// A square tile owns its top-left node, one cell, and its top (0) and left (1) borders. A
// triangular tile is a rhombus that leans to the right as it goes down. It owns its top-left node,
// the cells that point down (0) and up (1), and its top (0), left (1) and middle (2) borders.
#pragma once

#include "common/board/board.h"

#define TILE_SIDE_MM 25.0

struct tile {
    int x;
    int y;
};

// How many places of that kind a tile owns.
int tile_place_count(const struct board *board, enum place_kind kind);
// Its index is NOWHERE if it lies outside the board, as some of the last row and column do.
struct board_place tile_place(const struct board *board, struct tile tile, enum place_kind kind,
                              int number);
// The tile that owns a place.
struct tile tile_of(const struct board *board, struct board_place place);
bool tile_is_empty(const struct board *board, struct tile tile);
// Where the tile's node is, in millimetres from that of tile (0, 0).
struct point tile_millimetres(const struct board *board, struct tile tile);
// With sides of TILE_SIDE_MM.
struct board_tiles tiles_of_usual_size(enum tile_shape shape);
