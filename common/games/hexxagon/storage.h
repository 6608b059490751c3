// A state as it is stored, and what holds of every state.
#pragma once

#include "common/games/hexxagon/setup.h"

void hexx_encode(const struct setup *setup, const struct state *state, struct buffer *out);
bool hexx_decode(const struct setup *setup, struct bytes encoded, struct state *state,
                 struct error *error);
bool hexx_check_invariants(const struct setup *setup, const struct state *state,
                           struct error *error);
