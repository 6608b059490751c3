// Maze: robots race to the end of a maze, and pick up treasure on the way.
// docs/games-in-c.md walks through this folder.
#pragma once

#include "common/game_kit.h"

extern const struct ruleset maze_ruleset;
extern const struct asset_set maze_data, maze_rules_page;
