// Hands each call to the connection's driver, and keeps what is the same for all of them.
#include <stdio.h>

#include "server/store/location.h"
#include "server/store/sql/sql_driver.h"

struct sql *sql_open(const char *location, enum sql_role role, struct error *error)
{
    if (store_is_postgres(location))
        return postgres_driver.open(location, role, error);
    if (store_is_file(location))
        return sqlite_driver.open(location, role, error);
    error_format(error, ERROR_STORE_FAILED,
                 "A database is a file's path, or a URL that starts with postgres://.");
    return NULL;
}

void sql_close(struct sql *sql)
{
    sql->driver->close(sql);
}

bool sql_has_server(struct sql *sql)
{
    return !sql->failed && sql->driver->has_server(sql);
}

bool sql_has_server_before(struct sql *sql, enum shared_schema schema)
{
    return !sql->failed && sql->driver->has_server_before &&
           sql->driver->has_server_before(sql, (int)schema);
}

size_t sql_number_statement(struct sql *sql, const char *statement)
{
    size_t number = ((uintptr_t)statement >> 3) % STATEMENTS_MAX;
    while (sql->statements[number] && sql->statements[number] != statement)
        number = (number + 1) % STATEMENTS_MAX;
    sql->statements[number] = statement;
    return number;
}

void sql_fail(struct sql *sql, enum error_kind kind, const char *cause)
{
    if (!sql->failed)
        error_format(&sql->failure, kind, "%s.", cause);
    sql->failed = true;
}

bool sql_has_failed(const struct sql *sql)
{
    return sql->failed;
}

void sql_begin(struct sql *sql, enum sql_transaction kind)
{
    sql->driver->begin(sql, kind);
}

void sql_begin_announcement(struct sql *sql)
{
    if (!sql->failed && sql->driver->begin_announcement)
        sql->driver->begin_announcement(sql);
}

bool sql_end(struct sql *sql, struct error *error)
{
    sql->driver->end(sql);
    if (!sql->failed)
        return true;
    *error = sql->failure;
    sql->failed = false;
    return false;
}

void sql_query(struct sql *sql, const char *statement, const struct sql_value *values, size_t count)
{
    if (!sql->failed)
        sql->driver->query(sql, statement, values, count);
}

void sql_run(struct sql *sql, const char *statement, const struct sql_value *values, size_t count)
{
    if (!sql->failed)
        sql->driver->run(sql, statement, values, count);
}

void sql_ahead(struct sql *sql, const char *statement, const struct sql_value *values, size_t count)
{
    if (!sql->failed && sql->driver->ahead)
        sql->driver->ahead(sql, statement, values, count);
}

bool sql_next_row(struct sql *sql)
{
    sql->column = 0;
    return !sql->failed && sql->driver->next_row(sql);
}

int64_t sql_changes(struct sql *sql)
{
    int64_t count = sql->failed ? 0 : sql->driver->changes(sql);
    return sql->failed ? 0 : count;
}

int64_t sql_change_count(const struct sql *sql)
{
    return sql->driver->change_count(sql);
}

int64_t row_int(struct sql *sql)
{
    return sql->driver->column_int(sql, sql->column++);
}

int64_t row_time(struct sql *sql)
{
    bool is_null = sql->driver->column_is_null(sql, sql->column);
    int64_t time = row_int(sql);
    return is_null ? INT64_MAX : time;
}

struct bytes row_bytes(struct sql *sql)
{
    return sql->driver->column_bytes(sql, sql->column++);
}

bool row_value(struct sql *sql, enum sql_type type, struct sql_value *value)
{
    const struct sql_driver *driver = sql->driver;
    *value = (struct sql_value){.type = type, .is_null = driver->column_is_null(sql, sql->column)};
    bool has_type = value->is_null || !driver->column_has_type ||
                    driver->column_has_type(sql, sql->column, type);
    if (type == SQL_INT)
        value->integer = row_int(sql);
    else
        value->bytes = row_bytes(sql);
    return has_type;
}

void sql_check_integrity(struct sql *sql, void (*report)(void *context, const char *fault),
                         void *context)
{
    for (const char *const *check = sql->driver->integrity_checks; *check; check++) {
        sql_query(sql, *check, NULL, 0);
        while (sql_next_row(sql)) {
            struct bytes text = row_bytes(sql);
            char fault[ERROR_DETAIL_SIZE];
            snprintf(fault, sizeof fault, "%.*s", (int)text.size, text.data);
            for (char *end = fault; (end = strchr(end, '\n'));)
                *end = ' ';
            report(context, fault);
        }
    }
}

int migration_number(const struct asset *migration)
{
    return (int)strtol(migration->path, NULL, 10);
}

int migrations_latest(const struct asset_set *migrations)
{
    return migration_number(&migrations->assets[migrations->count - 1]);
}

bool migrations_check_known(const struct asset_set *migrations, int schema, const char *name,
                            struct error *error)
{
    return schema <= migrations_latest(migrations) ||
           error_set(error, ERROR_STORE_FAILED,
                     "%s is from a newer Turnkeep (schema %d; this one knows up to %d), and was "
                     "left as it is. Upgrade Turnkeep.",
                     name, schema, migrations_latest(migrations));
}
