// What a database's folder provides behind sql.h, and what those folders share.
#pragma once

#include "common/base/assets.h"
#include "server/store/sql/sql.h"

enum {
    STATEMENTS_MAX = 512 // well above the number in the program
};

// The first member of a driver's connection.
struct sql {
    const struct sql_driver *driver;
    const char *statements[STATEMENTS_MAX];
    int column;
    bool failed;
    struct error failure;
};

// Each is as in sql.h. After a failure, only `end` and `close` are called.
struct sql_driver {
    struct sql *(*open)(const char *location, enum sql_role role, struct error *error);
    void (*close)(struct sql *sql);
    bool (*has_server)(struct sql *sql);
    bool (*has_server_before)(struct sql *sql, int schema); // may be NULL
    void (*begin)(struct sql *sql, enum sql_transaction kind);
    void (*begin_announcement)(struct sql *sql); // may be NULL
    void (*end)(struct sql *sql);
    sql_sender *query;
    sql_sender *run;
    sql_sender *ahead; // may be NULL
    bool (*next_row)(struct sql *sql);
    int64_t (*changes)(struct sql *sql);
    int64_t (*change_count)(const struct sql *sql);
    bool (*column_is_null)(struct sql *sql, int column);
    bool (*column_has_type)(struct sql *sql, int column, enum sql_type type); // NULL if all do
    int64_t (*column_int)(struct sql *sql, int column);
    struct bytes (*column_bytes)(struct sql *sql, int column);
    const char *const *integrity_checks; // queries with a fault in each row; NULL ends them
};

extern const struct sql_driver sqlite_driver;
extern const struct sql_driver postgres_driver;

// Below STATEMENTS_MAX, and the same whenever this connection meets the statement.
size_t sql_number_statement(struct sql *sql, const char *statement);
// The first failure is the one that is kept.
void sql_fail(struct sql *sql, enum error_kind kind, const char *cause);

// Of NNN_name.sql. A database's schema is the number of the last that it has had, or 0.
int migration_number(const struct asset *migration);
int migrations_latest(const struct asset_set *migrations);
bool migrations_check_known(const struct asset_set *migrations, int schema, const char *name,
                            struct error *error);
