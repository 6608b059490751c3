// The board and its cells, borders and nodes, as a script uses them.
#include "common/board/paths.h"
#include "common/script/kit.h"
#include "common/script/scene.h"

struct spot {
    struct machine *machine;
    const struct script_setup *setup;
    const struct board *board;
    enum place_kind kind;
    int index;
};

static struct spot spot_at(lua_State *lua, int holder)
{
    struct machine *machine = machine_of(lua);
    const struct script_setup *setup = machine->run->setup;
    if (holder < FIRST_PLACE)
        machine_fail(machine, "This needs a place on the board, and `%s` is a pile.",
                     machine->scene.piles[holder].name);
    struct board_place place = holder_place(setup->board, holder);
    return (struct spot){machine, setup, setup->board, place.kind, place.index};
}

static struct spot self_of(lua_State *lua)
{
    return spot_at(lua, kit_self(lua, VALUE_HOLDER));
}

static int give_place(lua_State *lua, enum place_kind kind, int index)
{
    if (index == NOWHERE)
        lua_pushnil(lua);
    else
        push_handle(lua, VALUE_HOLDER,
                    place_holder(machine_of(lua)->run->setup->board, kind, index));
    return 1;
}

// With NULL `indexes`, the first `count` of that kind. NOWHERE is left out.
static int give_places(lua_State *lua, enum place_kind kind, const int *indexes, int count)
{
    struct machine *machine = machine_of(lua);
    int first = place_holder(machine->run->setup->board, kind, 0);
    machine_charge(machine, 8 + 2 * count);
    lua_createtable(lua, count, 0);
    for (int i = 0, length = 0; i < count; i++) {
        if (indexes && indexes[i] == NOWHERE)
            continue;
        push_handle(lua, VALUE_HOLDER, first + (indexes ? indexes[i] : i));
        lua_rawseti(lua, -2, ++length);
    }
    return 1;
}

__attribute__((noreturn)) static void refuse(struct spot self, const char *member)
{
    machine_fail(self.machine, "A %s has no `%s`.", place_kind_keys[self.kind], member);
}

static const int *neighbours_of(struct spot self, int index, int *count)
{
    if (self.kind == PLACE_BORDER)
        refuse(self, "neighbours");
    bool is_cell = self.kind == PLACE_CELL;
    *count =
        is_cell ? self.board->cells[index].neighbour_count : self.board->nodes[index].border_count;
    return is_cell ? self.board->cells[index].neighbours : self.board->nodes[index].neighbours;
}

static int get_neighbours(lua_State *lua)
{
    struct spot self = self_of(lua);
    int count;
    const int *neighbours = neighbours_of(self, self.index, &count);
    return give_places(lua, self.kind, neighbours, count);
}

static int get_cells(lua_State *lua)
{
    struct spot self = self_of(lua);
    if (self.kind != PLACE_BORDER)
        refuse(self, "cells");
    return give_places(lua, PLACE_CELL, self.board->borders[self.index].cells, 2);
}

static int get_borders(lua_State *lua)
{
    struct spot self = self_of(lua);
    if (self.kind == PLACE_BORDER)
        refuse(self, "borders");
    if (self.kind == PLACE_NODE)
        return give_places(lua, PLACE_BORDER, self.board->nodes[self.index].borders,
                           self.board->nodes[self.index].border_count);
    return give_places(lua, PLACE_BORDER, self.board->cells[self.index].borders,
                       self.board->cells[self.index].side_count);
}

static int get_nodes(lua_State *lua)
{
    struct spot self = self_of(lua);
    if (self.kind == PLACE_NODE)
        refuse(self, "nodes");
    if (self.kind == PLACE_BORDER)
        return give_places(lua, PLACE_NODE, self.board->borders[self.index].nodes, 2);
    return give_places(lua, PLACE_NODE, self.board->cells[self.index].nodes,
                       self.board->cells[self.index].side_count);
}

static struct square square_of(struct spot self)
{
    if (self.kind != PLACE_CELL || !self.setup->squares)
        machine_fail(self.machine, "Only the cells of a board of squares have columns and rows.");
    return self.setup->squares[self.index];
}

static int get_column(lua_State *lua)
{
    lua_pushinteger(lua, square_of(self_of(lua)).column);
    return 1;
}

static int get_row(lua_State *lua)
{
    lua_pushinteger(lua, square_of(self_of(lua)).row);
    return 1;
}

