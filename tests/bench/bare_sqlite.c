// SQLite with nothing in front of it. It takes the actions out of a database that a run has left,
// and commits them again in batches: for each, its entry and its game's row. Prints actions a
// second.
//
//     bare-sqlite DATABASE BATCH_SIZE
#include <sqlite3.h>
#include <stdio.h>
#include <time.h>

#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "server/store/sqlite/connection.h"

enum {

    COLUMNS = 9
};

static sqlite3 *db;

static void require(bool holds)
{
    if (holds)
        return;
    fprintf(stderr, "bare-sqlite: %s\n", sqlite3_errmsg(db));
    exit(1);
}

static void execute(const char *statements)
{
    require(sqlite3_exec(db, statements, NULL, NULL, NULL) == SQLITE_OK);
}

static sqlite3_stmt *prepare(const char *text)
{
    sqlite3_stmt *statement = NULL;
    require(sqlite3_prepare_v2(db, text, -1, &statement, NULL) == SQLITE_OK);
    return statement;
}

static void run(sqlite3_stmt *statement, sqlite3_value **row)
{
    for (int i = 0; i < sqlite3_bind_parameter_count(statement); i++)
        sqlite3_bind_value(statement, i + 1, row[i]);
    require(sqlite3_step(statement) == SQLITE_DONE && sqlite3_changes(db) == 1);
    sqlite3_reset(statement);
}

static void take_actions(struct buffer *values)
{
    sqlite3_stmt *query =
        prepare("SELECT e.game_id, e.version, e.seat, e.at, e.action, e.events, e.progress,"
                " e.snapshot, g.state FROM entries e JOIN games g ON g.id = e.game_id"
                " WHERE e.kind = 'action' ORDER BY e.at, e.version");
    while (sqlite3_step(query) == SQLITE_ROW) {
        for (int i = 0; i < COLUMNS; i++)
            buffer_append(values,
                          &(sqlite3_value *){sqlite3_value_dup(sqlite3_column_value(query, i))},
                          sizeof(sqlite3_value *));
    }
    sqlite3_finalize(query);
    execute("DELETE FROM entries WHERE kind = 'action'; VACUUM; PRAGMA wal_checkpoint(RESTART)");
}

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

int main(int argc, char **argv)
{
    size_t batch = argc == 3 ? strtoul(argv[2], NULL, 10) : 0;
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    require(batch > 0 && sqlite3_open_v2(argv[1], &db, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX,
                                         NULL) == SQLITE_OK);
    execute("PRAGMA synchronous = FULL;" WRITER_SETTINGS);
    sqlite3_wal_autocheckpoint(db, LOG_PAGES_MAX);
    static struct buffer values;
    take_actions(&values);
    sqlite3_value **rows = (sqlite3_value **)(void *)values.data;
    size_t count = values.size / (COLUMNS * sizeof(sqlite3_value *));
    sqlite3_stmt *insert =
        prepare("INSERT INTO entries (kind, game_id, version, seat, at, action, events, progress,"
                " snapshot) VALUES ('action', ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)");
    sqlite3_stmt *update = prepare("UPDATE games SET version = ?2, waiting = ?3, updated_at = ?4,"
                                   " progress = ?7, state = ?9 WHERE id = ?1");
    double start = seconds_now();
    for (size_t i = 0; i < count; i++) {
        if (i % batch == 0)
            execute("BEGIN IMMEDIATE");
        run(update, &rows[i * COLUMNS]);
        run(insert, &rows[i * COLUMNS]);
        if ((i + 1) % batch == 0 || i + 1 == count)
            execute("COMMIT");
    }
    printf("{\"rate\": %.0f}\n", (double)count / (seconds_now() - start));
    sqlite3_finalize(insert);
    sqlite3_finalize(update);
    return sqlite3_close(db);
}
