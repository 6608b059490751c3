// What the operations need from a database. Each database's folder provides it, so that an
// operation is written once, in portable SQL with $1, $2 for its values.
//
// A failure sticks, and makes later calls do nothing, so an operation need not check each one.
#pragma once

#include <stdint.h>

#include "common/base/buffer.h"
#include "common/base/error.h"
#include "common/base/memory.h"

struct sql;

struct sql_value {
    enum {
        SQL_NULL,
        SQL_INT,
        SQL_TEXT,
        SQL_BLOB
    } type;
    int64_t integer;
    struct bytes bytes;
};

static inline struct sql_value sql_int(int64_t value)
{
    return (struct sql_value){.type = SQL_INT, .integer = value};
}

// Empty bytes and empty or absent text are NULL.
static inline struct sql_value sql_blob(struct bytes bytes)
{
    return (struct sql_value){.type = bytes.size ? SQL_BLOB : SQL_NULL, .bytes = bytes};
}

static inline struct sql_value sql_text_bytes(struct bytes bytes)
{
    return (struct sql_value){.type = bytes.size ? SQL_TEXT : SQL_NULL, .bytes = bytes};
}

static inline struct sql_value sql_text(const char *text)
{
    return sql_text_bytes((struct bytes){text, text ? strlen(text) : 0});
}

// NEVER is NULL.
static inline struct sql_value sql_time(int64_t time)
{
    return time == INT64_MAX ? (struct sql_value){.type = SQL_NULL} : sql_int(time);
}

// `statement` is a literal: its address finds the prepared form. Starting one ends the one before.
void sql_query(struct sql *sql, const char *statement, const struct sql_value *values,
               size_t count);
// Gives the number of rows changed.
int64_t sql_run(struct sql *sql, const char *statement, const struct sql_value *values,
                size_t count);

#define SQL_VALUES(...) \
    (const struct sql_value[]){__VA_ARGS__}, COUNT_OF(((const struct sql_value[]){__VA_ARGS__}))
#define SQL_QUERY(sql, statement, ...) sql_query(sql, statement, SQL_VALUES(__VA_ARGS__))
#define SQL_RUN(sql, statement, ...) sql_run(sql, statement, SQL_VALUES(__VA_ARGS__))

bool sql_next_row(struct sql *sql);

// Each takes the row's next column, so call them in separate statements. Bytes last until the next
// row.
int64_t row_int(struct sql *sql);
int64_t row_time(struct sql *sql);
struct bytes row_bytes(struct sql *sql);

void sql_begin(struct sql *sql, bool writing);
// Commits, or rolls back after a failure. Either way the connection is ready again.
bool sql_end(struct sql *sql, struct error *error);
bool sql_has_failed(const struct sql *sql);
// It moves whenever a statement changes a row.
int64_t sql_change_count(const struct sql *sql);

// The writer comes first and is closed last. It migrates the database, and holds its lock.
struct sql *sql_open_writer(const char *location, struct error *error);
// For when that gave ERROR_CONFLICT. It refuses a database of any other schema than this build's.
struct sql *sql_open_second_writer(const char *location, struct error *error);
struct sql *sql_open_reader(const char *location, struct error *error);
// As store_open_to_read says.
struct sql *sql_open_inspector(const char *location, struct error *error);
void sql_close(struct sql *sql);

// The database's own checks of its files and constraints.
void sql_check_integrity(struct sql *sql, void (*report)(void *context, const char *fault),
                         void *context);
