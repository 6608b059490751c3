// The list of games: the only code outside a game's own folder that names it.
#pragma once

#include "common/ruleset.h"

// Every version of every ruleset, the newest of each first. Ends with NULL.
extern const struct ruleset *const rulesets[];

// The newest version, which new games use, or NULL.
const struct ruleset *rulesets_find(const char *id);
const struct ruleset *rulesets_find_version(const char *id, int version);
