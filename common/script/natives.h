// What the kit's own Lua is given from C.
#pragma once

#include "common/script/machine.h"

extern const luaL_Reg natives[];

// Writes and pops the plain data on top of the stack, leaving out functions. `name` is for a
// message.
void write_lua_json(struct machine *machine, struct json_writer *json, const char *name, int depth);
