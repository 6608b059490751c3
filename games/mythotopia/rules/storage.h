// A state as bytes, and the checks that keep a broken one from being stored or loaded.
#pragma once

#include "games/mythotopia/rules/state.h"

void myth_encode(const struct myth_setup *setup, const struct state *state, struct buffer *out);
bool myth_decode(const struct myth_setup *setup, struct bytes encoded, struct state *state,
                 struct error *error);
bool myth_check_invariants(const struct myth_setup *setup, const struct state *state,
                           struct error *error);
