// A board compiled into bit sets: all that the rules and the search know of it.
#pragma once

#include "common/board/problems.h"
#include "games/hexxagon/rules/state.h"

enum {
    JUMPS_MAX = 64, // from one cell
    ISLANDS_MAX = 32,
    ISLAND_CELLS_MIN = 3
};

struct layout {
    int words; // in a set of cells: the least for which there is an engine
    int cell_count;
    int moves_max;            // in any position
    int on_board[CELLS_MAX];  // each cell's index in the board
    uint64_t all[WORDS_MAX];  // every cell
    uint64_t edge[WORDS_MAX]; // the cells with fewer neighbours than the average

    // Lists of sets, each of so many words.
    uint64_t *near; // by cell: its neighbours
    uint64_t *far;  // by cell: those at distance 2
    uint64_t
        *islands; // groups of cells that clones cannot leave; none if the board is in one piece
    int island_count;
};

// False if it adds an error. Either way, free the layout, which must start zeroed.
bool hexx_layout_compile(struct layout *layout, const struct board *board,
                         struct problems *problems);
void hexx_layout_free(struct layout *layout);

bool hexx_layout_is_near(const struct layout *layout, int a, int b);
bool hexx_layout_is_far(const struct layout *layout, int a, int b);
// Adds to `cells` all that a chain of clones from them could reach, or of clones and jumps.
void hexx_layout_spread(const struct layout *layout, uint64_t cells[WORDS_MAX], bool with_jumps);
