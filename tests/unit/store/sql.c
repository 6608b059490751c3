// What sql.h promises, on each database.
#include <stdio.h>
#include <unistd.h>

#include "server/store/job.h"
#include "tests/unit/support/test.h"

enum {
    SQLITE,
    POSTGRES,
    DATABASES
};

static char file[] = "/tmp/turnkeep-store-XXXXXX";
static struct error error;

// With an empty table `things`, and a transaction begun.
static struct sql *open_database(int database)
{
    const char *location = getenv("TEST_POSTGRES_URL");
    if (database == SQLITE) {
        close(mkstemp(file));
        location = file;
    }
    ck_assert_msg(location, "Run this with: node tests/support/with-postgres.js PROGRAM");
    struct sql *sql = sql_open(location, SQL_FIRST_WRITER, &error);
    ck_assert_msg(sql, "%s", error.detail);
    sql_begin(sql, SQL_WRITING);
    sql_run(sql, "CREATE TEMP TABLE things (id TEXT PRIMARY KEY, n BIGINT, data BYTEA)", NULL, 0);
    ck_assert_msg(sql_end(sql, &error), "%s", error.detail);
    sql_begin(sql, SQL_WRITING_ROWS);
    return sql;
}

static void close_database(struct sql *sql)
{
    ck_assert_msg(sql_end(sql, &error), "%s", error.detail);
    sql_close(sql);
    unlink(file);
}

static void add(struct sql *sql, const char *id, int64_t number, struct bytes data)
{
    SQL_RUN(sql, "INSERT INTO things VALUES ($1, $2, $3)", sql_text(id), sql_time(number),
            sql_blob(data));
}

static int64_t count_things(struct sql *sql)
{
    sql_query(sql, "SELECT count(*) FROM things", NULL, 0);
    return sql_first_int(sql);
}

TEST_EACH(values_come_back_as_they_went, DATABASES)
{
    static const int64_t numbers[] = {INT64_MAX, 0, -1, 128, INT64_MIN, INT64_MAX - 1};
    struct sql *sql = open_database(row);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        char id[32];
        snprintf(id, sizeof id, "'; --$2 Żółw %zu", i);
        add(sql, id, numbers[i], (struct bytes){"\0\377\\\0\1\2", i});
        SQL_QUERY(sql, "SELECT id, n, data, -2, NULL FROM things WHERE id = $1", sql_text(id));
        ck_assert(sql_next_row(sql));
        char found[32];
        ROW_COPY_TEXT(sql, found);
        ck_assert_str_eq(found, id);
        ck_assert_int_eq(row_time(sql), numbers[i]);
        struct bytes data = row_bytes(sql);
        ck_assert_uint_eq(data.size, i);
        ck_assert(i == 0 || memcmp(data.data, "\0\377\\\0\1\2", i) == 0);
        ck_assert_int_eq(row_int(sql), -2);
        ck_assert_int_eq(row_int(sql), 0);
        ck_assert(!sql_next_row(sql));
    }
    close_database(sql);
}

TEST_EACH(text_that_is_not_utf8_matches_nothing, DATABASES)
{
    struct sql *sql = open_database(row);
    add(sql, "a", 1, (struct bytes){0});
    static const struct bytes sought[] = {{"a\377", 2}, {"a\0", 2}, {"\355\240\200", 3}};
    for (size_t i = 0; i < COUNT_OF(sought); i++) {
        SQL_QUERY(sql, "SELECT 1 FROM things WHERE id = $1", sql_text_bytes(sought[i]));
        ck_assert(!sql_next_row(sql));
    }
    close_database(sql);
}

TEST_EACH(a_failure_undoes_the_transaction_and_leaves_the_connection_ready, DATABASES)
{
    struct sql *sql = open_database(row);
    add(sql, "a", 1, (struct bytes){0});
    add(sql, "a", 2, (struct bytes){0});
    // Its statement is first met here, where PostgreSQL skips the preparing of it.
    ck_assert_int_eq(count_things(sql), 0);
    ck_assert(sql_has_failed(sql));
    ck_assert(!sql_end(sql, &error));
    ck_assert_int_eq(error.kind, ERROR_DAMAGED);

    sql_begin(sql, SQL_WRITING_ROWS);
    add(sql, "b", 1, (struct bytes){0});
    ck_assert_int_eq(count_things(sql), 1);
    close_database(sql);
}

TEST_EACH(a_failure_that_nobody_waited_for_stops_the_commit, DATABASES)
{
    struct sql *sql = open_database(row);
    add(sql, "a", 1, (struct bytes){0});
    add(sql, "a", 2, (struct bytes){0});
    sql_begin_announcement(sql);
    add(sql, "b", 1, (struct bytes){0});
    ck_assert(!sql_end(sql, &error));
    ck_assert_int_eq(error.kind, ERROR_DAMAGED);
    sql_begin(sql, SQL_READING);
    ck_assert_int_eq(count_things(sql), 0);
    close_database(sql);
}

TEST_EACH(a_statement_that_is_sent_ahead_runs_once, DATABASES)
{
    static const char add_one[] = "UPDATE things SET n = n + 1 WHERE id = $1";
    static const char *const ids[] = {"c", "missing", "a"};
    struct sql *sql = open_database(row);
    add(sql, "a", 10, (struct bytes){0});
    add(sql, "c", 100, (struct bytes){0});
    ck_assert(sql_end(sql, &error));

    sql_begin(sql, SQL_WRITING_ROWS);
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        sql_ahead(sql, add_one, SQL_VALUES(sql_text(ids[i])));
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        SQL_QUERY(sql, add_one, sql_text(ids[i]));
        ck_assert_int_eq(sql_changes(sql), i != 1);
        sql_query(sql, "SELECT count(*) FROM (SELECT 1 FROM things" SQL_LOCKING_IF_FREE ") t", NULL,
                  0);
        ck_assert_int_eq(sql_first_int(sql), 2);
    }
    sql_query(sql, "SELECT min(n) + max(n) FROM things", NULL, 0);
    ck_assert_int_eq(sql_first_int(sql), 112);
    close_database(sql);
}

TEST_EACH(of_many_large_queries_the_last_is_the_one_that_answers, DATABASES)
{
    enum {
        SIZE = 256 * 1024,
        COUNT = 64
    };
    struct sql *sql = open_database(row);
    struct bytes data = {memory_zeroed(SIZE), SIZE};
    for (int i = 0; i < COUNT; i++)
        SQL_QUERY(sql, "SELECT $1, $2", sql_int(i), sql_blob(data));
    ck_assert_int_eq(sql_first_int(sql), COUNT - 1);
    ck_assert_uint_eq(row_bytes(sql).size, SIZE);
    close_database(sql);
    free((char *)data.data);
}
