// Statements and transactions in SQLite.
#include "server/store/sqlite/connection.h"

static void fail(struct sql *sql)
{
    int code = sqlite3_errcode(sql->db) & 0xFF;
    bool is_one_row = code == SQLITE_CONSTRAINT || code == SQLITE_CORRUPT || code == SQLITE_ERROR ||
                      code == SQLITE_MISMATCH || code == SQLITE_TOOBIG;
    if (!sql->failed)
        error_format(&sql->failure, is_one_row ? ERROR_DAMAGED : ERROR_STORE_FAILED, "%s.",
                     sqlite3_errmsg(sql->db));
    sql->failed = true;
}

static sqlite3_stmt *prepare(struct sql *sql, const char *text)
{
    size_t index = ((uintptr_t)text >> 3) % PREPARED_MAX;
    while (sql->prepared[index].text && sql->prepared[index].text != text)
        index = (index + 1) % PREPARED_MAX;
    if (sql->prepared[index].text)
        return sql->prepared[index].statement;

    // SQLite numbers $2 by where it first stands, and ?2 by its digit.
    char *numbered = memory_copy_text(text);
    for (char *mark = numbered; (mark = strchr(mark, '$'));)
        *mark = '?';
    if (sqlite3_prepare_v3(sql->db, numbered, -1, SQLITE_PREPARE_PERSISTENT,
                           &sql->prepared[index].statement, NULL) == SQLITE_OK)
        sql->prepared[index].text = text;
    else
        fail(sql);
    free(numbered);
    return sql->prepared[index].statement;
}

static int bind_value(sqlite3_stmt *statement, int index, const struct sql_value *value)
{
    switch (value->type) {
    case SQL_INT:
        return sqlite3_bind_int64(statement, index, value->integer);
    case SQL_TEXT:
        return sqlite3_bind_text(statement, index, value->bytes.data, (int)value->bytes.size,
                                 SQLITE_STATIC);
    case SQL_BLOB:
        return sqlite3_bind_blob(statement, index, value->bytes.data, (int)value->bytes.size,
                                 SQLITE_STATIC);
    case SQL_NULL:
        break;
    }
    return sqlite3_bind_null(statement, index);
}

static void end_statement(struct sql *sql)
{
    sqlite3_reset(sql->current);
    sql->current = NULL;
}

void sql_query(struct sql *sql, const char *statement, const struct sql_value *values, size_t count)
{
    end_statement(sql);
    sql->current = sql->failed ? NULL : prepare(sql, statement);
    for (size_t i = 0; sql->current && i < count; i++) {
        if (bind_value(sql->current, (int)i + 1, &values[i]) != SQLITE_OK) {
            fail(sql);
            end_statement(sql);
        }
    }
}

bool sql_next_row(struct sql *sql)
{
    if (!sql->current)
        return false;
    sql->column = 0;
    int status = sqlite3_step(sql->current);
    if (status == SQLITE_ROW)
        return true;
    if (status != SQLITE_DONE)
        fail(sql);
    end_statement(sql);
    return false;
}

int64_t sql_run(struct sql *sql, const char *statement, const struct sql_value *values,
                size_t count)
{
    sql_query(sql, statement, values, count);
    sql_next_row(sql);
    end_statement(sql);
    return sql->failed ? 0 : sqlite3_changes(sql->db);
}

int64_t row_int(struct sql *sql)
{
    return sqlite3_column_int64(sql->current, sql->column++);
}

int64_t row_time(struct sql *sql)
{
    bool is_null = sqlite3_column_type(sql->current, sql->column) == SQLITE_NULL;
    int64_t time = row_int(sql);
    return is_null ? INT64_MAX : time;
}

struct bytes row_bytes(struct sql *sql)
{
    const char *data = sqlite3_column_blob(sql->current, sql->column);
    return (struct bytes){data, (size_t)sqlite3_column_bytes(sql->current, sql->column++)};
}

void sql_begin(struct sql *sql, bool writing)
{
    sql_run(sql, writing ? "BEGIN IMMEDIATE" : "BEGIN", NULL, 0);
}

bool sql_end(struct sql *sql, struct error *error)
{
    sql_run(sql, "COMMIT", NULL, 0);
    if (!sql->failed)
        return true;
    *error = sql->failure;
    sql->failed = false;
    if (!sqlite3_get_autocommit(sql->db))
        sqlite3_exec(sql->db, "ROLLBACK", NULL, NULL, NULL);
    return false;
}

bool sql_has_failed(const struct sql *sql)
{
    return sql->failed;
}

int64_t sql_change_count(const struct sql *sql)
{
    return sqlite3_total_changes(sql->db);
}
