// The members of what a script is given: `g`, seats, items, piles, places and the board.
#pragma once

#include "common/script/values.h"

// A method; or with `is_field` what gives a field's value, from the thing at index 1. A list of
// them ends with {0}.
struct member {
    const char *name;
    lua_CFunction function;
    bool is_field;
};

extern const struct member game_members[], seat_members[], item_members[], holder_members[],
    place_members[], board_members[];

// Makes the metatables.
void kit_install(struct machine *machine);

// The method's own thing, which must be of that kind.
int kit_self(lua_State *lua, enum value_kind kind);
// What a method ends with, so that calls can be chained.
static inline int give_self(lua_State *lua)
{
    lua_settop(lua, 1);
    return 1;
}

// "all", "owner", "nobody", a seat or a list of seats.
sight kit_need_sight(struct machine *machine, int index, int owner);
// Pushes a new list of a holder's items, from the bottom.
void kit_push_items(struct machine *machine, int holder);
// Adds a face, a key or a list of them. `seen` is NULL for the holder's usual. Gives the last item.
int kit_add(struct machine *machine, int index, int holder, int owner, const sight *seen);
// `index` has a number of sides, or what `sides` gave.
int kit_add_die(struct machine *machine, int index, int holder);
int kit_need_face(struct machine *machine, int index);

// The thing and the key are at 1 and 2. False if `members` has no such one.
bool kit_push_member(lua_State *lua, int members);

// kit_owners.c: the seat at 1, or NOBODY for `g`; their metamethods; and the methods that both
// have.
int kit_owner(lua_State *lua);
int kit_read_owner(lua_State *lua);
int kit_write_owner(lua_State *lua);
int kit_make_pile(lua_State *lua);
int kit_make_secret(lua_State *lua);
int kit_make_counter(lua_State *lua);

// kit_items.c: a field that is neither a member nor in the item's face, and setting one.
int kit_read_other_field(lua_State *lua);
int kit_set_item_field(lua_State *lua);
