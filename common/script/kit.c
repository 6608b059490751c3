// Finding a member, and reading the arguments that many of them take.
#include "common/script/kit.h"

#include "common/base/json_fields.h"
#include "common/script/scene.h"

int kit_self(lua_State *lua, enum value_kind kind)
{
    struct value self = value_at(machine_of(lua), 1);
    machine_charge(machine_of(lua), 4);
    if (self.kind != kind) {
        lua_Debug call;
        bool is_named = lua_getstack(lua, 0, &call) && lua_getinfo(lua, "n", &call) && call.name;
        machine_fail(machine_of(lua), "Call this with a colon, as in `%s:%s(...)`.",
                     kind == VALUE_GAME   ? "g"
                     : kind == VALUE_SEAT ? "seat"
                                          : "it",
                     is_named ? call.name : "name");
    }
    return (int)self.number;
}

sight kit_need_sight(struct machine *machine, int index, int owner)
{
    if (lua_type(machine->lua, index) != LUA_TSTRING)
        return (sight)need_seats(machine, index, "Who sees it");
    int seen_by = words_find(seen_by_keys, lua_tostring(machine->lua, index));
    if (seen_by < 0)
        machine_fail(machine, "Who sees it is \"all\", \"owner\", \"nobody\", or some seats.");
    return sight_of((enum seen_by)seen_by, owner);
}

void kit_push_items(struct machine *machine, int holder)
{
    const struct scene *scene = &machine->scene;
    int first = scene_first(scene, holder);
    machine_charge(machine, 8 + 2 * scene->sizes[holder]);
    lua_createtable(machine->lua, scene->sizes[holder], 0);
    for (int i = 0; i < scene->sizes[holder]; i++) {
        push_handle(machine->lua, VALUE_ITEM, scene->order[first + i]);
        lua_rawseti(machine->lua, -2, i + 1);
    }
}

// -1 if it is neither a face nor a face's key.
static int find_face(lua_State *lua, int index)
{
    lua_pushvalue(lua, index);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_FACE_NUMBERS);
    lua_insert(lua, -2);
    lua_rawget(lua, -2);
    int face = (int)lua_tointeger(lua, -1) - 1;
    lua_pop(lua, 2);
    return face;
}

int kit_need_face(struct machine *machine, int index)
{
    int face = find_face(machine->lua, index);
    if (face < 0 && lua_type(machine->lua, index) == LUA_TSTRING)
        machine_fail(machine,
                     "No card or piece has the key \"%.80s\". A key that is made from a name has "
                     "small letters A to Z, and - between its words.",
                     lua_tostring(machine->lua, index));
    if (face < 0 || machine->script->faces[face].look == LOOK_DIE)
        machine_fail(machine,
                     "This needs what `cards` or `pieces.define` gave, or a key, and has %s. "
                     "What is in the game already is moved, not added.",
                     value_describe(machine, index));
    return face;
}

static int add_one(struct machine *machine, struct item model, const sight *seen)
{
    model.seen =
        seen ? *seen
             : scene_usual_sight(machine, &(struct item){.owner = model.owner}, model.holder);
    return scene_add(machine, model);
}

int kit_add(struct machine *machine, int index, int holder, int owner, const sight *seen)
{
    lua_State *lua = machine->lua;
    index = lua_absindex(lua, index);
    int keeper =
        owner == NOBODY && holder < FIRST_PLACE ? machine->scene.piles[holder].owner : owner;
    struct item model = {(uint32_t)(keeper + 1), .holder = (uint16_t)holder,
                         .owner = (int8_t)owner};
    if (!value_is_table(machine, index) || find_face(lua, index) >= 0) {
        model.face = (uint16_t)kit_need_face(machine, index);
        return add_one(machine, model, seen);
    }
    int last = -1;
    model.batch = machine->scene.it.standing.next_batch++;
    for (int i = 1; lua_geti(lua, index, i) != LUA_TNIL; i++, lua_pop(lua, 1)) {
        model.face = (uint16_t)kit_need_face(machine, -1);
        last = add_one(machine, model, seen);
    }
    lua_pop(lua, 1);
    return last;
}

int kit_add_die(struct machine *machine, int index, int holder)
{
    // The first face is a die with numbers.
    struct item model = {.holder = (uint16_t)holder, .owner = NOBODY};
    int face = find_face(machine->lua, index);
    if (face > 0 && machine->script->faces[face].sides) {
        model.face = (uint16_t)face;
        model.batch = (uint32_t)cJSON_GetArraySize(machine->script->faces[face].sides);
    } else if (value_is_table(machine, index)) {
        machine_fail(machine, "Name the sides outside any function: `local coin = sides { ... }`.");
    } else {
        model.batch = (uint32_t)need_number(machine, index, 1, SIDES_MAX, "The number of sides");
    }
    return add_one(machine, model, NULL);
}

