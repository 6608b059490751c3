// A state as bytes, and what must be true of any state.
#pragma once

#include "games/zoo/rules/state.h"

void zoo_encode(const void *any_setup, const void *any_state, struct buffer *out);
bool zoo_decode(const void *any_setup, struct bytes encoded, void *any_state, struct error *error);
bool zoo_check_invariants(const void *any_setup, const void *any_state, struct error *error);
