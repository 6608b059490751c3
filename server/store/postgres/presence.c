// Who is writing to the database. Each writer holds an advisory lock for as long as it is
// connected.
#include <stdio.h>

#include "server/store/postgres/connection.h"

#define SERVERS_WRITERS                                                         \
    "SELECT pid FROM pg_locks JOIN pg_database ON database = pg_database.oid"   \
    " WHERE pg_database.datname = current_database() AND locktype = 'advisory'" \
    " AND mode = 'ShareLock' AND (classid, objid) = " KEY_OF_PRESENCE

// A server's writer also holds the lock of this class whose number is its schema's.
#define CLASS_OF_SCHEMAS "1414680140"

static bool is_server_writer(const struct postgres *pg)
{
    return pg->role == SQL_FIRST_WRITER || pg->role == SQL_SECOND_WRITER;
}

static void declare_schema(struct postgres *pg)
{
    char statement[80];
    snprintf(statement, sizeof statement,
             "SELECT pg_advisory_lock_shared(" CLASS_OF_SCHEMAS ", %d)",
             migrations_latest(&postgres_migration_assets));
    postgres_execute(pg, statement, NULL);
}

bool postgres_declare_presence(struct postgres *pg)
{
    bool is_alone = pg->role == SQL_BULK_WRITER;
    if (!is_alone && !is_server_writer(pg))
        return true;
    if (!is_alone)
        declare_schema(pg);
    int is_held = 0;
    postgres_execute(pg,
                     is_alone ? "SELECT pg_try_advisory_lock" KEY_OF_PRESENCE "::integer"
                              : "SELECT pg_try_advisory_lock_shared" KEY_OF_PRESENCE "::integer",
                     &is_held);
    if (is_held)
        return true;
    sql_fail(&pg->sql, ERROR_STORE_FAILED,
             is_alone ? "a server is using it, or another copy" : "turnkeep copy is filling it");
    // So that the next transaction tries again.
    postgres_disconnect(pg);
    return false;
}

bool postgres_has_server(struct sql *sql)
{
    sql_query(sql, SERVERS_WRITERS, NULL, 0);
    return sql_next_row(sql);
}

bool postgres_has_server_before(struct sql *sql, int schema)
{
    SQL_QUERY(sql,
              SERVERS_WRITERS " EXCEPT SELECT pid FROM pg_locks WHERE locktype = 'advisory'"
                              " AND classid = " CLASS_OF_SCHEMAS " AND objid::bigint >= $1",
              sql_int(schema));
    return sql_next_row(sql);
}

// Before version 17, none of PostgreSQL's time limits runs while it waits for the rest of a
// pipeline.
bool postgres_end_frozen_writers(struct postgres *pg)
{
    return !is_server_writer(pg) ||
           postgres_execute(pg,
                            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                            " WHERE usename = current_user AND state = 'active'"
                            " AND wait_event = 'ClientRead' AND query_start < now() - interval '5s'"
                            " AND pid IN (" SERVERS_WRITERS ")",
                            NULL);
}
