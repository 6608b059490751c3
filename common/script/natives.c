#include "common/script/natives.h"

#include <math.h>

#include "common/board/sheet.h"
#include "common/script/kit.h"

enum {
    DATA_DEPTH_MAX = 16
};

// In the order of `pairs`.
static int list_keys(lua_State *lua)
{
    struct machine *machine = machine_of(lua);
    if (!lua_istable(lua, 1))
        machine_fail(machine, "`pairs` needs a table, and has %s.", value_describe(machine, 1));
    push_unfrozen(lua, 1);
    size_t base = machine->keys.size;
    int length;
    int count = keys_gather(machine, -1, &length);
    lua_createtable(lua, length + count, 0);
    for (int i = 1; i <= length + count; i++) {
        if (i <= length)
            lua_pushinteger(lua, i);
        else
            value_push(machine, keys_from(machine, base)[i - length - 1]);
        lua_rawseti(lua, -2, i);
    }
    machine->keys.size = base;
    return 1;
}

static int step_through(lua_State *lua)
{
    lua_Integer index = luaL_checkinteger(lua, 2);
    machine_charge(machine_of(lua), 3);
    lua_pushinteger(lua, (lua_Integer)((lua_Unsigned)index + 1));
    return lua_geti(lua, 1, lua_tointeger(lua, -1)) == LUA_TNIL ? 1 : 2;
}

// A pile is copied first, so that a loop may move its items.
static int each_in_order(lua_State *lua)
{
    struct machine *machine = machine_of(lua);
    struct value list = value_at(machine, 1);
    if (list.kind != VALUE_HOLDER && !value_is_table(machine, 1))
        machine_fail(machine, "This needs a list or a pile, and has %s.",
                     value_describe(machine, 1));
    lua_pushcfunction(lua, step_through);
    if (list.kind == VALUE_HOLDER)
        kit_push_items(machine, (int)list.number);
    else
        push_unfrozen(lua, 1);
    lua_pushinteger(lua, 0);
    return 3;
}

static int only_empty(lua_State *lua)
{
    struct machine *machine = machine_of(lua);
    if (!value_is_table(machine, 1))
        machine_fail(machine, "`empty` needs a list of places, and has %s.",
                     value_describe(machine, 1));
    int length = (int)luaL_len(lua, 1);
    machine_charge(machine, 8 + 4 * (int64_t)length);
    lua_createtable(lua, length, 0);
    for (int i = 1, count = 0; i <= length; i++) {
        lua_geti(lua, 1, i);
        if (machine->scene.sizes[need_kind(machine, -1, VALUE_HOLDER, "Each that `empty` has")] ==
            0)
            lua_rawseti(lua, -2, ++count);
        else
            lua_pop(lua, 1);
    }
    return 1;
}

static int describe(lua_State *lua)
{
    lua_pushstring(lua, value_describe(machine_of(lua), 1));
    return 1;
}

static int print_line(lua_State *lua)
{
    struct machine *machine = machine_of(lua);
    char where[WHERE_SIZE] = "";
    const struct run *run = machine->run;
    // A bot's search would print without end.
    if (machine->script->print && !run->is_lenient && machine_locate(lua, where))
        machine->script->print(lua_pushfstring(lua, "%s: %s", where, luaL_checkstring(lua, 1)));
    return 0;
}

static int locate(lua_State *lua)
{
    char where[WHERE_SIZE];
    lua_pushstring(lua, machine_locate(lua, where) ? where : "game.lua:1");
    return 1;
}

static const struct asset *find_file(lua_State *lua)
{
    const struct script *script = machine_of(lua)->script;
    const char *path = luaL_checkstring(lua, 1);
    bool is_tests = script->tests.path && strcmp(path, script->tests.path) == 0;
    return is_tests ? &script->tests : assets_find(&script->files, path);
}

static int has_file(lua_State *lua)
{
    lua_pushboolean(lua, find_file(lua) != NULL);
    return 1;
}

static int read_file(lua_State *lua)
{
    const struct asset *file = find_file(lua);
    if (!file)
        machine_fail(machine_of(lua), "The game's folder has no file \"%.100s\".",
                     lua_tostring(lua, 1));
    machine_charge(machine_of(lua), (int64_t)file->content.size / 8);
    lua_pushlstring(lua, file->content.data, file->content.size);
    return 1;
}

// Gives rows of cells, each row with its number at 0; and any fault, with its row.
static int read_sheet(lua_State *lua)
{
    struct machine *machine = machine_of(lua);
    struct bytes text;
    text.data = luaL_checklstring(lua, 1, &text.size);
    char separator = *luaL_checkstring(lua, 2);
    machine_charge(machine, 4 * (int64_t)text.size);
    struct sheet sheet = {0};
    sheet_read(&sheet, text, separator);
    lua_createtable(lua, sheet.count, 0);
    for (int i = 0; i < sheet.count; i++) {
        lua_newtable(lua);
        lua_pushinteger(lua, sheet.rows[i].number);
        lua_rawseti(lua, -2, 0);
        for (int j = 0; j < sheet.rows[i].count; j++) {
            lua_pushstring(lua, sheet.rows[i].cells[j].text);
            lua_rawseti(lua, -2, sheet.rows[i].cells[j].column);
        }
        lua_rawseti(lua, -2, i + 1);
    }
    lua_pushstring(lua, sheet.fault);
    lua_pushinteger(lua, sheet.fault_site.row);
    sheet_free(&sheet);
    return 3;
}

