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

// Sets the metatables, and the registry's tables of members.
void kit_install(struct machine *machine);

// The method's own thing, which must be of that kind.
int kit_self(lua_State *lua, enum value_kind kind);
// "all", "owner", "nobody", a seat or a list of seats.
sight kit_need_sight(struct machine *machine, int index, int owner);
// Pushes a new list of a holder's items, from the bottom.
void kit_push_items(struct machine *machine, int holder);
// Adds a face, a key or a list of them. `seen` is NULL for the holder's usual. Gives the last item.
int kit_add(struct machine *machine, int index, int holder, int owner, const sight *seen);
// `index` has a number of sides, or what `sides` gave.
int kit_add_die(struct machine *machine, int index, int holder);
int kit_need_face(struct machine *machine, int index);

// kit_items.c, for an item's metatable: the fields that come from its face, and setting one.
int kit_read_face(lua_State *lua);
int kit_set_item_field(lua_State *lua);
