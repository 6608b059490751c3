#pragma once

#include "common/game_kit.h"

extern const struct ruleset hexxagon_ruleset;
extern const struct asset_set hexxagon_data, hexxagon_rules_page;