// In a table of members, a field's function is wrapped in a light userdata.
static void add_members(lua_State *lua, const struct member *members)
{
    for (; members->name; members++) {
        if (members->is_field)
            lua_pushlightuserdata(lua, (void *)members);
        else
            lua_pushcfunction(lua, members->function);
        lua_setfield(lua, -2, members->name);
    }
}

bool kit_push_member(lua_State *lua, int members)
{
    lua_pushvalue(lua, 2);
    int type = lua_rawget(lua, members);
    if (type == LUA_TLIGHTUSERDATA)
        ((const struct member *)lua_touserdata(lua, -1))->function(lua);
    return type != LUA_TNIL;
}

// Its upvalues are the tables of members of an item, a holder and the board.
static int index_handle(lua_State *lua)
{
    struct machine *machine = machine_of(lua);
    struct value self = handle_value(machine, lua_touserdata(lua, 1));
    machine_charge(machine, 3);
    if (self.kind == VALUE_HOLDER && lua_type(lua, 2) == LUA_TNUMBER) {
        lua_Integer index = lua_tointeger(lua, 2);
        if (index < 1 || index > machine->scene.sizes[self.number])
            return 0;
        push_handle(lua, VALUE_ITEM, scene_item(&machine->scene, (int)self.number, (int)index - 1));
        return 1;
    }
    if (self.kind == VALUE_ITEM) {
        // Most often it is a field of the face, which no member shares its name with.
        lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_FACES);
        lua_rawgeti(lua, 3, machine->scene.items[self.number].face + 1);
        lua_pushvalue(lua, 2);
        if (lua_rawget(lua, 4) == LUA_TNIL)
            return kit_push_member(lua, lua_upvalueindex(1)) ? 1 : kit_read_other_field(lua);
        scene_read(machine, (int)self.number);
        return 1;
    }
    if (kit_push_member(lua, lua_upvalueindex(self.kind == VALUE_HOLDER ? 2 : 3)))
        return 1;
    machine_fail(machine, "This is %s, which has no `%.40s`.", value_describe(machine, 1),
                 lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : "such member");
}

static int measure_handle(lua_State *lua)
{
    struct machine *machine = machine_of(lua);
    lua_pushinteger(lua,
                    machine->scene.sizes[need_kind(machine, 1, VALUE_HOLDER, "What # counts")]);
    return 1;
}

static int refuse_joining(lua_State *lua)
{
    machine_fail(machine_of(lua), "A seat, card or place cannot be joined to text. Give it to the "
                                  "log by name: g:log(\"{card} wins.\", { card = card }).");
}

static void set_function(lua_State *lua, const char *name, lua_CFunction function)
{
    lua_pushcfunction(lua, function);
    lua_setfield(lua, -2, name);
}

static void install_owner(lua_State *lua, const struct member *members, enum slot slot)
{
    lua_newtable(lua);
    lua_newtable(lua);
    add_members(lua, members);
    lua_pushvalue(lua, -1);
    lua_pushcclosure(lua, kit_read_owner, 1);
    lua_setfield(lua, -3, "__index");
    lua_pushcclosure(lua, kit_write_owner, 1);
    lua_setfield(lua, -2, "__newindex");
    set_function(lua, "__concat", refuse_joining);
    lua_rawseti(lua, LUA_REGISTRYINDEX, slot);
}

void kit_install(struct machine *machine)
{
    lua_State *lua = machine->lua;
    install_owner(lua, game_members, SLOT_GAME_METATABLE);
    install_owner(lua, seat_members, SLOT_SEAT_METATABLE);
    // All light userdata share one metatable.
    lua_pushlightuserdata(lua, NULL);
    lua_newtable(lua);
    lua_newtable(lua);
    add_members(lua, item_members);
    lua_newtable(lua);
    add_members(lua, holder_members);
    add_members(lua, place_members);
    lua_newtable(lua);
    add_members(lua, board_members);
    lua_pushcclosure(lua, index_handle, 3);
    lua_setfield(lua, -2, "__index");
    set_function(lua, "__newindex", kit_set_item_field);
    set_function(lua, "__len", measure_handle);
    set_function(lua, "__concat", refuse_joining);
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
}
