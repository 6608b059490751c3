// Opening and closing an SQLite file.
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "server/store/sqlite/connection.h"

enum {
    BUSY_TIMEOUT_MS = 5000,
    FORMAT_OFFSET = 18, // in the file's header
    FORMAT_WITHOUT_WAL = 1
};

static bool refuse(const struct sql *sql, const char *path, struct error *error)
{
    return error_set(error, ERROR_STORE_FAILED, "Cannot use %s: %s.", path,
                     sqlite3_errmsg(sql->db));
}

static bool execute(struct sql *sql, const char *path, const char *statements, struct error *error)
{
    return sqlite3_exec(sql->db, statements, NULL, NULL, NULL) == SQLITE_OK ||
           refuse(sql, path, error);
}

sqlite3 *sqlite_open_file(const char *path, struct error *error)
{
    // With the "./", no name is taken for ":memory:" or a URI.
    struct buffer name = {0};
    buffer_printf(&name, "%s%s", path[0] == '/' ? "" : "./", path);
    sqlite3 *db = NULL;
    int status =
        sqlite3_open_v2(buffer_text(&name), &db, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL);
    buffer_free(&name);
    if (status == SQLITE_OK) {
        sqlite3_busy_timeout(db, BUSY_TIMEOUT_MS);
        return db;
    }
    error_format(error, ERROR_STORE_FAILED, "Cannot use %s: %s.", path, sqlite3_errmsg(db));
    sqlite3_close(db);
    return NULL;
}

static bool open_file(struct sql *sql, const char *path, struct error *error)
{
    sql->db = sqlite_open_file(path, error);
    return sql->db != NULL;
}

// flock is apart from SQLite's own locks, so tools can still read the file. The kernel lets go of
// it however the process ends.
static bool lock_file(struct sql *sql, const char *path, struct error *error)
{
    if (strstr(path, "://"))
        return error_set(error, ERROR_STORE_FAILED,
                         "This build stores games in SQLite alone: give a file's path, not a URL.");
    sql->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (sql->lock >= 0 && flock(sql->lock, LOCK_EX | LOCK_NB) == 0)
        return true;
    if (errno == EWOULDBLOCK)
        return error_set(error, ERROR_CONFLICT, "Another Turnkeep server is using %s.", path);
    return error_set(error, ERROR_STORE_FAILED, "Cannot open %s: %s.", path, strerror(errno));
}

// A backup is not in WAL mode, so a log beside one is another file's, and SQLite would apply it.
static bool check_log_is_own(const struct sql *sql, const char *path, struct error *error)
{
    char format = 0;
    return pread(sql->lock, &format, 1, FORMAT_OFFSET) != 1 || format != FORMAT_WITHOUT_WAL ||
           !sqlite_has_log(path) ||
           error_set(error, ERROR_STORE_FAILED,
                     "%s is a restored backup, but %s-wal is left from the database before it. "
                     "Move the -wal and -shm files away.",
                     path, path);
}

static bool upgrade(sqlite3 *db, const char *path, struct error *error)
{
    int schema = 0;
    return sqlite_read_schema(db, path, &schema, error) &&
           (schema == 0 || schema == sqlite_latest_schema() ||
            sqlite_back_up_before_migration(db, path, schema, error)) &&
           sqlite_migrate(db, path, schema, error);
}

static bool prepare_writer(struct sql *sql, const char *path, struct error *error)
{
    // Until the database is known to be ours to change, closing it must not change it either.
    sqlite3_db_config(sql->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    if (!execute(sql, path, "PRAGMA synchronous = FULL", error) || !upgrade(sql->db, path, error))
        return false;
    sqlite3_db_config(sql->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    return execute(sql, path, WRITER_SETTINGS, error);
}

struct sql *sqlite_new_connection(void)
{
    struct sql *sql = memory_zeroed(sizeof *sql);
    sql->lock = -1;
    return sql;
}

struct sql *sql_open_writer(const char *location, struct error *error)
{
    // Its memory statistics take a lock that all connections share.
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    struct sql *sql = sqlite_new_connection();
    if (lock_file(sql, location, error) && check_log_is_own(sql, location, error) &&
        open_file(sql, location, error) && prepare_writer(sql, location, error))
        return sql;
    sql_close(sql);
    return NULL;
}

static bool check_up_to_date(sqlite3 *db, const char *path, struct error *error)
{
    int schema = 0;
    return sqlite_read_schema(db, path, &schema, error) &&
           (schema == sqlite_latest_schema() ||
            error_set(error, ERROR_STORE_FAILED,
                      "A server of an earlier release is using %s. Restart it first.", path));
}

struct sql *sql_open_second_writer(const char *location, struct error *error)
{
    struct sql *sql = sqlite_new_connection();
    if (open_file(sql, location, error) && check_up_to_date(sql->db, location, error) &&
        execute(sql, location, "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON", error))
        return sql;
    sql_close(sql);
    return NULL;
}

struct sql *sql_open_reader(const char *location, struct error *error)
{
    struct sql *sql = sqlite_new_connection();
    if (open_file(sql, location, error) &&
        execute(sql, location, "PRAGMA query_only = ON; PRAGMA temp_store = MEMORY", error))
        return sql;
    sql_close(sql);
    return NULL;
}

void sql_close(struct sql *sql)
{
    for (int i = 0; i < PREPARED_MAX; i++)
        sqlite3_finalize(sql->prepared[i].statement);
    sqlite3_close(sql->db);
    // Last, since closing any descriptor of a file drops the process's POSIX locks on it.
    if (sql->lock >= 0)
        close(sql->lock);
    free(sql);
}
