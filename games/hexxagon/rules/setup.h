// What never changes in a game.
#pragma once

#include "common/board/board_json.h"
#include "common/ruleset.h"
#include "games/hexxagon/rules/layout.h"

struct hexx_setup {
    struct layout layout;
    // All that is kept of the board but its description. The whole would take many times the room.
    char (*ids)[BOARD_ID_BYTES_MAX + 1]; // by index in the board, holes included
    int id_count;
    int seat_count;
    bool fills;   // a seat that is stuck ends the game
    bool has_fen; // two seats on the Ataxx board
    struct state start;
    struct buffer description; // JSON
};

static inline const char *cell_id(const struct hexx_setup *setup, int cell)
{
    return setup->ids[setup->layout.on_board[cell]];
}

// NOWHERE for a hole, and for an id that is not on the board.
int hexx_find_cell(const struct hexx_setup *setup, const char *id);
bool hexx_has_id(const struct hexx_setup *setup, const char *id);
