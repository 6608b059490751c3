// Hexxagon and Ataxx: one set of rules, which starts on a different board under each name.
#pragma once

#include "common/ruleset.h"

extern const struct ruleset hexxagon_ruleset;
extern const struct ruleset ataxx_ruleset;
