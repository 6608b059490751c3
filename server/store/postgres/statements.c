// Statements and transactions in PostgreSQL.
#include "server/store/postgres/connection.h"

struct asked {
    const char *statement;
    struct bytes id;
    size_t first_value; // in ahead_values
    size_t count;
    PGresult *answer;
};

static struct asked *all_asked(const struct postgres *pg, size_t *count)
{
    *count = pg->ahead.size / sizeof(struct asked);
    return (struct asked *)(void *)pg->ahead.data;
}

static int compare_asked(const void *left_item, const void *right_item)
{
    const struct asked *left = left_item;
    const struct asked *right = right_item;
    if (left->id.size != right->id.size)
        return left->id.size < right->id.size ? -1 : 1;
    int order = left->id.size ? memcmp(left->id.data, right->id.data, left->id.size) : 0;
    return order || left->statement == right->statement ? order
                                                        : strcmp(left->statement, right->statement);
}

static void ahead(struct sql *sql, const char *statement, const struct sql_value *values,
                  size_t count)
{
    struct postgres *pg = postgres_of(sql);
    struct asked asked = {statement, values[0].bytes, pg->ahead_values.size / sizeof *values, count,
                          NULL};
    buffer_append(&pg->ahead, &asked, sizeof asked);
    buffer_append(&pg->ahead_values, values, count * sizeof *values);
}

static void send_ahead(struct postgres *pg)
{
    size_t count = 0;
    struct asked *asked = all_asked(pg, &count);
    if (pg->has_sent_ahead || count == 0)
        return;
    pg->has_sent_ahead = true;
    qsort(asked, count, sizeof *asked, compare_asked);
    size_t kept = 1;
    for (size_t i = 1; i < count; i++) {
        if (compare_asked(&asked[kept - 1], &asked[i]) != 0)
            asked[kept++] = asked[i];
    }
    pg->ahead.size = kept * sizeof *asked;
    const struct sql_value *values = (const struct sql_value *)(void *)pg->ahead_values.data;
    for (size_t i = 0; i < kept; i++)
        postgres_send(pg, asked[i].statement, values + asked[i].first_value, asked[i].count,
                      &asked[i].answer);
}

static void forget_answers(struct postgres *pg)
{
    size_t count = 0;
    struct asked *asked = all_asked(pg, &count);
    for (size_t i = 0; i < count; i++)
        PQclear(asked[i].answer);
    pg->ahead.size = pg->ahead_values.size = 0;
    pg->has_sent_ahead = false;
    PQclear(pg->own_answer);
    pg->own_answer = NULL;
    pg->answer = NULL;
}

static struct asked *find_asked(const struct postgres *pg, const char *statement,
                                const struct sql_value *id)
{
    size_t count = 0;
    struct asked *asked = all_asked(pg, &count);
    struct asked wanted = {.statement = statement, .id = id->bytes};
    return count ? bsearch(&wanted, asked, count, sizeof *asked, compare_asked) : NULL;
}

static void query(struct sql *sql, const char *statement, const struct sql_value *values,
                  size_t count)
{
    struct postgres *pg = postgres_of(sql);
    send_ahead(pg);
    struct asked *asked = count > 0 ? find_asked(pg, statement, values) : NULL;
    pg->answer = asked ? &asked->answer : &pg->own_answer;
    pg->row = -1;
    if (!asked)
        postgres_send(pg, statement, values, count, pg->answer);
}

static void run(struct sql *sql, const char *statement, const struct sql_value *values,
                size_t count)
{
    struct postgres *pg = postgres_of(sql);
    send_ahead(pg);
    pg->answer = NULL;
    postgres_send(pg, statement, values, count, NULL);
}

static bool has_answer(struct postgres *pg)
{
    if (!pg->answer)
        return false;
    return (pg->answer != &pg->own_answer && *pg->answer) || postgres_await(pg);
}

static bool next_row(struct sql *sql)
{
    struct postgres *pg = postgres_of(sql);
    return has_answer(pg) && ++pg->row < PQntuples(*pg->answer);
}

static int64_t changes(struct sql *sql)
{
    struct postgres *pg = postgres_of(sql);
    return has_answer(pg) ? strtoll(PQcmdTuples(*pg->answer), NULL, 10) : 0;
}

