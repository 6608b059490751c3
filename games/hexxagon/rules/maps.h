// A board's starting pieces, and the checks of a player's own.
#pragma once

#include "common/map_spec.h"
#include "games/hexxagon/rules/elements.h"
#include "games/hexxagon/rules/layout.h"

extern const struct map_spec hexx_map_spec;

void hexx_add_piece(struct board_cell *cell, const char *type, int seat);
// Adds the starting pieces to a state that has none.
void hexx_place_pieces(const struct board *board, const struct layout *layout, int seat_count,
                       struct state *state);
