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

static bool execute(sqlite3 *db, const char *path, const char *statements, struct error *error)
{
    return sqlite3_exec(db, statements, NULL, NULL, NULL) == SQLITE_OK ||
           error_set(error, ERROR_STORE_FAILED, "Cannot use %s: %s.", path, sqlite3_errmsg(db));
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

static bool open_file(struct sqlite_connection *connection, const char *path, struct error *error)
{
    connection->db = sqlite_open_file(path, error);
    return connection->db != NULL;
}

static bool open_to_write(struct sqlite_connection *connection, const char *path,
                          struct error *error)
{
    return open_file(connection, path, error) && sqlite_guard_checkpoints(connection, path, error);
}

// flock is apart from SQLite's own locks, so tools can still read the file. The kernel lets go of
// it however the process ends.
static bool lock_file(struct sqlite_connection *connection, const char *path, struct error *error)
{
    connection->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (connection->lock >= 0 && flock(connection->lock, LOCK_EX | LOCK_NB) == 0)
        return true;
    if (errno == EWOULDBLOCK)
        return error_set(error, ERROR_CONFLICT, "Another Turnkeep server is using %s.", path);
    return error_set(error, ERROR_STORE_FAILED, "Cannot open %s: %s.", path, strerror(errno));
}

// A backup is not in WAL mode, so a log beside one is another file's, and SQLite would apply it.
static bool check_log_is_own(const struct sqlite_connection *connection, const char *path,
                             struct error *error)
{
    char format = 0;
    return pread(connection->lock, &format, 1, FORMAT_OFFSET) != 1 ||
           format != FORMAT_WITHOUT_WAL || !sqlite_has_log(path) ||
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

static bool prepare_writer(sqlite3 *db, const char *path, struct error *error)
{
    // Until the database is known to be ours to change, closing it must not change it either.
    sqlite3_db_config(db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    if (!execute(db, path, "PRAGMA synchronous = FULL", error) || !upgrade(db, path, error))
        return false;
    sqlite3_db_config(db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    return execute(db, path, WRITER_SETTINGS, error);
}

static bool check_up_to_date(sqlite3 *db, const char *path, struct error *error)
{
    int schema = 0;
    return sqlite_read_schema(db, path, &schema, error) &&
           (schema == sqlite_latest_schema() ||
            error_set(error, ERROR_STORE_FAILED,
                      "A server of an earlier release is using %s. Restart it first.", path));
}

static bool open_as(struct sqlite_connection *connection, const char *path, enum sql_role role,
                    struct error *error)
{
    switch (role) {
    case SQL_FIRST_WRITER:
    case SQL_BULK_WRITER:
        // Its memory statistics take a lock that all connections share.
        sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
        return lock_file(connection, path, error) && check_log_is_own(connection, path, error) &&
               open_to_write(connection, path, error) &&
               prepare_writer(connection->db, path, error);
    case SQL_SECOND_WRITER:
        return open_to_write(connection, path, error) &&
               check_up_to_date(connection->db, path, error) &&
               execute(connection->db, path, "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON",
                       error);
    case SQL_READER:
    case SQL_SEARCHER:
        return open_file(connection, path, error) &&
               execute(connection->db, path, "PRAGMA query_only = ON; PRAGMA temp_store = MEMORY",
                       error);
    case SQL_INSPECTOR:
        connection->lock = open(path, O_RDONLY | O_CLOEXEC);
        connection->db = sqlite_open_to_inspect(path, error);
    }
    return connection->db != NULL;
}

struct sql *sqlite_open(const char *path, enum sql_role role, struct error *error)
{
    struct sqlite_connection *connection = memory_zeroed(sizeof *connection);
    connection->sql.driver = &sqlite_driver;
    connection->lock = -1;
    if (open_as(connection, path, role, error))
        return &connection->sql;
    sqlite_close(&connection->sql);
    return NULL;
}

bool sqlite_has_server(struct sql *sql)
{
    int lock = sqlite_connection_of(sql)->lock;
    if (flock(lock, LOCK_SH | LOCK_NB) != 0)
        return errno == EWOULDBLOCK;
    flock(lock, LOCK_UN);
    return false;
}

void sqlite_close(struct sql *sql)
{
    struct sqlite_connection *connection = sqlite_connection_of(sql);
    for (int i = 0; i < STATEMENTS_MAX; i++)
        sqlite3_finalize(connection->prepared[i]);
    sqlite3_close(connection->gate);
    sqlite3_close(connection->db);
    // Last, since closing any descriptor of a file drops the process's POSIX locks on it.
    if (connection->lock >= 0)
        close(connection->lock);
    free(connection);
}
