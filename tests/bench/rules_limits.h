#pragma once

#include "common/ruleset.h"

// A game whose own bench is built with rules_limits.c may define this. It changes a state to the
// costliest that a player could reach, though random play does not.
__attribute__((weak)) void make_worst_case(const void *any_setup, void *any_state, int seat,
                                           struct quick_rng *rng);
