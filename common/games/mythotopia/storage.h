// A state as bytes, and the checks that keep a broken one from being stored or loaded.
#pragma once

#include "common/games/mythotopia/state.h"

void myth_encode(const struct setup *setup, const struct state *state, struct buffer *out);
bool myth_decode(const struct setup *setup, struct bytes encoded, struct state *state,
                 struct error *error);
bool myth_check_invariants(const struct setup *setup, const struct state *state,
                           struct error *error);
