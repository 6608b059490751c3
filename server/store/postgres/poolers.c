// Refusing a pooler in transaction mode. Our locks, prepared statements and LISTEN belong to a
// session, and such a pooler gives each transaction whichever session is free.
#include "server/store/postgres/connection.h"

enum {
    LOOKS = 8 // since other clients of the pooler may hide it from one
};

static int ask_for_process(struct postgres *pg)
{
    int process = 0;
    pg->awaits_session = true;
    postgres_execute(pg, "SELECT pg_backend_pid()", &process);
    pg->awaits_session = false;
    return process;
}

// A pooler that takes its sessions in turn moves ours. One that takes the latest lends it out.
static bool keeps_session(struct postgres *pg, struct postgres *other, int process)
{
    for (int i = 0; i < LOOKS; i++) {
        if (ask_for_process(pg) != process || ask_for_process(other) == process)
            return false;
    }
    return true;
}

bool postgres_check_session_is_own(struct postgres *pg)
{
    int process = ask_for_process(pg);
    // A pooler makes up the number that it greets us with.
    if (pg->sql.failed || process == PQbackendPID(pg->link))
        return !pg->sql.failed;
    struct postgres *other = postgres_new(pg->url, pg->role);
    if (postgres_open_link(other) && !keeps_session(pg, other, process))
        sql_fail(&pg->sql, ERROR_STORE_FAILED,
                 "it is behind a pooler that shares sessions, such as PgBouncer in transaction "
                 "mode. Connect to PostgreSQL itself, or set pool_mode = session");
    if (other->sql.failed && !pg->sql.failed) {
        pg->sql.failed = true;
        pg->sql.failure = other->sql.failure;
    }
    postgres_close(&other->sql);
    return !pg->sql.failed;
}
