// A script's values as C sees them.
//
// `g` and the seats are real tables. Items, piles and places are light userdata that hold only a
// number, which means something until the run ends.
#pragma once

#include "common/script/machine.h"

// These numbers are stored, and `pairs` goes by them.
enum value_kind {
    VALUE_NIL,
    VALUE_NUMBER,
    VALUE_TEXT,
    VALUE_FLAG,
    VALUE_SEAT,
    VALUE_ITEM,
    VALUE_HOLDER,
    VALUE_CONSTANT, // a table that was made while the script loaded, such as a face
    VALUE_BOARD,
    VALUE_GAME,
    VALUE_TABLE,
    VALUE_OTHER // a function, or a number that is not whole
};

struct value {
    enum value_kind kind;
    lua_Integer number;
    struct bytes text; // while the string is held in Lua
};

struct value value_at(struct machine *machine, int index);
// For any kind before VALUE_TABLE.
void value_push(struct machine *machine, struct value value);
// "a card", "a function": for a message.
const char *value_describe(struct machine *machine, int index);
// Whether it is a table that may be read as a list or a record.
bool value_is_table(struct machine *machine, int index);

// An item's handle goes stale when it is shuffled unseen, so that a script cannot follow it either.
static inline void push_handle(lua_State *lua, enum value_kind kind, int number)
{
    uintptr_t shuffles = kind == VALUE_ITEM ? machine_of(lua)->scene.shuffles[number] : 0;
    lua_pushlightuserdata(lua,
                          (void *)((shuffles * (HOLDER_OUT + 1) + (uintptr_t)number) << 4 | kind));
}

static inline struct value handle_value(struct machine *machine, const void *handle)
{
    uintptr_t number = (uintptr_t)handle >> 4;
    struct value value = {(enum value_kind)((uintptr_t)handle & 15),
                          .number = (lua_Integer)(number % (HOLDER_OUT + 1))};
    if (value.kind == VALUE_ITEM &&
        number / (HOLDER_OUT + 1) != machine->scene.shuffles[value.number])
        machine_fail(machine, "A card is used or kept that has since been shuffled face down. "
                              "Forget it before the shuffle, or know it by its `key`.");
    return value;
}

// NOBODY is nil.
void push_seat(lua_State *lua, int seat);

// `what` begins the message for a wrong value: "The place to move to".
int need_kind(struct machine *machine, int index, enum value_kind kind, const char *what);
int need_number(struct machine *machine, int index, int min, int max, const char *what);
const char *need_text(struct machine *machine, int index, size_t most, const char *what);
// A seat, or a list of seats.
seat_set need_seats(struct machine *machine, int index, const char *what);
// Refuses a table of settings with a key that is not one of `known`, which ends with NULL. It may
// be nil, and is then replaced by an empty table.
void need_settings(struct machine *machine, int index, const char *const *known);

// Pushes what a table holds: itself, or for a frozen one the table behind it.
void push_unfrozen(lua_State *lua, int index);

// Adds the keys of an unfrozen table to machine->keys, in the order of `pairs`, but for 1 to
// `*length`. Gives how many.
int keys_gather(struct machine *machine, int index, int *length);
void keys_sort(struct value *keys, int count);

// `base` is the size that machine->keys had before. The address changes when more are gathered.
static inline struct value *keys_from(const struct machine *machine, size_t base)
{
    return (struct value *)(void *)(machine->keys.data + base);
}
