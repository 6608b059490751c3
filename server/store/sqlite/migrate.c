// Applies migrations/sqlite/NNN_name.sql in order. `user_version` holds the last one's number.
#include "server/store/sqlite/connection.h"

enum {
    APPLICATION_ID = 0x54524E4B // "TRNK"
};

static bool read_int(sqlite3 *db, const char *query, int *value)
{
    sqlite3_stmt *statement = NULL;
    bool has_row = sqlite3_prepare_v2(db, query, -1, &statement, NULL) == SQLITE_OK &&
                   sqlite3_step(statement) == SQLITE_ROW;
    *value = has_row ? sqlite3_column_int(statement, 0) : 0;
    sqlite3_finalize(statement);
    return has_row;
}

static bool apply(sqlite3 *db, const char *path, const struct asset *migration, struct error *error)
{
    struct buffer script = {0};
    buffer_printf(&script,
                  "BEGIN IMMEDIATE;\n%s\nPRAGMA application_id = %d; PRAGMA user_version = %d;"
                  "COMMIT",
                  migration->content.data, APPLICATION_ID, migration_number(migration));
    bool applied = sqlite3_exec(db, buffer_text(&script), NULL, NULL, NULL) == SQLITE_OK;
    buffer_free(&script);
    if (applied)
        return true;
    error_format(error, ERROR_STORE_FAILED, "Migration %s failed on %s, and was undone: %s.",
                 migration->path, path, sqlite3_errmsg(db));
    sqlite3_exec(db, "ROLLBACK", NULL, NULL, NULL);
    return false;
}

int sqlite_latest_schema(void)
{
    return migrations_latest(&sqlite_migration_assets);
}

bool sqlite_read_schema(sqlite3 *db, const char *path, int *schema, struct error *error)
{
    int application = 0;
    int version = 0;
    int objects = 0;
    if (!read_int(db, "PRAGMA application_id", &application) ||
        !read_int(db, "PRAGMA user_version", &version) ||
        !read_int(db, "SELECT count(*) FROM sqlite_master", &objects))
        return error_set(error, ERROR_STORE_FAILED, "Cannot read %s: %s.", path,
                         sqlite3_errmsg(db));
    if (application != APPLICATION_ID && (application != 0 || version != 0 || objects > 0))
        return error_set(error, ERROR_STORE_FAILED,
                         "%s is another program's database, and was left as it is.", path);
    *schema = version;
    return migrations_check_known(&sqlite_migration_assets, version, path, error);
}

bool sqlite_migrate(sqlite3 *db, const char *path, int schema, struct error *error)
{
    const struct asset_set *migrations = &sqlite_migration_assets;
    for (size_t i = 0; i < migrations->count; i++) {
        const struct asset *migration = &migrations->assets[i];
        if (migration_number(migration) > schema && !apply(db, path, migration, error))
            return false;
    }
    return true;
}
