// The shelf: every version of every ruleset that this program knows. Any thread may read it while
// another adds to it.
#pragma once

#include "common/ruleset.h"

// It must last as long as the program. False if that version of it is there already.
bool rulesets_add(const struct ruleset *ruleset);
// Each game's versions stand together, the newest first. The list ends with NULL, and never
// changes.
const struct ruleset *const *rulesets_all(void);

// The newest version, or NULL.
const struct ruleset *rulesets_find(const char *id);
const struct ruleset *rulesets_find_version(const char *id, int version);
// The newest version of a game in Lua that has these files, or NULL.
const struct ruleset *rulesets_find_digest(const char *id, const char *digest);

// Keeps an id for a game that is not compiled in, and takes all its versions off the shelf. Only
// one thread may claim.
void rulesets_claim(const char *id);
bool rulesets_is_claimed(const char *id);
