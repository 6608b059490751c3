// Making a board, cell by cell, and freeing it.
#include <string.h>

#include "common/board/arrays.h"
#include "common/board/board.h"

struct board *board_create(const char *name, int cell_capacity)
{
    struct board *board = memory_zeroed(sizeof *board);
    board->name = memory_copy_text(name);
    board->cells = ARRAY_ZEROED(struct board_cell, cell_capacity);
    return board;
}

void board_rename(struct board *board, const char *name)
{
    char *copy = memory_copy_text(name);
    free(board->name);
    board->name = copy;
}

static void add_neighbour(struct board_cell *cell, int neighbour)
{
    int at = 0;
    while (at < cell->neighbour_count && cell->neighbours[at] < neighbour)
        at++;
    if (at < cell->neighbour_count && cell->neighbours[at] == neighbour)
        return;
    cell->neighbours = array_with_room(cell->neighbours, cell->neighbour_count, sizeof(int));
    memmove(cell->neighbours + at + 1, cell->neighbours + at,
            (size_t)(cell->neighbour_count++ - at) * sizeof(int));
    cell->neighbours[at] = neighbour;
}

void board_join_cells(struct board *board, int a, int b)
{
    add_neighbour(&board->cells[a], b);
    add_neighbour(&board->cells[b], a);
}

static int node_for(struct board *board, struct point at)
{
    int node = board_node_at(board, at);
    if (node != NOWHERE)
        return node;
    point_index_add(&board->node_index, at, board->node_count);
    ARRAY_PUSH(board->nodes, board->node_count, (struct board_node){.at = at});
    return board->node_count - 1;
}

static void link_node(struct board_node *node, int border, int far_end)
{
    node->neighbours = array_with_room(node->neighbours, node->border_count, sizeof(int));
    node->neighbours[node->border_count] = far_end;
    ARRAY_PUSH(node->borders, node->border_count, border);
}

// Cells on the two sides of a border run along it in opposite directions.
static int border_for(struct board *board, int cell, int from, int to)
{
    int index = board_border_between_nodes(board, from, to);
    if (index == NOWHERE) {
        link_node(&board->nodes[from], board->border_count, to);
        link_node(&board->nodes[to], board->border_count, from);
        ARRAY_PUSH(board->borders, board->border_count,
                   (struct board_border){.nodes = {from, to}, .cells = {cell, NOWHERE}});
        return board->border_count - 1;
    }
    struct board_border *border = &board->borders[index];
    if (border->nodes[0] == from || border->cells[1] != NOWHERE)
        return NOWHERE;
    border->cells[1] = cell;
    board_join_cells(board, border->cells[0], cell);
    return index;
}

static bool meets_rim(const struct board *board, const struct board_node *node)
{
    for (int i = 0; i < node->border_count; i++) {
        if (board->borders[node->borders[i]].cells[1] == NOWHERE)
            return true;
    }
    return false;
}

int board_add_cell(struct board *board, const char *id, struct polygon polygon)
{
    int index = board->cell_count++;
    int sides = polygon.count;
    struct board_cell *cell = &board->cells[index];
    cell->id = memory_copy_text(id);
    cell->center = polygon_centroid(polygon);
    cell->side_count = sides;
    cell->nodes = ARRAY_ZEROED(int, 2 * sides);
    cell->borders = cell->nodes + sides;

    for (int i = 0; i < sides; i++)
        cell->nodes[i] = node_for(board, polygon.corners[i]);
    for (int i = 0; i < sides; i++) {
        cell->borders[i] = border_for(board, index, cell->nodes[i], cell->nodes[(i + 1) % sides]);
        if (cell->borders[i] == NOWHERE)
            return NOWHERE;
    }
    for (int i = 0; i < sides; i++)
        board->nodes[cell->nodes[i]].on_rim = meets_rim(board, &board->nodes[cell->nodes[i]]);
    return index;
}

void board_free(struct board *board)
{
    if (!board)
        return;
    for (struct board_cell *cell = board->cells; cell < board->cells + board->cell_count; cell++) {
        free(cell->id);
        free(cell->colour);
        free(cell->nodes);
        free(cell->neighbours);
        elements_clear(&cell->elements);
    }
    for (int i = 0; i < board->border_count; i++)
        elements_clear(&board->borders[i].elements);
    for (int i = 0; i < board->node_count; i++) {
        free(board->nodes[i].borders);
        free(board->nodes[i].neighbours);
        elements_clear(&board->nodes[i].elements);
    }
    point_index_free(&board->node_index);
    parameters_clear(&board->parameters);
    free(board->nodes);
    free(board->borders);
    free(board->cells);
    free(board->name);
    free(board);
}
