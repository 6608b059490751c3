// On the command line, the option "map" names a player's own map by its file's path.
#pragma once

#include "common/rules.h"

// As rules_make. The file's problems go to standard error.
bool own_map_make_rules(struct rules *rules, const struct ruleset *ruleset,
                        const struct cJSON *options, int seat_count, struct error *error);
