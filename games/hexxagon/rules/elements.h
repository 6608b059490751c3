// What may stand on a board: holes, and the pieces that a game starts with.
#pragma once

#include "common/board/board.h"

#define ELEMENT_HOLE "hole"
#define ELEMENT_PIECE "piece"
// If a board has any of these, a three-seat game starts with them instead.
#define ELEMENT_PIECE_OF_THREE "pieceOfThree"

static inline bool hexx_is_hole(const struct board_cell *cell)
{
    return elements_find(&cell->elements, ELEMENT_HOLE) != NULL;
}
