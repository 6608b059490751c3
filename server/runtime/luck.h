// The luck of games: their seeds, the order of their seats, and hints. Ids, tokens and keys never
// come from here, since the tests' own server links a repeatable stream in its place.
#pragma once

#include <stddef.h>

void luck_draw(void *bytes, size_t size);
