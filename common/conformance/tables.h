// The seat counts and options that the suite plays, worked out from what each ruleset declares.
#pragma once

#include "common/conformance/trial.h"

// For every seat count: the defaults, each other value of each option (an integer's lowest and
// highest), and every choice's last value together. `list` ends with NULL.
int tables_count(const struct ruleset *const *list);
struct seating tables_get(const struct ruleset *const *list, int index);
