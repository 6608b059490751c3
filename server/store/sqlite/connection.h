#pragma once

#include <sqlite3.h>

#include "server/store/sql/sql_driver.h"
#include "server/store/whole/inspection.h"

extern const struct asset_set sqlite_migration_assets;

#define WRITER_SETTINGS                                                \
    "PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON;"             \
    "PRAGMA journal_size_limit = 67108864; PRAGMA cache_size = -8000;" \
    "PRAGMA secure_delete = FAST"

enum {
    LOG_PAGES_MAX = 8000 // a longer log lets one checkpoint stand for many writes to the same page
};

struct sqlite_connection {
    struct sql sql;
    sqlite3 *db;
    sqlite3 *gate; // a writer's spare connection, which keeps others out of its checkpoints
    int lock; // the descriptor with which a writer locks the file and an inspector tries that, or
              // -1
    sqlite3_stmt *prepared[STATEMENTS_MAX];
    sqlite3_stmt *current;
    int total_before; // SQLite's count of changes, when the current statement began
    int64_t change_count;
};

static inline struct sqlite_connection *sqlite_connection_of(struct sql *sql)
{
    return CONTAINER_OF(sql, struct sqlite_connection, sql);
}

struct sql *sqlite_open(const char *path, enum sql_role role, struct error *error);
void sqlite_close(struct sql *sql);
bool sqlite_has_server(struct sql *sql);
extern const char *const sqlite_integrity_checks[];

// The file must exist.
sqlite3 *sqlite_open_file(const char *path, struct error *error);
// Ours, and neither empty nor from a later release.
sqlite3 *sqlite_open_to_read(const char *path, int *schema, struct error *error);
// The same, or for an earlier release's, a copy that has been brought up to date.
sqlite3 *sqlite_open_to_inspect(const char *path, struct error *error);
bool sqlite_has_log(const char *path);
// For every connection that writes, before its first commit.
bool sqlite_guard_checkpoints(struct sqlite_connection *writer, const char *path,
                              struct error *error);

int sqlite_latest_schema(void);
// Refuses another program's database, and a later release's. A new one's schema is 0.
bool sqlite_read_schema(sqlite3 *db, const char *path, int *schema, struct error *error);
bool sqlite_migrate(sqlite3 *db, const char *path, int schema, struct error *error);

// Replaces `target` if it exists.
bool sqlite_back_up(sqlite3 *source, const char *target, struct copy_watch watch,
                    struct error *error);
bool sqlite_back_up_before_migration(sqlite3 *db, const char *path, int schema,
                                     struct error *error);
