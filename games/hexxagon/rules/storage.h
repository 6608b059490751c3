// A state as it is stored, and what holds of every state.
#pragma once

#include "games/hexxagon/rules/setup.h"

void hexx_encode(const struct hexx_setup *setup, const struct state *state, struct buffer *out);
bool hexx_decode(const struct hexx_setup *setup, struct bytes encoded, struct state *state,
                 struct error *error);
bool hexx_check_invariants(const struct hexx_setup *setup, const struct state *state,
                           struct error *error);
