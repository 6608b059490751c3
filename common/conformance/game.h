#pragma once

#include "common/conformance/trial.h"

// Plays one random game with every check, and fills the empty `playthrough`. On a breach it gives
// false, and the error's code names the promise.
bool conformance_play(const struct seating *table, const char *seed, struct buffer *playthrough,
                      struct error *breach);
// The same with the default options, for a game's tests of its own faults. The code is "" if none.
struct error conformance_breach(const struct ruleset *ruleset, int seat_count);
