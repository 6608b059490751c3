// A game's folder on disk.
#pragma once

#include "common/script/script.h"

struct game_folder {
    char *id; // its name
    struct asset_set files;
    struct asset_set tests; // tests/*.lua
};

// Free it either way.
bool game_folder_read(struct game_folder *folder, const char *path, struct error *error);
void game_folder_free(struct game_folder *folder);

// Reads and loads it, for script_free. NULL if it is refused. `print` may be NULL.
struct ruleset *game_folder_load(const char *path, int version, void (*print)(const char *line),
                                 struct error *error);