static int64_t need_offset(lua_State *lua, int index)
{
    return need_number(machine_of(lua), index, INT_MIN, INT_MAX,
                       index == 2 ? "The column" : "The row");
}

static int step(lua_State *lua)
{
    struct spot self = self_of(lua);
    struct square from = square_of(self);
    int64_t column = from.column + need_offset(lua, 2);
    return give_place(lua, PLACE_CELL,
                      setup_cell_at(self.setup, column, from.row + need_offset(lua, 3)));
}

static int toward(lua_State *lua)
{
    struct spot self = self_of(lua);
    if (self.kind != PLACE_CELL)
        refuse(self, "toward");
    machine_charge(self.machine, 60);
    int degrees = need_number(self.machine, 2, -720, 720, "The angle");
    int border = board_border_toward(self.board, self.index, degrees);
    return give_place(lua, PLACE_CELL,
                      border == NOWHERE ? NOWHERE
                                        : board_cell_across(self.board, self.index, border));
}

static int *scratch_numbers(struct machine *machine, int count)
{
    machine->numbers.size = 0;
    return (int *)(void *)buffer_reserve(&machine->numbers, (size_t)count * sizeof(int));
}

// Looks no further than it must, since a script may ask this of every piece.
static int give_around(lua_State *lua, bool only_last_ring)
{
    struct spot self = self_of(lua);
    int radius = need_number(self.machine, 2, 0, INT_MAX, "The distance");
    int *found = scratch_numbers(self.machine, board_count(self.board, self.kind));
    uint64_t is_found[HOLDER_OUT / 64 + 1];
    memset(is_found, 0, ((size_t)board_count(self.board, self.kind) / 64 + 1) * sizeof *is_found);
    found[0] = self.index;
    is_found[self.index / 64] |= UINT64_C(1) << (self.index % 64);
    int ring = 0; // where the outermost begins
    int count = 1;
    for (; radius > 0 && ring < count; radius--) {
        for (int end = count; ring < end; ring++) {
            int sides;
            const int *near = neighbours_of(self, found[ring], &sides);
            machine_charge(self.machine, sides);
            for (int i = 0; i < sides; i++) {
                uint64_t bit = UINT64_C(1) << (near[i] % 64);
                if (!(is_found[near[i] / 64] & bit))
                    found[count++] = near[i];
                is_found[near[i] / 64] |= bit;
            }
        }
    }
    int first = only_last_ring ? ring : 1;
    return give_places(lua, self.kind, found + first, count - first);
}

static int ring(lua_State *lua)
{
    return give_around(lua, true);
}

static int within(lua_State *lua)
{
    return give_around(lua, false);
}

static struct spot need_other(lua_State *lua, struct spot self)
{
    struct spot other = spot_at(lua, need_kind(self.machine, 2, VALUE_HOLDER, "The other place"));
    if (other.kind != self.kind || self.kind == PLACE_BORDER)
        machine_fail(self.machine, "This needs two cells, or two nodes.");
    return other;
}

static int distance(lua_State *lua)
{
    struct spot self = self_of(lua);
    struct spot other = need_other(lua, self);
    machine_charge(self.machine, 30 + 4 * board_count(self.board, self.kind));
    int steps = board_distance(self.board, self.kind, self.index, other.index);
    if (steps == UNREACHABLE)
        return 0;
    lua_pushinteger(lua, steps);
    return 1;
}

static int border_to(lua_State *lua)
{
    struct spot self = self_of(lua);
    struct spot other = need_other(lua, self);
    return give_place(lua, PLACE_BORDER,
                      self.kind == PLACE_CELL
                          ? board_border_between_cells(self.board, self.index, other.index)
                          : board_border_between_nodes(self.board, self.index, other.index));
}

static int cost_to_enter(void *costs, int from, int to)
{
    (void)from;
    return ((const int *)costs)[to];
}

