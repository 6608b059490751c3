// Zoo: build enclosures on a map of hexes, and fill them with animals. See docs/rules/zoo.md.
#pragma once

#include "common/ruleset.h"

extern const struct ruleset zoo_ruleset;
extern const struct ruleset zoo_version_1_ruleset;
