#pragma once

#include "tests/unit/conformance/trial.h"

// Plays one random game with every check, and fills the empty `playthrough`. On a breach it gives
// false,
// and the error's code names the promise.
bool conformance_play(const struct seating *table, const char *seed, struct buffer *playthrough,
                      struct error *breach);
