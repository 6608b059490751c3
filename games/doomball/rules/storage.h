// A state as bytes, and what must be true of any state.
#pragma once

#include "common/ruleset.h"

void doom_encode(const void *any_setup, const void *any_state, struct buffer *out);
bool doom_decode(const void *any_setup, struct bytes encoded, void *any_state, struct error *error);
bool doom_check_invariants(const void *any_setup, const void *any_state, struct error *error);
