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

static const void *make_owner(lua_State *lua, int room, enum slot metatable, int slot)
{
    lua_createtable(lua, 0, room);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, metatable);
    lua_setmetatable(lua, -2);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, LUA_REGISTRYINDEX, slot);
    return lua_topointer(lua, -1);
}

static void set_number(lua_State *lua, const char *key, lua_Integer number)
{
    lua_pushinteger(lua, number);
    lua_setfield(lua, -2, key);
}

// Leaves `g` on the stack, and then each seat.
static void make_owners(struct machine *machine)
{
    lua_State *lua = machine->lua;
    int seat_count = machine->run->setup->seat_count;
    luaL_checkstack(lua, SEATS_MAX + 16, NULL);
    machine->game_table = make_owner(lua, 8, SLOT_GAME_METATABLE, SLOT_GAME);
    int game = lua_gettop(lua);
    for (int seat = 0; seat < seat_count; seat++) {
        machine->seat_tables[seat] = make_owner(lua, 4, SLOT_SEAT_METATABLE, SLOT_SEATS + seat);
        set_number(lua, "number", seat + 1);
        set_number(lua, "score", machine->scene.it.standing.scores[seat]);
    }
    lua_createtable(lua, seat_count, 0);
    for (int seat = 0; seat < seat_count; seat++) {
        lua_pushvalue(lua, game + 1 + seat);
        lua_rawseti(lua, -2, seat + 1);
    }
    lua_setfield(lua, game, "seats");
}

static void push_counter(lua_State *lua, const struct counter *counter)
{
    if (counter->kind == COUNTER_NUMBER)
        lua_pushinteger(lua, counter->number);
    else if (counter->kind == COUNTER_TEXT)
        lua_pushstring(lua, counter->text);
    else
        push_seat(lua, counter->kind == COUNTER_SEAT ? counter->number : NOBODY);
}

static void add_things(struct machine *machine, int game)
{
    const struct contents *it = &machine->scene.it;
    for (int i = 0; i < it->pile_count; i++) {
        scene_push_pile(machine, i);
        lua_setfield(machine->lua, game + 1 + it->piles[i].owner, it->piles[i].name);
    }
    for (int i = 0; i < it->counter_count; i++) {
        push_counter(machine->lua, &it->counters[i]);
        lua_setfield(machine->lua, game + 1 + it->counters[i].owner, it->counters[i].name);
    }
}

static void read_plain(struct opening *opening, int game)
{
    lua_State *lua = opening->lua;
    struct scene *scene = &opening->machine->scene;
    for (int owner = 0; owner <= opening->machine->run->setup->seat_count; owner++) {
        lua_pushvalue(lua, game + owner);
        int length = read_size(opening);
        read_members(opening, length, read_size(opening), 0);
        lua_pop(lua, 1);
    }
    lua_createtable(lua, scene->it.ask_count, 0);
    read_members(opening, scene->it.ask_count, 0, 0);
    require(opening, opening->in.rest.size == 0);
}

void plain_open(struct machine *machine)
{
    lua_State *lua = machine->lua;
    const struct position *position = machine->run->position;
    scene_open(machine);
    lua_pushnil(lua);
    struct opening opening = {machine, lua, .tables = lua_gettop(lua)};
    make_owners(machine);
    if (position) {
        opening.in.rest = position->it.plain;
        machine_charge(machine, 200 + (int64_t)opening.in.rest.size + position->it.item_count / 2 +
                                    8 * (position->it.pile_count + position->it.counter_count));
        read_plain(&opening, opening.tables + 1);
    } else {
        lua_newtable(lua);
    }
    lua_rawseti(lua, LUA_REGISTRYINDEX, SLOT_DATA);
    add_things(machine, opening.tables + 1);
    lua_settop(lua, opening.tables - 1);
}
