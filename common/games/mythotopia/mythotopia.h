// Mythotopia, by Martin Wallace. docs/rules/mythotopia.md has the rules, and
// docs/mythotopia-api.md the JSON. To read the code, start with state.h and move.c.
#pragma once

#include "common/ruleset.h"

extern const struct ruleset mythotopia_ruleset;