// The costs are asked for first, since an error would leave the search without freeing it.
static int path(lua_State *lua)
{
    struct spot self = self_of(lua);
    struct spot other = need_other(lua, self);
    int count = board_count(self.board, self.kind);
    lua_settop(lua, 3);
    machine_charge(self.machine, 16 * count);
    int *costs = lua_newuserdatauv(lua, 2 * (size_t)count * sizeof *costs, 0);
    for (int i = 0; i < count; i++) {
        costs[i] = 1;
        if (lua_isnil(lua, 3))
            continue;
        lua_pushvalue(lua, 3);
        give_place(lua, self.kind, i);
        lua_call(lua, 1, 1);
        if (!lua_toboolean(lua, -1))
            costs[i] = UNREACHABLE;
        else if (!lua_isboolean(lua, -1))
            costs[i] = need_number(self.machine, -1, 0, 10000, "A step's cost");
        lua_pop(lua, 1);
    }
    struct path_search search = {self.kind, cost_to_enter, NULL, costs, INT_MAX / 2, INT_MAX};
    int *way = costs + count;
    struct board_route route =
        board_cheapest_path(self.board, &search, self.index, other.index, way);
    if (route.cost == UNREACHABLE)
        return 0;
    give_places(lua, self.kind, way + 1, route.length - 1);
    lua_pushinteger(lua, route.cost);
    return 2;
}

static int element(lua_State *lua)
{
    struct spot self = self_of(lua);
    const struct element *found =
        elements_find(board_elements(self.board, (struct board_place){self.kind, self.index}),
                      need_text(self.machine, 2, BOARD_ID_BYTES_MAX, "The element's type"));
    if (!found)
        return 0;
    machine_charge(self.machine, 16 + 16 * found->parameters.count);
    lua_createtable(lua, 0, found->parameters.count);
    for (int i = 0; i < found->parameters.count; i++) {
        lua_pushstring(lua, found->parameters.items[i].value);
        lua_setfield(lua, -2, found->parameters.items[i].key);
    }
    return 1;
}

const struct member place_members[] = {
    {"neighbours", get_neighbours, true},
    {"cells", get_cells, true},
    {"borders", get_borders, true},
    {"nodes", get_nodes, true},
    {"column", get_column, true},
    {"row", get_row, true},
    {"step", step, false},
    {"toward", toward, false},
    {"ring", ring, false},
    {"within", within, false},
    {"distance", distance, false},
    {"border_to", border_to, false},
    {"path", path, false},
    {"element", element, false},
    {0},
};

static int give_all(lua_State *lua, enum place_kind kind)
{
    return give_places(lua, kind, NULL, board_count(machine_of(lua)->run->setup->board, kind));
}

static int get_all_cells(lua_State *lua)
{
    return give_all(lua, PLACE_CELL);
}

static int get_all_borders(lua_State *lua)
{
    return give_all(lua, PLACE_BORDER);
}

static int get_all_nodes(lua_State *lua)
{
    return give_all(lua, PLACE_NODE);
}

static int cell_at(lua_State *lua)
{
    kit_self(lua, VALUE_BOARD);
    struct spot first = spot_at(lua, FIRST_PLACE);
    square_of(first);
    return give_place(lua, PLACE_CELL,
                      setup_cell_at(first.setup, need_offset(lua, 2), need_offset(lua, 3)));
}

static int cell_named(lua_State *lua)
{
    kit_self(lua, VALUE_BOARD);
    struct spot first = spot_at(lua, FIRST_PLACE);
    machine_charge(first.machine, first.board->cell_count);
    const char *name = need_text(first.machine, 2, BOARD_ID_BYTES_MAX, "The cell's name");
    return give_place(lua, PLACE_CELL, board_find_cell(first.board, name));
}

static int pieces(lua_State *lua)
{
    struct machine *machine = machine_of(lua);
    const struct scene *scene = &machine->scene;
    kit_self(lua, VALUE_BOARD);
    int owner = lua_isnoneornil(lua, 2) ? NOBODY : need_kind(machine, 2, VALUE_SEAT, "Their owner");
    int first = scene_first(scene, FIRST_PLACE);
    int end = scene->it.item_count - scene->sizes[HOLDER_OUT];
    machine_charge(machine, 8 + 2 * (end - first));
    lua_createtable(lua, end - first, 0);
    for (int slot = first, length = 0; slot < end; slot++) {
        if (owner != NOBODY && scene->items[scene->order[slot]].owner != owner)
            continue;
        push_handle(lua, VALUE_ITEM, scene->order[slot]);
        lua_rawseti(lua, -2, ++length);
    }
    return 1;
}

const struct member board_members[] = {
    {"cells", get_all_cells, true},
    {"borders", get_all_borders, true},
    {"nodes", get_all_nodes, true},
    {"at", cell_at, false},
    {"cell", cell_named, false},
    {"pieces", pieces, false},
    {0},
};
