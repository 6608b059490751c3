// turnkeep game: for the author of a game in Lua, and for the host who installs it.
#include "server/cli/game/commands.h"

const struct command game_command = {
    .name = "game",
    .summary = "Make, check, try out or install a game in Lua.",
    .parts = (const struct command *const[]){&game_new_command, &game_check_command,
                                             &game_dev_command, &game_add_command,
                                             &game_list_command, &game_remove_command, NULL},
};
