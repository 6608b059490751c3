// Zoo: build enclosures on a map of hexes, and fill them with animals. See games/zoo/rules.md.
#pragma once

#include "common/game_kit.h"

extern const struct ruleset zoo_ruleset;
extern const struct ruleset zoo_version_1_ruleset;
extern const struct asset_set zoo_data, zoo_rules_page;
