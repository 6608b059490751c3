// Doomball, a skirmish on hexes: games/doomball/rules.md.
#pragma once

#include "common/game_kit.h"

extern const struct ruleset doomball_ruleset;
extern const struct asset_set doomball_data, doomball_rules_page;