enum cost {
    COST_OF_TEXT = 1,
    COST_OF_PATTERN,
    COST_OF_REPEATS,
    COST_OF_LIST,
    COST_OF_SHIFTING
};

static double length_at(lua_State *lua, int index)
{
    return lua_type(lua, index) == LUA_TSTRING ? (double)lua_rawlen(lua, index) : 0;
}

// Each repetition in a pattern may try every length, and an unanchored one every start.
static double cost_of_pattern(lua_State *lua)
{
    double size = length_at(lua, 1) + 1;
    const char *pattern = luaL_checkstring(lua, 2);
    const char *end = pattern + lua_rawlen(lua, 2);
    double cost = (*pattern == '^' ? 1 : size) * (1 + (double)(end - pattern) / 8);
    for (bool is_in_set = false; pattern < end; pattern++) {
        bool is_scan = *pattern == '%' && pattern[1] != '\0' && strchr("b123456789", pattern[1]);
        is_in_set = is_in_set ? *pattern != ']' : *pattern == '[';
        if (!is_in_set && (is_scan || (*pattern && strchr("*+-", *pattern))))
            cost *= 1 + size / 4;
        else if (!is_in_set && *pattern == '?')
            cost *= 2;
        pattern += *pattern == '%';
    }
    return cost + size * length_at(lua, 3) / 16;
}

static double cost_of(lua_State *lua, enum cost cost)
{
    switch (cost) {
    case COST_OF_PATTERN:
        return cost_of_pattern(lua);
    case COST_OF_REPEATS:
        return (1 + (length_at(lua, 1) + length_at(lua, 3)) / 8) * fmax(0, lua_tonumber(lua, 2));
    case COST_OF_LIST:
        return 12 * (double)luaL_len(lua, 1) + fmax(0, lua_tonumber(lua, 3) - lua_tonumber(lua, 2));
    case COST_OF_SHIFTING:
        return lua_type(lua, 2) == LUA_TNUMBER &&
                       lua_gettop(lua) == lua_tointeger(lua, lua_upvalueindex(3))
                   ? 2 * fmax(0, (double)luaL_len(lua, 1) - lua_tonumber(lua, 2))
                   : 0;
    default:
        return (length_at(lua, 1) + length_at(lua, 2)) / 2 + 8 * lua_gettop(lua);
    }
}

static int call_metered(lua_State *lua)
{
    double cost = cost_of(lua, (enum cost)lua_tointeger(lua, lua_upvalueindex(2)));
    machine_charge(machine_of(lua), 4 + (int64_t)fmin(cost, INT_MAX));
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

// The count of instructions stands still inside a function of Lua's library, so each is charged
// beforehand for the most that it could do. metered(function, cost, arguments when it shifts)
static int metered(lua_State *lua)
{
    lua_settop(lua, 3);
    lua_pushcclosure(lua, call_metered, 3);
    return 1;
}

const luaL_Reg natives[] = {
    {"keys", list_keys},
    {"ipairs", each_in_order},
    {"empty", only_empty},
    {"describe", describe},
    {"print", print_line},
    {"locate", locate},
    {"has_file", has_file},
    {"read_file", read_file},
    {"read_sheet", read_sheet},
    {"metered", metered},
    {0},
};

static void write_table(struct machine *machine, struct json_writer *json, const char *name,
                        int depth)
{
    lua_State *lua = machine->lua;
    if (depth == DATA_DEPTH_MAX)
        machine_fail(machine, "`%s` has tables inside each other more than %d deep.", name,
                     DATA_DEPTH_MAX);
    luaL_checkstack(lua, 8, NULL);
    push_unfrozen(lua, -1);
    size_t base = machine->keys.size;
    int length;
    int count = keys_gather(machine, -1, &length);
    if (length > 0 && count > 0)
        machine_fail(machine, "`%s` must be a list or have names, not both.", name);
    json_open(json, count > 0 ? '{' : '[');
    for (int i = 1; i <= length; i++) {
        lua_rawgeti(lua, -1, i);
        write_lua_json(machine, json, name, depth + 1);
    }
    for (int i = 0; i < count; i++) {
        value_push(machine, keys_from(machine, base)[i]);
        const char *key = need_text(machine, -1, TEXT_BYTES_MAX, "Outside a list, each key");
        if (lua_rawget(lua, -2) == LUA_TFUNCTION) {
            lua_pop(lua, 1);
            continue;
        }
        json_escaped_key(json, key);
        write_lua_json(machine, json, key, depth + 1);
    }
    json_close(json, count > 0 ? '}' : ']');
    machine->keys.size = base;
    lua_pop(lua, 1);
}

void write_lua_json(struct machine *machine, struct json_writer *json, const char *name, int depth)
{
    lua_State *lua = machine->lua;
    struct value value = value_at(machine, -1);
    machine_charge(machine, 8 + (int64_t)value.text.size / 4);
    if (value.kind == VALUE_NUMBER)
        json_int(json, value.number);
    else if (value.kind == VALUE_FLAG)
        json_bool(json, value.number != 0);
    else if (value.kind == VALUE_TEXT)
        json_string(json, need_text(machine, -1, TEXT_BYTES_MAX, name));
    else if (lua_type(lua, -1) == LUA_TNUMBER && isfinite(lua_tonumber(lua, -1)))
        json_double(json, lua_tonumber(lua, -1));
    else if (lua_istable(lua, -1))
        write_table(machine, json, name, depth);
    else
        json_null(json);
    lua_pop(lua, 1);
}
