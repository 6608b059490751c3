// Mythotopia, by Martin Wallace. games/mythotopia/rules.md has the rules, and
// games/mythotopia/api.md the JSON. To read the code, start with state.h and move.c.
#pragma once

#include "common/game_kit.h"

extern const struct ruleset mythotopia_ruleset;
extern const struct asset_set mythotopia_data, mythotopia_rules_page;
