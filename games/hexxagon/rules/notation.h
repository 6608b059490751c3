// Positions and moves on the Ataxx board, as other programs write them.
#pragma once

#include "games/hexxagon/rules/setup.h"

#define FEN_FIELD "options.fen"

enum {
    FEN_SIDE = 7,
    FEN_CELLS = FEN_SIDE * FEN_SIDE,
    FEN_LENGTH_MAX = 100
};

struct fen {
    char cells[FEN_CELLS]; // from a7 to g1: 'x', 'o', '-', or 0 for an empty one
    int turn;
    int move_clock;
    int move_number;
};

// The two counters may be left out.
bool hexx_fen_read(const char *text, struct fen *fen, struct error *error);
// Replaces all that stands on the Ataxx board.
void hexx_fen_arrange(const struct fen *fen, struct board *board);
// For a setup that has_fen.
void hexx_fen_write(const struct hexx_setup *setup, const struct state *state, struct buffer *out);

// "b6" is a clone, "a7c5" a jump and "0000" a pass. A clone may also name its source: "a7b6".
bool hexx_move_read(const struct hexx_setup *setup, const char *text, struct move *move,
                    struct error *error);
void hexx_move_write(const struct hexx_setup *setup, struct move move, struct buffer *out);
