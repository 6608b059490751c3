// For the commands that take RULESET and --options.
#pragma once

#include "common/rules.h"
#include "server/cli/command.h"

bool game_flags_find_ruleset(const struct arguments *arguments, const struct ruleset **ruleset,
                             struct error *error);
bool game_flags_make_rules(const struct arguments *arguments, const struct ruleset *ruleset,
                           int seat_count, struct rules *rules, struct error *error);
