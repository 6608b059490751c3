// Reading an SQLite file from outside its server.
#include <errno.h>
#include <unistd.h>

#include "server/runtime/text.h"
#include "server/store/sqlite/connection.h"

bool sqlite_has_log(const char *path)
{
    struct buffer log = {0};
    buffer_printf(&log, "%s-wal", path);
    bool exists = access(buffer_text(&log), F_OK) == 0;
    buffer_free(&log);
    return exists;
}

sqlite3 *sqlite_open_to_read(const char *path, int *schema, struct error *error)
{
    if (access(path, R_OK) != 0) {
        error_format(error, ERROR_STORE_FAILED, "Cannot open %s: %s.", path, strerror(errno));
        return NULL;
    }
    bool has_log = sqlite_has_log(path);
    sqlite3 *db = sqlite_open_file(path, error);
    if (!db)
        return NULL;
    // A log that a crash has left stays as it is. One that this makes is tidied away.
    sqlite3_db_config(db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, (int)has_log, NULL);
    sqlite3_exec(db, "PRAGMA query_only = ON", NULL, NULL, NULL);
    if (sqlite_read_schema(db, path, schema, error) &&
        (*schema > 0 || error_set(error, ERROR_STORE_FAILED, "%s is empty.", path)))
        return db;
    sqlite3_close(db);
    return NULL;
}

// SQLite keeps a database with no name in a temporary file, and removes that however we end.
static sqlite3 *copy_and_migrate(sqlite3 *source, const char *path, int schema, struct error *error)
{
    sqlite3 *db = NULL;
    sqlite3_backup *backup =
        sqlite3_open("", &db) == SQLITE_OK ? sqlite3_backup_init(db, "main", source, "main") : NULL;
    int status = backup ? sqlite3_backup_step(backup, -1) : sqlite3_errcode(db);
    sqlite3_backup_finish(backup);
    if (status != SQLITE_DONE)
        error_format(error, ERROR_STORE_FAILED, "Cannot make a temporary copy of %s: %s.", path,
                     sqlite3_errstr(status));
    else if (sqlite_migrate(db, path, schema, error))
        return db;
    sqlite3_close(db);
    return NULL;
}

sqlite3 *sqlite_open_to_inspect(const char *path, struct error *error)
{
    int schema = 0;
    sqlite3 *source = sqlite_open_to_read(path, &schema, error);
    if (!source || schema == sqlite_latest_schema())
        return source;
    sqlite3 *copy = copy_and_migrate(source, path, schema, error);
    sqlite3_close(source);
    return copy;
}

const char *const sqlite_integrity_checks[] = {
    "SELECT * FROM pragma_integrity_check WHERE integrity_check <> 'ok'",
    "SELECT 'Rows of ' || \"table\" || ' that refer to missing ' || parent || ': ' || count(*)"
    " FROM pragma_foreign_key_check GROUP BY \"table\", parent",
    NULL,
};
