// The parts of `turnkeep game`.
#pragma once

#include "common/ruleset.h"
#include "server/cli/command.h"

extern const struct command game_new_command, game_check_command, game_dev_command;
extern const struct command game_add_command, game_list_command, game_remove_command;

// A few random games at each seat count and option, one of them checked for leaks. A fault is
// reported as by `game check`.
bool game_try(const struct ruleset *ruleset, const char *folder, struct buffer *report);
