// A new machine's first run: the kit's own Lua, which loads the script, checks it and freezes it.
#include <lualib.h>

#include "common/base/json_reader.h"
#include "common/script/kit.h"
#include "common/script/natives.h"

extern const struct asset_set kit_assets; // kit/

// native.kit(name, ...) runs one of the kit's files.
static int run_kit_file(lua_State *lua)
{
    const char *name = lua_pushfstring(lua, "%s.lua", luaL_checkstring(lua, 1));
    struct bytes text = assets_find(&kit_assets, name)->content;
    lua_pop(lua, 1);
    if (luaL_loadbufferx(lua, text.data, text.size, "=kit", "t") != LUA_OK)
        lua_error(lua);
    lua_replace(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, 1);
    return 1;
}

static void keep(lua_State *lua, const char *field, enum slot slot)
{
    lua_getfield(lua, -1, field);
    lua_rawseti(lua, LUA_REGISTRYINDEX, slot);
}

static int length_of(lua_State *lua, const char *field)
{
    lua_getfield(lua, -1, field);
    int length = (int)lua_rawlen(lua, -1);
    lua_pop(lua, 1);
    return length;
}

static void keep_watched(struct machine *machine)
{
    lua_State *lua = machine->lua;
    int count = length_of(lua, "watched");
    machine->watched = lua_newthread(lua);
    lua_rawseti(lua, LUA_REGISTRYINDEX, SLOT_WATCHED);
    if (!lua_checkstack(machine->watched, 3 * count + 1))
        machine_fail(machine, "The script has too many variables.");
    lua_getfield(lua, -1, "watched");
    for (int i = 1; i <= count; i++) {
        lua_rawgeti(lua, -1, i);
        lua_getfield(lua, -1, "index");
        int index = (int)lua_tointeger(lua, -1);
        lua_getfield(lua, -2, "keeper");
        lua_getupvalue(lua, -1, index);
        index = lua_type(lua, -1) == LUA_TNUMBER ? -index : index;
        buffer_append(&machine->watched_indexes, &index, sizeof index);
        lua_xmove(lua, machine->watched, 2);
        lua_pop(lua, 2);
    }
    lua_pop(lua, 1);
    machine->watched_count = count;
}

static void keep_declaration(struct machine *machine)
{
    struct script *script = machine->script;
    struct error error;
    lua_getfield(machine->lua, -1, "declaration");
    machine->text.size = 0;
    write_lua_json(machine, &(struct json_writer){.out = &machine->text}, "game", 0);
    script->declaration = json_parse(machine->text.data, machine->text.size, &error);
    if (!script->declaration)
        machine_fail(machine, "What `game` declares cannot be sent as JSON: %s", error.detail);
    script->constant_count = length_of(machine->lua, "constants");
}

void machine_load(struct machine *machine)
{
    static const luaL_Reg libraries[] = {
        {LUA_GNAME, luaopen_base},       {LUA_STRLIBNAME, luaopen_string},
        {LUA_TABLIBNAME, luaopen_table}, {LUA_MATHLIBNAME, luaopen_math},
        {LUA_DBLIBNAME, luaopen_debug},  {0}};
    lua_State *lua = machine->lua;
    // These are the kit's. A script has a table of globals of its own.
    for (const luaL_Reg *library = libraries; library->name; library++, lua_pop(lua, 1))
        luaL_requiref(lua, library->name, library->func, true);
    kit_install(machine);
    lua_newtable(lua);
    lua_rawseti(lua, LUA_REGISTRYINDEX, SLOT_CONSTANT_NUMBERS);
    lua_newtable(lua);
    luaL_setfuncs(lua, natives, 0);
    lua_pushcfunction(lua, run_kit_file);
    lua_setfield(lua, 1, "kit");
    lua_pushstring(lua, machine->script->tests.path);
    lua_setfield(lua, 1, "tests");

    lua_pushcfunction(lua, run_kit_file);
    lua_pushliteral(lua, "load");
    lua_pushvalue(lua, 1);
    lua_call(lua, 2, 1);
    keep(lua, "routines", SLOT_ROUTINES);
    keep(lua, "routine_numbers", SLOT_ROUTINE_NUMBERS);
    keep(lua, "hooks", SLOT_HOOKS);
    keep(lua, "faces", SLOT_FACES);
    keep(lua, "fields", SLOT_FIELDS);
    keep(lua, "face_numbers", SLOT_FACE_NUMBERS);
    keep(lua, "constants", SLOT_CONSTANTS);
    keep(lua, "constant_numbers", SLOT_CONSTANT_NUMBERS);
    keep_watched(machine);
    if (!machine->script->declaration)
        keep_declaration(machine);
}
