// The settings, for the commands that use the database.
#pragma once

#include "server/cli/command.h"
#include "server/runtime/settings.h"

// clang-format off
#define CONFIG_FLAG {"config", "FILE", "A settings file."}
#define DATABASE_FLAGS                                                                     \
    {"db", "FILE_OR_URL", "A file (turnkeep.db by default) or postgres://USER@HOST/NAME."}, \
    CONFIG_FLAG
// clang-format on

// From --config, then the environment, then --listen and --db. Prints the error itself. The
// settings are to be freed either way.
bool setting_flags_read(const struct arguments *arguments, struct settings *settings);
