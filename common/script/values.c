#include "common/script/values.h"

#include "common/base/json_fields.h"
#include "common/base/utf8.h"

static struct value table_value(struct machine *machine, int index)
{
    lua_State *lua = machine->lua;
    // A script cannot set a metatable, so only the kit's tables have one.
    if (!lua_getmetatable(lua, index))
        return (struct value){.kind = VALUE_TABLE};
    lua_pop(lua, 1);
    const void *table = lua_topointer(lua, index);
    const struct script_setup *setup = machine->run->setup;
    for (int seat = 0; setup && seat < setup->seat_count; seat++) {
        if (table == machine->seat_tables[seat])
            return (struct value){VALUE_SEAT, .number = seat};
    }
    if (table == machine->game_table)
        return (struct value){.kind = VALUE_GAME};
    lua_pushvalue(lua, index);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_CONSTANT_NUMBERS);
    lua_insert(lua, -2);
    lua_rawget(lua, -2);
    lua_Integer number = lua_tointeger(lua, -1);
    lua_pop(lua, 2);
    return (struct value){number ? VALUE_CONSTANT : VALUE_TABLE, .number = number};
}

struct value value_at(struct machine *machine, int index)
{
    lua_State *lua = machine->lua;
    struct value value = {.kind = VALUE_OTHER};
    int is_whole;
    switch (lua_type(lua, index)) {
    case LUA_TNONE:
    case LUA_TNIL:
        return (struct value){.kind = VALUE_NIL};
    case LUA_TBOOLEAN:
        return (struct value){VALUE_FLAG, .number = lua_toboolean(lua, index)};
    case LUA_TNUMBER:
        value.number = lua_tointegerx(lua, index, &is_whole);
        value.kind = is_whole ? VALUE_NUMBER : VALUE_OTHER;
        return value;
    case LUA_TSTRING:
        value.kind = VALUE_TEXT;
        value.text.data = lua_tolstring(lua, index, &value.text.size);
        return value;
    case LUA_TLIGHTUSERDATA:
        return handle_value(machine, lua_touserdata(lua, index));
    case LUA_TTABLE:
        return table_value(machine, index);
    default:
        return value;
    }
}

void push_seat(lua_State *lua, int seat)
{
    if (seat == NOBODY)
        lua_pushnil(lua);
    else
        lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_SEATS + seat);
}

void value_push(struct machine *machine, struct value value)
{
    lua_State *lua = machine->lua;
    switch (value.kind) {
    case VALUE_NUMBER:
        lua_pushinteger(lua, value.number);
        break;
    case VALUE_TEXT:
        lua_pushlstring(lua, value.text.data, value.text.size);
        break;
    case VALUE_FLAG:
        lua_pushboolean(lua, value.number != 0);
        break;
    case VALUE_SEAT:
        push_seat(lua, (int)value.number);
        break;
    case VALUE_ITEM:
    case VALUE_HOLDER:
    case VALUE_BOARD:
        push_handle(lua, value.kind, (int)value.number);
        break;
    case VALUE_CONSTANT:
        lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_CONSTANTS);
        lua_rawgeti(lua, -1, value.number);
        lua_remove(lua, -2);
        break;
    case VALUE_GAME:
        lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_GAME);
        break;
    default:
        lua_pushnil(lua);
    }
}

static const char *const descriptions[] = {
    [VALUE_NIL] = "nil",
    [VALUE_NUMBER] = "a whole number",
    [VALUE_TEXT] = "a string",
    [VALUE_FLAG] = "true or false",
    [VALUE_SEAT] = "a seat",
    [VALUE_ITEM] = "a card, piece or die",
    [VALUE_HOLDER] = "a pile or a place",
    [VALUE_CONSTANT] = "a table",
    [VALUE_BOARD] = "the board",
    [VALUE_GAME] = "`g`",
    [VALUE_TABLE] = "a table",
    [VALUE_OTHER] = "a function",
};

const char *value_describe(struct machine *machine, int index)
{
    enum value_kind kind = value_at(machine, index).kind;
    bool is_fraction = kind == VALUE_OTHER && lua_type(machine->lua, index) == LUA_TNUMBER;
    return is_fraction ? "a fraction (`//` divides to a whole number)" : descriptions[kind];
}

