#include "common/script/plain.h"
#include "common/script/scene.h"
#include "common/script/values.h"

struct opening {
    struct machine *machine;
    lua_State *lua;
    struct decoder in;
    int tables; // the stack's index of all that have been read, for those that are met again
    int table_count;
};

static void require(const struct opening *opening, bool holds)
{
    if (!holds || opening->in.failed)
        machine_fail(opening->machine, "The stored state is damaged.");
}

static bool is_in_range(const struct opening *opening, struct value value)
{
    const struct script_setup *setup = opening->machine->run->setup;
    const struct contents *it = &opening->machine->scene.it;
    lua_Integer number = value.number;
    switch (value.kind) {
    case VALUE_NUMBER:
        return true;
    case VALUE_FLAG:
        return number == 0 || number == 1;
    case VALUE_SEAT:
        return number >= 0 && number < setup->seat_count;
    case VALUE_ITEM:
        return number >= 0 && number < it->item_count;
    case VALUE_HOLDER:
        return (number >= 0 && number < it->pile_count) ||
               (number >= FIRST_PLACE && number < setup->holder_count);
    case VALUE_CONSTANT:
        return number >= 1 && number <= setup->script->constant_count;
    default:
        return number == 0 && (value.kind != VALUE_BOARD || setup->board);
    }
}

static void read_value(struct opening *opening, int depth);

static void read_members(struct opening *opening, int length, int count, int depth)
{
    lua_State *lua = opening->lua;
    luaL_checkstack(lua, 8, NULL);
    for (int i = 1; i <= length; i++) {
        read_value(opening, depth);
        lua_rawseti(lua, -2, i);
    }
    for (; count > 0; count--) {
        read_value(opening, depth);
        require(opening, !lua_isnil(lua, -1));
        read_value(opening, depth);
        lua_rawset(lua, -3);
    }
}

static int read_size(struct opening *opening)
{
    return (int)decode_uint(&opening->in, opening->in.rest.size);
}

static void read_table(struct opening *opening, int depth)
{
    lua_State *lua = opening->lua;
    int earlier = (int)decode_uint(&opening->in, (uint64_t)opening->table_count);
    if (earlier) {
        lua_rawgeti(lua, opening->tables, earlier);
        return;
    }
    int length = read_size(opening);
    int count = read_size(opening);
    require(opening, depth < PLAIN_DEPTH_MAX);
    if (opening->table_count == 0) {
        lua_createtable(lua, 8, 0);
        lua_replace(lua, opening->tables);
    }
    lua_createtable(lua, length, count);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, opening->tables, ++opening->table_count);
    read_members(opening, length, count, depth + 1);
}

static void read_value(struct opening *opening, int depth)
{
    struct decoder *in = &opening->in;
    struct value value = {.kind = (enum value_kind)decode_uint(in, VALUE_TABLE)};
    if (value.kind == VALUE_TABLE) {
        read_table(opening, depth);
        return;
    }
    if (value.kind == VALUE_TEXT) {
        size_t size = (size_t)read_size(opening);
        require(opening, size <= in->rest.size);
        value.text = (struct bytes){in->rest.data, size};
        in->rest = (struct bytes){in->rest.data + size, in->rest.size - size};
    } else if (value.kind != VALUE_NIL) {
        value.number = decode_int(in, INT64_MIN, INT64_MAX);
    }
    require(opening, is_in_range(opening, value));
    value_push(opening->machine, value);
}

// Empty at first, since any of them may be referred to before its own values are read.
static void make_owner(struct machine *machine, int owner)
{
    lua_State *lua = machine->lua;
    lua_createtable(lua, 0, owner == NOBODY ? 4 : 0);
    lua_rawgeti(lua, LUA_REGISTRYINDEX,
                owner == NOBODY ? SLOT_GAME_METATABLE : SLOT_SEAT_METATABLE);
    lua_setmetatable(lua, -2);
    *(owner == NOBODY ? &machine->game_table : &machine->seat_tables[owner]) =
        lua_topointer(lua, -1);
    lua_rawseti(lua, LUA_REGISTRYINDEX, owner == NOBODY ? SLOT_GAME : SLOT_SEATS + owner);
}

static void read_plain(struct opening *opening)
{
    lua_State *lua = opening->lua;
    struct machine *machine = opening->machine;
    for (int owner = NOBODY; owner < machine->run->setup->seat_count; owner++) {
        int length = read_size(opening);
        int count = read_size(opening);
        if (length + count == 0)
            continue;
        lua_rawgeti(lua, LUA_REGISTRYINDEX, owner == NOBODY ? SLOT_GAME : SLOT_SEATS + owner);
        read_members(opening, length, count, 0);
        lua_pop(lua, 1);
    }
    lua_createtable(lua, machine->scene.it.ask_count + 1, 0);
    read_members(opening, machine->scene.it.ask_count, 0, 0);
    require(opening, opening->in.rest.size == 0);
}

void plain_open(struct machine *machine)
{
    lua_State *lua = machine->lua;
    const struct position *position = machine->run->position;
    scene_open(machine);
    lua_pushnil(lua);
    struct opening opening = {machine, lua, .tables = lua_gettop(lua)};
    for (int owner = NOBODY; owner < machine->run->setup->seat_count; owner++)
        make_owner(machine, owner);
    if (position) {
        opening.in.rest = position->it.plain;
        machine_charge(machine,
                       200 + (int64_t)opening.in.rest.size / 2 + position->it.item_count / 2);
        read_plain(&opening);
    } else {
        lua_newtable(lua);
    }
    lua_rawseti(lua, LUA_REGISTRYINDEX, SLOT_DATA);
    lua_settop(lua, opening.tables - 1);
}
