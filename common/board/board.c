// Questions about a board.
#include "common/board/board.h"

#include <string.h>

const char *const place_kind_keys[] = {"cell", "border", "node", NULL};

int board_count(const struct board *board, enum place_kind kind)
{
    if (kind == PLACE_CELL)
        return board->cell_count;
    return kind == PLACE_BORDER ? board->border_count : board->node_count;
}

struct point board_position(const struct board *board, struct board_place place)
{
    if (place.kind == PLACE_CELL)
        return board->cells[place.index].center;
    if (place.kind == PLACE_NODE)
        return board->nodes[place.index].at;
    const int *ends = board->borders[place.index].nodes;
    return point_between(board->nodes[ends[0]].at, board->nodes[ends[1]].at, 0.5);
}

struct polygon board_polygon(const struct board *board, int cell, struct point *corners)
{
    for (int i = 0; i < board->cells[cell].side_count; i++)
        corners[i] = board->nodes[board->cells[cell].nodes[i]].at;
    return (struct polygon){corners, board->cells[cell].side_count};
}

struct box board_box(const struct board *board)
{
    struct box box = {board->nodes[0].at, board->nodes[0].at};
    for (int i = 1; i < board->node_count; i++)
        box = box_including(box, board->nodes[i].at);
    return box;
}

int board_find_cell(const struct board *board, const char *id)
{
    for (int i = 0; i < board->cell_count; i++) {
        if (strcmp(board->cells[i].id, id) == 0)
            return i;
    }
    return NOWHERE;
}

int board_node_at(const struct board *board, struct point at)
{
    return point_index_find(&board->node_index, at);
}

int board_border_between_nodes(const struct board *board, int a, int b)
{
    if (a == NOWHERE)
        return NOWHERE;
    const struct board_node *node = &board->nodes[a];
    for (int i = 0; i < node->border_count; i++) {
        if (node->neighbours[i] == b)
            return node->borders[i];
    }
    return NOWHERE;
}

int board_cell_across(const struct board *board, int cell, int border)
{
    const int *sides = board->borders[border].cells;
    return sides[0] == cell ? sides[1] : sides[0];
}

int board_border_between_cells(const struct board *board, int a, int b)
{
    const struct board_cell *cell = &board->cells[a];
    for (int i = 0; i < cell->side_count; i++) {
        if (board_cell_across(board, a, cell->borders[i]) == b)
            return cell->borders[i];
    }
    return NOWHERE;
}

int board_border_toward(const struct board *board, int cell, double degrees)
{
    struct point corners[CELL_SIDES_MAX];
    struct polygon polygon = board_polygon(board, cell, corners);
    struct point line = point_toward(degrees, 1);
    struct point center = board->cells[cell].center;
    for (int i = 0; i < polygon.count; i++) {
        struct point from = point_minus(corners[i], center);
        struct point to = point_minus(polygon_corner(polygon, i + 1), center);
        if (point_cross(from, line) >= 0 && point_cross(to, line) < 0)
            return board->cells[cell].borders[i];
    }
    return NOWHERE;
}

struct elements *board_elements(const struct board *board, struct board_place place)
{
    if (place.kind == PLACE_CELL)
        return &board->cells[place.index].elements;
    if (place.kind == PLACE_BORDER)
        return &board->borders[place.index].elements;
    return &board->nodes[place.index].elements;
}

int board_find_element(const struct board *board, enum place_kind kind, const char *type, int from)
{
    for (int i = from; i < board_count(board, kind); i++) {
        if (elements_find(board_elements(board, (struct board_place){kind, i}), type))
            return i;
    }
    return NOWHERE;
}
