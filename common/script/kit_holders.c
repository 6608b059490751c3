// What a script can do with any pile or place.
#include "common/script/kit.h"
#include "common/script/scene.h"

static int give_item(lua_State *lua, int item)
{
    if (item < 0)
        lua_pushnil(lua);
    else
        push_handle(lua, VALUE_ITEM, item);
    return 1;
}

// -1 if it is empty.
static int top_of(const struct scene *scene, int holder)
{
    return scene->sizes[holder] ? scene_item(scene, holder, scene->sizes[holder] - 1) : -1;
}

static void pass_on(struct machine *machine, int item, int to)
{
    scene_move(machine, item, to, scene_usual_sight(machine, &machine->scene.items[item], to),
               false);
}

static int add(lua_State *lua)
{
    struct machine *machine = machine_of(lua);
    int holder = kit_self(lua, VALUE_HOLDER);
    scene_will_change(machine);
    if (holder < FIRST_PLACE && machine->scene.piles[holder].kind == PILE_DICE)
        return give_item(lua, kit_add_die(machine, 2, holder));
    int owner = lua_isnoneornil(lua, 3) ? NOBODY : need_kind(machine, 3, VALUE_SEAT, "Its owner");
    bool is_usual = lua_isnoneornil(lua, 4);
    sight seen = is_usual ? 0 : kit_need_sight(machine, 4, owner);
    return give_item(lua, kit_add(machine, 2, holder, owner, is_usual ? NULL : &seen));
}

static int deal(lua_State *lua)
{
    struct machine *machine = machine_of(lua);
    int from = kit_self(lua, VALUE_HOLDER);
    int count = lua_isnoneornil(lua, 3) ? 1 : need_number(machine, 3, 0, ITEMS_MAX, "How many");
    bool is_list = value_is_table(machine, 2);
    lua_Integer targets = is_list ? luaL_len(lua, 2) : 1;
    int last = -1;
    for (lua_Integer i = 0; i < count * targets; i++, lua_pop(lua, 1)) {
        if (is_list)
            lua_geti(lua, 2, i % targets + 1);
        else
            lua_pushvalue(lua, 2);
        int to = need_kind(machine, -1, VALUE_HOLDER, "Where it deals to");
        if ((last = top_of(&machine->scene, from)) < 0)
            break;
        pass_on(machine, last, to);
    }
    return give_item(lua, last);
}

static int move_all_to(lua_State *lua, int to)
{
    struct machine *machine = machine_of(lua);
    int from = kit_self(lua, VALUE_HOLDER);
    for (int left = machine->scene.sizes[from]; left > 0; left--)
        pass_on(machine, scene_item(&machine->scene, from, 0), to);
    return give_self(lua);
}

static int move_all(lua_State *lua)
{
    kit_self(lua, VALUE_HOLDER);
    return move_all_to(lua, need_kind(machine_of(lua), 2, VALUE_HOLDER, "Where they move to"));
}

static int clear(lua_State *lua)
{
    return move_all_to(lua, HOLDER_OUT);
}

static int shuffle(lua_State *lua)
{
    scene_shuffle(machine_of(lua), kit_self(lua, VALUE_HOLDER));
    return give_self(lua);
}

static int roll(lua_State *lua)
{
    struct machine *machine = machine_of(lua);
    int holder = kit_self(lua, VALUE_HOLDER);
    for (int i = 0; i < machine->scene.sizes[holder]; i++) {
        int die = scene_item(&machine->scene, holder, i);
        // One that was shown goes back under its cup.
        machine->scene.items[die].seen =
            scene_usual_sight(machine, &machine->scene.items[die], holder);
        scene_roll(machine, die);
    }
    return give_self(lua);
}

static int show(lua_State *lua)
{
    struct machine *machine = machine_of(lua);
    int holder = kit_self(lua, VALUE_HOLDER);
    int owner = holder < FIRST_PLACE ? machine->scene.piles[holder].owner : NOBODY;
    sight seen = lua_isnoneornil(lua, 2) ? SIGHT_ALL : kit_need_sight(machine, 2, owner);
    for (int i = 0; i < machine->scene.sizes[holder]; i++)
        scene_show(machine, scene_item(&machine->scene, holder, i), seen);
    return give_self(lua);
}

static int items(lua_State *lua)
{
    kit_push_items(machine_of(lua), kit_self(lua, VALUE_HOLDER));
    return 1;
}

static int find(lua_State *lua)
{
    struct machine *machine = machine_of(lua);
    const struct scene *scene = &machine->scene;
    int holder = kit_self(lua, VALUE_HOLDER);
    int face = kit_need_face(machine, 2);
    int first = scene_first(scene, holder);
    machine_charge(machine, scene->sizes[holder]);
    for (int slot = first; slot < first + scene->sizes[holder]; slot++) {
        scene_read(machine, scene->order[slot]);
        if (scene->items[scene->order[slot]].face == face)
            return give_item(lua, scene->order[slot]);
    }
    return give_item(lua, -1);
}

static int get_top(lua_State *lua)
{
    return give_item(lua, top_of(&machine_of(lua)->scene, kit_self(lua, VALUE_HOLDER)));
}

static int get_owner(lua_State *lua)
{
    const struct scene *scene = &machine_of(lua)->scene;
    int holder = kit_self(lua, VALUE_HOLDER);
    if (holder < FIRST_PLACE && scene->piles[holder].owner != NOBODY) {
        push_seat(lua, scene->piles[holder].owner);
        return 1;
    }
    int top = top_of(scene, holder);
    push_seat(lua, top < 0 ? NOBODY : scene->items[top].owner);
    return 1;
}

static int get_name(lua_State *lua)
{
    struct machine *machine = machine_of(lua);
    const struct board *board = machine->run->setup->board;
    int holder = kit_self(lua, VALUE_HOLDER);
    if (holder < FIRST_PLACE) {
        lua_pushstring(lua, machine->scene.piles[holder].name);
        return 1;
    }
    struct board_place place = holder_place(board, holder);
    if (place.kind == PLACE_CELL)
        lua_pushstring(lua, board->cells[place.index].id);
    else
        lua_pushfstring(lua, "%s:%d", place_kind_keys[place.kind], place.index);
    return 1;
}

const struct member holder_members[] = {
    {"add", add, false},           {"deal", deal, false},
    {"move_all", move_all, false}, {"clear", clear, false},
    {"shuffle", shuffle, false},   {"roll", roll, false},
    {"show", show, false},         {"items", items, false},
    {"find", find, false},         {"top", get_top, true},
    {"piece", get_top, true},      {"owner", get_owner, true},
    {"name", get_name, true},      {0},
};
