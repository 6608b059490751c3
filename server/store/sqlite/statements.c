// Statements and transactions in SQLite.
#include "server/store/sqlite/connection.h"

static void fail(struct sqlite_connection *connection)
{
    int code = sqlite3_errcode(connection->db) & 0xFF;
    bool is_one_row = code == SQLITE_CONSTRAINT || code == SQLITE_CORRUPT || code == SQLITE_ERROR ||
                      code == SQLITE_MISMATCH || code == SQLITE_TOOBIG;
    sql_fail(&connection->sql, is_one_row ? ERROR_DAMAGED : ERROR_STORE_FAILED,
             sqlite3_errmsg(connection->db));
}

static void blank_out(char *text, const char *words)
{
    char *found = strstr(text, words);
    if (found)
        memset(found, ' ', strlen(words));
}

static sqlite3_stmt *prepare(struct sqlite_connection *connection, const char *statement)
{
    sqlite3_stmt **prepared =
        &connection->prepared[sql_number_statement(&connection->sql, statement)];
    if (*prepared)
        return *prepared;

    char *text = memory_copy_text(statement);
    blank_out(text, SQL_LOCKING_IF_FREE);
    blank_out(text, SQL_LOCKING);
    // SQLite numbers $2 by where it first stands, and ?2 by its digit.
    for (char *mark = text; (mark = strchr(mark, '$'));)
        *mark = '?';
    if (sqlite3_prepare_v3(connection->db, text, -1, SQLITE_PREPARE_PERSISTENT, prepared, NULL) !=
        SQLITE_OK)
        fail(connection);
    free(text);
    return *prepared;
}

static int bind_value(sqlite3_stmt *statement, int index, const struct sql_value *value)
{
    if (value->is_null)
        return sqlite3_bind_null(statement, index);
    if (value->type == SQL_INT)
        return sqlite3_bind_int64(statement, index, value->integer);
    // Without an address, empty would be taken for NULL.
    const char *data = value->bytes.data ? value->bytes.data : "";
    if (value->type == SQL_TEXT)
        return sqlite3_bind_text(statement, index, data, (int)value->bytes.size, SQLITE_STATIC);
    return sqlite3_bind_blob(statement, index, data, (int)value->bytes.size, SQLITE_STATIC);
}

static void end_statement(struct sqlite_connection *connection)
{
    sqlite3_reset(connection->current);
    // The total includes triggers' rows, and sqlite3_changes is stale after what changes none.
    if (connection->current && sqlite3_total_changes(connection->db) != connection->total_before)
        connection->change_count += sqlite3_changes(connection->db);
    connection->current = NULL;
}

static void query(struct sql *sql, const char *statement, const struct sql_value *values,
                  size_t count)
{
    struct sqlite_connection *connection = sqlite_connection_of(sql);
    end_statement(connection);
    connection->total_before = sqlite3_total_changes(connection->db);
    connection->current = prepare(connection, statement);
    for (size_t i = 0; connection->current && i < count; i++) {
        if (bind_value(connection->current, (int)i + 1, &values[i]) != SQLITE_OK) {
            fail(connection);
            end_statement(connection);
        }
    }
}

static bool next_row(struct sql *sql)
{
    struct sqlite_connection *connection = sqlite_connection_of(sql);
    if (!connection->current)
        return false;
    int status = sqlite3_step(connection->current);
    if (status == SQLITE_ROW)
        return true;
    if (status != SQLITE_DONE)
        fail(connection);
    end_statement(connection);
    return false;
}

static int64_t changes(struct sql *sql)
{
    next_row(sql);
    end_statement(sqlite_connection_of(sql));
    return sqlite3_changes(sqlite_connection_of(sql)->db);
}

static void run(struct sql *sql, const char *statement, const struct sql_value *values,
                size_t count)
{
    query(sql, statement, values, count);
    changes(sql);
}

static int64_t change_count(const struct sql *sql)
{
    return ((const struct sqlite_connection *)sql)->change_count;
}

static bool column_is_null(struct sql *sql, int column)
{
    return sqlite3_column_type(sqlite_connection_of(sql)->current, column) == SQLITE_NULL;
}

static bool column_has_type(struct sql *sql, int column, enum sql_type type)
{
    static const int codes[] = {
        [SQL_INT] = SQLITE_INTEGER, [SQL_TEXT] = SQLITE3_TEXT, [SQL_BLOB] = SQLITE_BLOB};
    return sqlite3_column_type(sqlite_connection_of(sql)->current, column) == codes[type];
}

static int64_t column_int(struct sql *sql, int column)
{
    return sqlite3_column_int64(sqlite_connection_of(sql)->current, column);
}

static struct bytes column_bytes(struct sql *sql, int column)
{
    sqlite3_stmt *current = sqlite_connection_of(sql)->current;
    const char *data = sqlite3_column_blob(current, column);
    return (struct bytes){data, (size_t)sqlite3_column_bytes(current, column)};
}

static void begin(struct sql *sql, enum sql_transaction kind)
{
    sql_run(sql, kind >= SQL_WRITING ? "BEGIN IMMEDIATE" : "BEGIN", NULL, 0);
}

static void end(struct sql *sql)
{
    struct sqlite_connection *connection = sqlite_connection_of(sql);
    end_statement(connection);
    sql_run(sql, "COMMIT", NULL, 0);
    if (sql->failed && !sqlite3_get_autocommit(connection->db))
        sqlite3_exec(connection->db, "ROLLBACK", NULL, NULL, NULL);
}

const struct sql_driver sqlite_driver = {
    .open = sqlite_open,
    .close = sqlite_close,
    .has_server = sqlite_has_server,
    .begin = begin,
    .end = end,
    .query = query,
    .run = run,
    .next_row = next_row,
    .changes = changes,
    .change_count = change_count,
    .column_is_null = column_is_null,
    .column_has_type = column_has_type,
    .column_int = column_int,
    .column_bytes = column_bytes,
    .integrity_checks = sqlite_integrity_checks,
};
