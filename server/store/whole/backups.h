// Scheduled backups, as [backups] sets them.
#pragma once

#include "server/runtime/runtime.h"
#include "server/runtime/settings.h"

// Makes the folder if need be. NULL if it cannot be used.
struct backups *backups_start(struct runtime *runtime, const struct settings *settings,
                              struct error *error);
// Once the runtime is stopping and no longer busy.
void backups_close(struct backups *backups);
