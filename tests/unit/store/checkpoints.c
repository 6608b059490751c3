// SQLite's WAL-reset bug, brought about on purpose. A VFS lets another connection act at the two
// instants of a checkpoint at which it would do harm.
#include <sqlite3.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/store/job.h"
#include "tests/unit/support/test.h"

enum {
    CHECKPOINT_LOCK = 1 // its place among the log's locks
};

#define FILL_LOG "INSERT INTO things VALUES (zeroblob(34000000))"

static enum {
    RIVAL_WAITS,
    RIVAL_EMPTIES_LOG, // just before the checkpoint takes its lock
    RIVAL_RESETS_LOG   // just after it has read how long the log is
} next_move;

static char file[] = "/tmp/turnkeep-checkpoints-XXXXXX";
static sqlite3_vfs *real_vfs;
static const sqlite3_io_methods *real;
static sqlite3 *rival;
static int64_t acknowledged;
static bool has_met_checkpoint;

static void rival_commits(void)
{
    acknowledged +=
        sqlite3_exec(rival, "INSERT INTO things VALUES (1)", NULL, NULL, NULL) == SQLITE_OK;
}

static int lock_log(sqlite3_file *handle, int place, int count, int flags)
{
    if (next_move == RIVAL_EMPTIES_LOG && place == CHECKPOINT_LOCK && (flags & SQLITE_SHM_LOCK)) {
        next_move = RIVAL_WAITS;
        has_met_checkpoint = true;
        rival_commits();
        sqlite3_wal_checkpoint(rival, NULL);
        next_move = RIVAL_RESETS_LOG;
    }
    return real->xShmLock(handle, place, count, flags);
}

// A checkpoint calls this when it has found that another connection has written.
static int drop_mapping(sqlite3_file *handle, sqlite3_int64 offset, void *page)
{
    if (next_move == RIVAL_RESETS_LOG) {
        next_move = RIVAL_WAITS;
        rival_commits();
    }
    return real->xUnfetch(handle, offset, page);
}

static int open_file(sqlite3_vfs *vfs, const char *name, sqlite3_file *handle, int flags, int *got)
{
    (void)vfs;
    static sqlite3_io_methods methods;
    int status = real_vfs->xOpen(real_vfs, name, handle, flags, got);
    if (status == SQLITE_OK && (flags & SQLITE_OPEN_MAIN_DB)) {
        real = handle->pMethods;
        methods = *real;
        methods.xShmLock = lock_log;
        methods.xUnfetch = drop_mapping;
        handle->pMethods = &methods;
    }
    return status;
}

static void register_vfs(void)
{
    static sqlite3_vfs vfs;
    real_vfs = sqlite3_vfs_find(NULL);
    vfs = *real_vfs;
    vfs.zName = "racing";
    vfs.xOpen = open_file;
    sqlite3_vfs_register(&vfs, true);
}

static struct sql *open_as(enum sql_role role)
{
    struct error error;
    struct sql *sql = sql_open(file, role, &error);
    ck_assert_msg(sql, "%s", error.detail);
    return sql;
}

static void commit(struct sql *sql, const char *statement)
{
    struct error error;
    sql_begin(sql, SQL_WRITING);
    sql_run(sql, statement, NULL, 0);
    ck_assert_msg(sql_end(sql, &error), "%s", error.detail);
}

static int64_t count_stored(void)
{
    struct error error;
    struct sql *sql = open_as(SQL_INSPECTOR);
    sql_begin(sql, SQL_READING);
    sql_query(sql, "SELECT count(*) FROM things", NULL, 0);
    int64_t count = sql_first_int(sql);
    ck_assert_msg(sql_end(sql, &error), "%s", error.detail);
    sql_close(sql);
    return count;
}

// Row 0 is the server's checkpoint, and row 1 that of `turnkeep user` beside it.
TEST_EACH(no_commit_is_lost_to_a_writer_that_races_a_checkpoint, 2)
{
    register_vfs();
    close(mkstemp(file));
    struct sql *server = open_as(SQL_FIRST_WRITER);
    commit(server, "CREATE TABLE things (data BLOB)");
    struct sql *writer = row == 0 ? server : open_as(SQL_SECOND_WRITER);
    ck_assert_int_eq(sqlite3_open(file, &rival), SQLITE_OK);
    sqlite3_wal_autocheckpoint(rival, 0);
    rival_commits();

    next_move = RIVAL_EMPTIES_LOG;
    commit(writer, FILL_LOG);
    next_move = RIVAL_WAITS;
    ck_assert(has_met_checkpoint);
    commit(server, "INSERT INTO things VALUES (2)");
    acknowledged += 2;

    sqlite3_close(rival);
    if (writer != server)
        sql_close(writer);
    sql_close(server);
    int64_t stored = count_stored();
    unlink(file);
    ck_assert_int_eq(stored, acknowledged);
}

TEST(a_full_log_is_copied_and_then_used_again)
{
    close(mkstemp(file));
    struct sql *server = open_as(SQL_FIRST_WRITER);
    commit(server, "CREATE TABLE things (data BLOB)");
    commit(server, FILL_LOG);
    char log[sizeof file + sizeof "-wal"];
    snprintf(log, sizeof log, "%s-wal", file);
    struct stat full;
    struct stat later;
    ck_assert_int_eq(stat(log, &full), 0);
    commit(server, "INSERT INTO things VALUES (1)");
    ck_assert_int_eq(stat(log, &later), 0);
    sql_close(server);
    unlink(file);
    ck_assert_int_eq(later.st_size, full.st_size);
}
