// A connection to PostgreSQL. Each belongs to one thread, which is never the loop's once serving
// has begun. It is in libpq's pipeline mode, so statements pile up until an answer is needed.
#pragma once

#include <libpq-fe.h>

#include "server/store/sql/sql_driver.h"

extern const struct asset_set postgres_migration_assets;

// Advisory locks, each within its database. Their first half is "TRNK".
#define LOCK_OF_MIGRATIONS "pg_advisory_xact_lock(1414680139, 1)"
#define LOCK_OF_WRITING "pg_advisory_xact_lock(1414680139, 2)"
#define LOCK_OF_ANNOUNCING "pg_advisory_xact_lock(1414680139, 3)"
// Lasts as long as a connection. Servers share it, and a copy has it alone.
#define KEY_OF_PRESENCE "(1414680139, 4)"
#define CHANNEL "turnkeep"

struct postgres {
    struct sql sql;
    char *url;
    enum sql_role role;
    bool is_patient;      // whatever its role, while it migrates
    bool awaits_session;  // a pooler greets us at once, and looks for one at the first statement
    PGconn *link;         // NULL once it is lost; the next transaction makes another
    int64_t connect_at;   // not before this, after a failure to
    struct error refusal; // why that was
    bool is_prepared[STATEMENTS_MAX];
    struct buffer awaited; // what becomes of each answer that is still to come
    size_t unanswered_bytes;
    int64_t change_count;

    enum sql_transaction kind;
    bool is_announcing;
    struct buffer ahead; // the statements of sql_ahead, and their answers
    struct buffer ahead_values;
    bool has_sent_ahead;
    PGresult *own_answer;
    PGresult **answer; // the query's: the one above, or one that was asked for ahead
    int row;
};

static inline struct postgres *postgres_of(struct sql *sql)
{
    return CONTAINER_OF(sql, struct postgres, sql);
}

// Those that give a bool set the connection's failure with false.

// connect.c
struct postgres *postgres_new(const char *url, enum sql_role role);
struct sql *postgres_open(const char *url, enum sql_role role, struct error *error);
void postgres_close(struct sql *sql);
// Gives false, with the connection's failure in `error`.
bool postgres_refuse(const struct postgres *pg, const char *name, struct error *error);
// Only connects, where postgres_connect also sets the session up.
bool postgres_open_link(struct postgres *pg);
bool postgres_connect(struct postgres *pg);
// Makes a new connection, in pipeline mode, if the last has been lost.
bool postgres_stay_connected(struct postgres *pg);
// PostgreSQL then rolls back whatever has not begun to commit.
void postgres_disconnect(struct postgres *pg);

// poolers.c
bool postgres_check_session_is_own(struct postgres *pg);

// presence.c
bool postgres_declare_presence(struct postgres *pg);
bool postgres_has_server(struct sql *sql);
bool postgres_has_server_before(struct sql *sql, int schema);
// A server that was paused in mid-batch holds its locks. Whoever has waited in vain for one
// connects again, and then calls this.
bool postgres_end_frozen_writers(struct postgres *pg);

// wire.c
// Without waiting. The answer, if it succeeds, replaces `*answer`, unless that is NULL.
void postgres_send(struct postgres *pg, const char *statement, const struct sql_value *values,
                   size_t count, PGresult **answer);
// Waits for the answers to all that has been sent.
bool postgres_await(struct postgres *pg);
// Outside pipeline mode. Gives the last statement's first value as a number; `value` may be NULL.
bool postgres_execute(struct postgres *pg, const char *script, int *value);
// With libpq's words for the cause. It ends the connection.
bool postgres_fail_link(struct postgres *pg);

// inspect.c
extern const char *const postgres_integrity_checks[];

// migrate.c
bool postgres_migrate(struct postgres *pg, const char *name, struct error *error);
bool postgres_check_schema(struct postgres *pg, const char *name, struct error *error);
