// Ways from cell to cell, or from node to node: `kind` is PLACE_CELL or PLACE_NODE.
// Each array has room for board_count(board, kind) numbers.
#pragma once

#include "common/board/board.h"

enum {
    UNREACHABLE = -1
};

// What one step costs, or UNREACHABLE if it cannot be taken.
typedef int step_cost(void *context, int from, int to);

struct path_search {
    enum place_kind kind;
    step_cost *cost;
    step_cost *least_cost; // of a whole way from one place to another; may be NULL
    void *context;
    int cost_max;
    int places_left; // how many more it may look round from; it gives up at 0
};

struct board_route {
    int cost;   // or UNREACHABLE
    int length; // how many places, both ends included
};

// The fewest steps to each place, or UNREACHABLE.
void board_distances(const struct board *board, enum place_kind kind, int from, int *distances);
int board_distance(const struct board *board, enum place_kind kind, int from, int to);
struct board_route board_cheapest_path(const struct board *board, struct path_search *search,
                                       int from, int to, int *path);
