// The settings, for the commands that use the database.
#pragma once

#include "server/cli/command.h"
#include "server/runtime/settings.h"

// clang-format off
#define DATABASE_FLAGS                                       \
    {"db", "PATH", "The SQLite file. The default is turnkeep.db."}, \
    {"config", "FILE", "A settings file."}
// clang-format on

// From --config, then the environment, then --listen and --db. Prints the error itself. The
// settings are to be freed either way.
bool setting_flags_read(const struct arguments *arguments, struct settings *settings);