static int64_t change_count(const struct sql *sql)
{
    return ((const struct postgres *)sql)->change_count;
}

static bool column_is_null(struct sql *sql, int column)
{
    const struct postgres *pg = postgres_of(sql);
    return PQgetisnull(*pg->answer, pg->row, column);
}

static struct bytes column_bytes(struct sql *sql, int column)
{
    const struct postgres *pg = postgres_of(sql);
    size_t size = (size_t)PQgetlength(*pg->answer, pg->row, column);
    return (struct bytes){size ? PQgetvalue(*pg->answer, pg->row, column) : NULL, size};
}

// Of any width, with its highest byte first.
static int64_t column_int(struct sql *sql, int column)
{
    struct bytes bytes = column_bytes(sql, column);
    uint64_t bits = bytes.size > 0 && (signed char)bytes.data[0] < 0 ? UINT64_MAX : 0;
    for (size_t i = 0; i < bytes.size; i++)
        bits = bits << 8 | (uint8_t)bytes.data[i];
    return (int64_t)bits;
}

static void begin(struct sql *sql, enum sql_transaction kind)
{
    struct postgres *pg = postgres_of(sql);
    pg->kind = kind;
    pg->is_announcing = false;
    if (!postgres_stay_connected(pg))
        return;
    if (kind == SQL_READING)
        sql_run(sql, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", NULL, 0);
    // Each statement then sees all that was committed before it got its lock.
    if (kind >= SQL_WRITING)
        sql_run(sql, "BEGIN ISOLATION LEVEL READ COMMITTED", NULL, 0);
    if (kind == SQL_WRITING)
        sql_run(sql, "SELECT " LOCK_OF_WRITING, NULL, 0);
}

// From here to the commit all goes in one piece, so the lock is not held over a round trip.
static void begin_announcement(struct sql *sql)
{
    struct postgres *pg = postgres_of(sql);
    pg->is_announcing = postgres_await(pg);
    sql_run(sql, "SELECT " LOCK_OF_ANNOUNCING ", pg_notify('" CHANNEL "', '')", NULL, 0);
}

// It counts as done only once PostgreSQL has said so. After any other end it may have happened, or
// may still, so it must not be run again.
static void commit(struct postgres *pg)
{
    sql_query(&pg->sql, "COMMIT", NULL, 0);
    if (postgres_await(pg) && strcmp(PQcmdStatus(pg->own_answer), "COMMIT") != 0)
        sql_fail(&pg->sql, ERROR_STORE_FAILED, "PostgreSQL rolled the transaction back");
    if (pg->sql.failed)
        pg->sql.failure.kind = ERROR_STORE_FAILED;
}

static void roll_back(struct postgres *pg)
{
    struct error cause = pg->sql.failure;
    postgres_await(pg);
    pg->sql.failed = false;
    if (pg->link && cause.kind != ERROR_STORE_FAILED)
        sql_run(&pg->sql, "ROLLBACK", NULL, 0);
    // The database may have become a standby, and the URL may name another.
    if (cause.kind == ERROR_STORE_FAILED || !postgres_await(pg))
        postgres_disconnect(pg);
    pg->sql.failed = true;
    pg->sql.failure = cause;
}

static void end(struct sql *sql)
{
    struct postgres *pg = postgres_of(sql);
    if (!pg->is_announcing)
        postgres_await(pg);
    if (!sql->failed && pg->kind != SQL_GLANCE)
        commit(pg);
    if (sql->failed)
        roll_back(pg);
    forget_answers(pg);
}

const struct sql_driver postgres_driver = {
    .open = postgres_open,
    .close = postgres_close,
    .has_server = postgres_has_server,
    .has_server_before = postgres_has_server_before,
    .begin = begin,
    .begin_announcement = begin_announcement,
    .end = end,
    .query = query,
    .run = run,
    .ahead = ahead,
    .next_row = next_row,
    .changes = changes,
    .change_count = change_count,
    .column_is_null = column_is_null,
    .column_int = column_int,
    .column_bytes = column_bytes,
    .integrity_checks = postgres_integrity_checks,
};