bool value_is_table(struct machine *machine, int index)
{
    enum value_kind kind = value_at(machine, index).kind;
    return kind == VALUE_TABLE || kind == VALUE_CONSTANT;
}

static struct value need(struct machine *machine, int index, enum value_kind kind, const char *what)
{
    struct value value = value_at(machine, index);
    if (value.kind != kind)
        machine_fail(machine, "%s must be %s, and is %s.", what, descriptions[kind],
                     value_describe(machine, index));
    return value;
}

int need_kind(struct machine *machine, int index, enum value_kind kind, const char *what)
{
    return (int)need(machine, index, kind, what).number;
}

int need_number(struct machine *machine, int index, int min, int max, const char *what)
{
    lua_Integer number = need(machine, index, VALUE_NUMBER, what).number;
    if (number < min || number > max)
        machine_fail(machine, "%s must be from %d to %d, and is %lld.", what, min, max, number);
    return (int)number;
}

const char *need_text(struct machine *machine, int index, size_t most, const char *what)
{
    struct bytes text = need(machine, index, VALUE_TEXT, what).text;
    if (text.size > most || utf8_sound_size(text.data, text.size) != text.size)
        machine_fail(machine, "%s must be text of up to %zu bytes.", what, most);
    return text.data;
}

seat_set need_seats(struct machine *machine, int index, const char *what)
{
    if (!value_is_table(machine, index))
        return seat_bit(need_kind(machine, index, VALUE_SEAT, what));
    seat_set seats = 0;
    for (int i = 1; lua_geti(machine->lua, index, i) != LUA_TNIL; i++) {
        machine_charge(machine, 2);
        seats |= seat_bit(need_kind(machine, -1, VALUE_SEAT, what));
        lua_pop(machine->lua, 1);
    }
    lua_pop(machine->lua, 1);
    return seats;
}

void need_settings(struct machine *machine, int index, const char *const *known)
{
    lua_State *lua = machine->lua;
    lua_settop(lua, index);
    if (lua_isnil(lua, index)) {
        lua_newtable(lua);
        lua_replace(lua, index);
    }
    if (!value_is_table(machine, index))
        need(machine, index, VALUE_TABLE, "The settings");
    push_unfrozen(lua, index);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        struct error error;
        int found;
        if (!words_choose(known, "A setting's name", need_text(machine, -2, 60, "A setting's name"),
                          &found, &error))
            machine_fail(machine, "%s", error.detail);
    }
    lua_pop(lua, 1);
}

void push_unfrozen(lua_State *lua, int index)
{
    if (luaL_getmetafield(lua, index, "contents") == LUA_TNIL)
        lua_pushvalue(lua, index);
}

static int compare_keys(const void *any_left, const void *any_right)
{
    const struct value *left = any_left;
    const struct value *right = any_right;
    if (left->kind != right->kind)
        return (int)left->kind - (int)right->kind;
    if (left->kind != VALUE_TEXT)
        return (left->number > right->number) - (left->number < right->number);
    size_t shared = left->text.size < right->text.size ? left->text.size : right->text.size;
    int order = memcmp(left->text.data, right->text.data, shared);
    return order ? order : (left->text.size > shared) - (right->text.size > shared);
}

void keys_sort(struct value *keys, int count)
{
    if (count > 1)
        qsort(keys, (size_t)count, sizeof *keys, compare_keys);
}

int keys_gather(struct machine *machine, int index, int *length)
{
    lua_State *lua = machine->lua;
    index = lua_absindex(lua, index);
    for (*length = 0; lua_rawgeti(lua, index, *length + 1) != LUA_TNIL; ++*length)
        lua_pop(lua, 1);
    size_t base = machine->keys.size;
    int count = 0;
    for (; lua_next(lua, index); lua_pop(lua, 1)) {
        struct value key = value_at(machine, -2);
        if (key.kind == VALUE_NUMBER && key.number >= 1 && key.number <= *length)
            continue;
        if (key.kind >= VALUE_TABLE)
            machine_fail(machine, "A table has %s as a key, so it has no order and cannot be kept.",
                         value_describe(machine, -2));
        machine_charge(machine, 16 + (int64_t)key.text.size / 8);
        buffer_append(&machine->keys, &key, sizeof key);
        count++;
    }
    machine_charge(machine, 2 * (int64_t)*length);
    if (count > 1)
        keys_sort(keys_from(machine, base), count);
    return count;
}
