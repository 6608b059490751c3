// Doomball, a skirmish on hexes: docs/rules/doomball.md.
#pragma once

#include "common/ruleset.h"

extern const struct ruleset doomball_ruleset;
