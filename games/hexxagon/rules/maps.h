// What may stand on a board: holes, and the pieces that a game starts with.
#pragma once

#include "common/map_spec.h"
#include "games/hexxagon/rules/layout.h"

#define ELEMENT_HOLE "hole"
#define ELEMENT_PIECE "piece"
// If a board has any of these, a three-seat game starts with them instead.
#define ELEMENT_PIECE_OF_THREE "pieceOfThree"

extern const struct map_spec hexx_map_spec;

bool hexx_is_hole(const struct board_cell *cell);
void hexx_add_piece(struct board_cell *cell, const char *type, int seat);
// Adds the starting pieces to a state that has none.
void hexx_place_pieces(const struct board *board, const struct layout *layout, int seat_count,
                       struct state *state);
