// A player's own map, checked against what a ruleset declares.
#pragma once

#include "common/map_spec.h"
#include "common/ruleset.h"

// For reading a file that is meant for this game, or with NULL for any game.
struct map_source maps_source(const struct ruleset *ruleset);

// The ruleset that a map is most likely meant for, or NULL for a board with nothing on it.
const struct ruleset *maps_guess_ruleset(const struct map_document *map);

// Adds to map->problems all that keeps the ruleset from playing a map that has been read, and hides
// the elements that it declares hidden. True if there is no error.
bool maps_check(const struct ruleset *ruleset, struct map_document *map);
// The part of that check which finds elements that are unknown, misplaced or wrongly filled in.
void maps_check_elements(const struct ruleset *ruleset, struct map_document *map);
