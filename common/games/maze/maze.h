// Maze: robots race to the end of a maze, and pick up treasure on the way.
// docs/writing-a-game.md walks through this folder.
#pragma once

#include "common/ruleset.h"

extern const struct ruleset maze_ruleset;
