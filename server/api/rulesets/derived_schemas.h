// The JSON Schemas of one game in Lua.
#pragma once

#include "common/ruleset.h"

// An action's fields are known only when `choose` runs, so this plays a few seeded games, for up to
// a second. It is not for the loop.
void derived_schemas_write(const struct ruleset *ruleset, struct json_writer *json);
