// One quick game of random moves, with all that the server would ask of it on the way.
#pragma once

#include "common/conformance/trial.h"

// `taken` counts the actions of each kind. On failure, `moves` has the last few, a line each.
bool playout_run(const struct seating *table, const char *seed, int64_t *taken,
                 struct buffer *moves, struct error *error);
