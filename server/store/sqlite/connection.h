#pragma once

#include <sqlite3.h>

#include "common/base/assets.h"
#include "server/store/sql.h"

extern const struct asset_set sqlite_migration_assets;

enum {
    PREPARED_MAX = 512 // a power of two, well above the number of statements in the program
};

struct sql {
    sqlite3 *db;
    int lock; // the descriptor that holds the writer's lock, or -1
    struct {
        const char *text;
        sqlite3_stmt *statement;
    } prepared[PREPARED_MAX];
    sqlite3_stmt *current;
    int column;
    bool failed;
    struct error failure;
};

// Checks whose database it is, and brings it up to date.
bool sqlite_migrate(sqlite3 *db, const char *path, struct error *error);
