#pragma once

#include "common/base/error.h"
#include "server/runtime/arena.h"

// Asks twice on a terminal, without showing it, and else reads the first line of standard input.
// Gives its hash, in the arena, or NULL.
const char *password_prompt(struct arena *arena, struct error *error);
