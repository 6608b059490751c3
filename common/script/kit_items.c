// A card, a piece or a die, as a script uses it.
#include "common/script/events.h"
#include "common/script/kit.h"
#include "common/script/scene.h"

struct self {
    struct machine *machine;
    int number;
    struct item *item;
    const struct face *face;
};

static struct self self_of(lua_State *lua)
{
    struct machine *machine = machine_of(lua);
    int number = kit_self(lua, VALUE_ITEM);
    struct item *item = &machine->scene.items[number];
    return (struct self){machine, number, item, &machine->script->faces[item->face]};
}

static int keeper_of(struct self self, int holder)
{
    bool is_piled = self.item->owner == NOBODY && holder < FIRST_PLACE;
    return is_piled ? self.machine->scene.piles[holder].owner : self.item->owner;
}

static int move(lua_State *lua)
{
    struct self self = self_of(lua);
    int to = need_kind(self.machine, 2, VALUE_HOLDER, "Where it moves to");
    sight seen = lua_isnoneornil(lua, 3) ? scene_usual_sight(self.machine, self.item, to)
                                         : kit_need_sight(self.machine, 3, keeper_of(self, to));
    scene_move(self.machine, self.number, to, seen, true);
    return give_self(lua);
}

static int remove_item(lua_State *lua)
{
    struct self self = self_of(lua);
    scene_move(self.machine, self.number, HOLDER_OUT, 0, true);
    return give_self(lua);
}

static int show(lua_State *lua)
{
    struct self self = self_of(lua);
    scene_show(self.machine, self.number,
               lua_isnoneornil(lua, 2)
                   ? SIGHT_ALL
                   : kit_need_sight(self.machine, 2, keeper_of(self, self.item->holder)));
    return give_self(lua);
}

static int become(lua_State *lua)
{
    struct self self = self_of(lua);
    scene_will_change(self.machine);
    if (self.face->look == LOOK_DIE)
        machine_fail(self.machine, "A die stays a die. Set its `value`.");
    self.item->face = (uint16_t)kit_need_face(self.machine, 2);
    scene_renew(self.machine, self.number);
    return give_self(lua);
}

static int roll(lua_State *lua)
{
    struct self self = self_of(lua);
    scene_roll(self.machine, self.number);
    return give_self(lua);
}

static int get_owner(lua_State *lua)
{
    push_seat(lua, self_of(lua).item->owner);
    return 1;
}

static int get_place(lua_State *lua)
{
    int holder = self_of(lua).item->holder;
    if (holder == HOLDER_OUT)
        lua_pushnil(lua);
    else
        push_handle(lua, VALUE_HOLDER, holder);
    return 1;
}

static int get_badge(lua_State *lua)
{
    struct self self = self_of(lua);
    lua_pushinteger(lua, self.face->look == LOOK_DIE ? 0 : self.item->value);
    return 1;
}

static int get_spent(lua_State *lua)
{
    lua_pushboolean(lua, self_of(lua).item->is_spent);
    return 1;
}

static void push_face(struct self self)
{
    lua_rawgeti(self.machine->lua, LUA_REGISTRYINDEX, SLOT_FACES);
    lua_rawgeti(self.machine->lua, -1, self.item->face + 1);
}

static bool is_key(lua_State *lua, const char *key)
{
    return lua_type(lua, 2) == LUA_TSTRING && strcmp(lua_tostring(lua, 2), key) == 0;
}

int kit_read_other_field(lua_State *lua)
{
    struct self self = self_of(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_FIELDS);
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, -2) == LUA_TNIL)
        machine_fail(self.machine, "No card, piece or die has a field `%.40s`.",
                     lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2)
                                                     : value_describe(self.machine, 2));
    scene_read(self.machine, self.number);
    push_face(self);
    if (self.face->look != LOOK_DIE || !is_key(lua, "value") || self.item->value == 0) {
        lua_pushnil(lua);
    } else if (self.face->sides) {
        lua_getfield(lua, -1, "sides");
        lua_geti(lua, -1, self.item->value);
    } else {
        lua_pushinteger(lua, self.item->value);
    }
    return 1;
}

static int need_side(struct self self)
{
    lua_State *lua = self.machine->lua;
    if (lua_isnil(lua, 3))
        return 0;
    if (!self.face->sides)
        return need_number(self.machine, 3, 1, (int)self.item->batch, "Its value");
    push_face(self);
    lua_getfield(lua, -1, "sides");
    machine_charge(self.machine, 2 * (int64_t)self.item->batch);
    for (int side = 1; lua_geti(lua, -1, side) != LUA_TNIL; side++, lua_pop(lua, 1)) {
        if (lua_rawequal(lua, -1, 3))
            return side;
    }
    machine_fail(self.machine, "That is none of its sides.");
}

int kit_set_item_field(lua_State *lua)
{
    struct machine *machine = machine_of(lua);
    if (value_at(machine, 1).kind != VALUE_ITEM)
        machine_fail(machine, "Nothing can be set on %s. Keep a table on `g`, with it as the key.",
                     value_describe(machine, 1));
    struct self self = self_of(lua);
    bool is_die = self.face->look == LOOK_DIE;
    scene_will_change(machine);
    if (is_die && is_key(lua, "value")) {
        self.item->value = (int16_t)need_side(self);
        scene_renew(machine, self.number);
        return 0;
    }
    if (is_key(lua, "owner"))
        self.item->owner =
            (int8_t)(lua_isnil(lua, 3) ? NOBODY : need_kind(machine, 3, VALUE_SEAT, "Its owner"));
    else if (is_key(lua, "spent"))
        self.item->is_spent = lua_toboolean(lua, 3);
    else if (!is_die && is_key(lua, "badge"))
        self.item->value = (int16_t)need_number(machine, 3, -9999, 9999, "Its badge");
    else
        machine_fail(machine,
                     "Only its `owner`, `spent` and `%s` can be set. For more, keep a table "
                     "on `g`, with it as the key.",
                     is_die ? "value" : "badge");
    event_item(machine, EVENT_CHANGED, self.number, SIGHT_ALL);
    return 0;
}

const struct member item_members[] = {
    {"move", move, false},      {"remove", remove_item, false},
    {"show", show, false},      {"become", become, false},
    {"roll", roll, false},      {"owner", get_owner, true},
    {"place", get_place, true}, {"badge", get_badge, true},
    {"spent", get_spent, true}, {0},
};
