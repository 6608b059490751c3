// Making a connection to PostgreSQL, and making it again once it is lost.
#include <poll.h>
#include <uv.h>

#include "server/runtime/log.h"
#include "server/store/location.h"
#include "server/store/postgres/connection.h"

enum {
    OLDEST_VERSION = 14,
    // Meanwhile all that waits is refused at once, rather than each after a try of its own.
    PAUSE_AFTER_REFUSAL_MS = 100
};

// The keepalives let PostgreSQL free the locks of a machine that has died.
#define SESSION                                                                     \
    "SET jit = off; SET client_min_messages = error; SET idle_session_timeout = 0;" \
    "SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 2;"                 \
    "SET tcp_keepalives_count = 3; SET tcp_user_timeout = 11000;"                   \
    "SELECT set_config('synchronous_commit', 'on', false)"                          \
    " WHERE current_setting('synchronous_commit') = 'off';"
// A plan made while a table is small must still suit it when it has grown.
#define BY_KEY                                                            \
    "SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off;" \
    "SET statement_timeout = '8s'; SET idle_in_transaction_session_timeout = '5s'"
#define UNHURRIED "SET statement_timeout = 0; SET idle_in_transaction_session_timeout = 0"

static const char *const session_settings[] = {
    [SQL_FIRST_WRITER] = SESSION BY_KEY,
    [SQL_BULK_WRITER] = SESSION UNHURRIED,
    [SQL_SECOND_WRITER] = SESSION BY_KEY,
    [SQL_READER] = SESSION BY_KEY,
    [SQL_SEARCHER] = SESSION "SET plan_cache_mode = force_custom_plan;"
                             "SET statement_timeout = '60s';"
                             "SET idle_in_transaction_session_timeout = '60s'",
    [SQL_INSPECTOR] = SESSION UNHURRIED,
};

static int64_t milliseconds(void)
{
    return (int64_t)(uv_hrtime() / 1000000);
}

// Else libpq prints them.
static void ignore_notice(void *context, const char *message)
{
    (void)context, (void)message;
}

bool postgres_open_link(struct postgres *pg)
{
    // The URL may replace those that stand before it.
    const char *const options[][2] = {
        {"fallback_application_name", "turnkeep"},
        {"target_session_attrs", pg->role == SQL_INSPECTOR ? "any" : "read-write"},
        {"connect_timeout", "5"},
        {"keepalives_idle", "5"},
        {"keepalives_interval", "2"},
        {"keepalives_count", "3"},
        {"dbname", pg->url},
        {"client_encoding", "UTF8"},
    };
    const char *keys[COUNT_OF(options) + 1] = {0};
    const char *values[COUNT_OF(options) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        keys[i] = options[i][0];
        values[i] = options[i][1];
    }
    pg->link = memory_require(PQconnectdbParams(keys, values, true));
    if (PQstatus(pg->link) != CONNECTION_OK || PQsetnonblocking(pg->link, true) != 0)
        return postgres_fail_link(pg);
    PQsetNoticeProcessor(pg->link, ignore_notice, NULL);
    return true;
}

static bool begin_session(struct postgres *pg)
{
    if (PQserverVersion(pg->link) < OLDEST_VERSION * 10000)
        sql_fail(&pg->sql, ERROR_STORE_FAILED, "Turnkeep needs PostgreSQL 14 or later");
    else if (strcmp(PQparameterStatus(pg->link, "server_encoding"), "UTF8") != 0)
        sql_fail(&pg->sql, ERROR_STORE_FAILED,
                 "its encoding is not UTF8. Make it with createdb -E UTF8 -T template0");
    return postgres_execute(pg, session_settings[pg->role], NULL) && postgres_declare_presence(pg);
}

bool postgres_connect(struct postgres *pg)
{
    return postgres_open_link(pg) && begin_session(pg);
}

void postgres_disconnect(struct postgres *pg)
{
    PQfinish(pg->link);
    pg->link = NULL;
    pg->awaited.size = 0;
    memset(pg->is_prepared, 0, sizeof pg->is_prepared);
}

// PostgreSQL says nothing unasked but its goodbye, as when it restarts.
static bool has_been_closed(const struct postgres *pg)
{
    return poll(&(struct pollfd){PQsocket(pg->link), POLLIN, 0}, 1, 0) > 0;
}

bool postgres_stay_connected(struct postgres *pg)
{
    if (pg->link && !has_been_closed(pg))
        return true;
    postgres_disconnect(pg);
    if (milliseconds() < pg->connect_at) {
        pg->sql.failed = true;
        pg->sql.failure = pg->refusal;
        return false;
    }
    int64_t began = milliseconds();
    if (postgres_connect(pg) && postgres_end_frozen_writers(pg) &&
        (PQenterPipelineMode(pg->link) || postgres_fail_link(pg)))
        return true;
    // A quick refusal costs nothing to meet again.
    if (milliseconds() - began > PAUSE_AFTER_REFUSAL_MS)
        pg->connect_at = milliseconds() + PAUSE_AFTER_REFUSAL_MS;
    pg->sql.failure.kind = ERROR_STORE_FAILED;
    pg->refusal = pg->sql.failure;
    return false;
}

// libpq would quote a part of the password, as a host, a port or the text at fault.
static bool check_url(const char *url, struct error *error)
{
    const char *start = strstr(url, "://") + strlen("://");
    const char *first_at = strchr(start, '@');
    bool is_ambiguous =
        first_at && (first_at != strrchr(start, '@') || first_at > start + strcspn(start, "/?"));
    PQconninfoOption *options = is_ambiguous ? NULL : PQconninfoParse(url, NULL);
    bool is_sound = options != NULL;
    PQconninfoFree(options);
    return is_sound ||
           error_set(error, ERROR_STORE_FAILED,
                     "The database's URL cannot be read. Write postgres://USER:PASSWORD@HOST:PORT/"
                     "NAME, with only libpq's parameters after a ?. In a password, write @ as "
                     "%%40, / as %%2F, ? as %%3F and %% as %%25.");
}

static void warn_if_unsafe(struct postgres *pg)
{
    int syncs = 1;
    postgres_execute(pg, "SELECT current_setting('fsync')::boolean::integer", &syncs);
    if (!syncs)
        log_line("PostgreSQL has fsync off, so a power cut can lose moves.");
}

bool postgres_refuse(const struct postgres *pg, const char *name, struct error *error)
{
    return error_set(error, ERROR_STORE_FAILED, "Cannot use %s: %s", name, pg->sql.failure.detail);
}

static bool start(struct postgres *pg, const char *name, struct error *error)
{
    // Before the session's settings and locks, which a pooler would leave to its next client.
    if (!postgres_open_link(pg) || !postgres_check_session_is_own(pg) || !begin_session(pg))
        return postgres_refuse(pg, name, error);
    if (pg->role == SQL_FIRST_WRITER || pg->role == SQL_BULK_WRITER) {
        warn_if_unsafe(pg);
        if (!postgres_migrate(pg, name, error))
            return false;
    } else if (pg->role == SQL_INSPECTOR && !postgres_check_schema(pg, name, error)) {
        return false;
    }
    return PQenterPipelineMode(pg->link) ||
           error_set(error, ERROR_STORE_FAILED, "Cannot use %s: it is busy.", name);
}

struct postgres *postgres_new(const char *url, enum sql_role role)
{
    struct postgres *pg = memory_zeroed(sizeof *pg);
    pg->sql.driver = &postgres_driver;
    pg->url = memory_copy_text(url);
    pg->role = role;
    return pg;
}

struct sql *postgres_open(const char *url, enum sql_role role, struct error *error)
{
    struct postgres *pg = postgres_new(url, role);
    struct buffer name = {0};
    bool started = check_url(url, error) && start(pg, store_describe(url, &name), error);
    buffer_free(&name);
    if (started)
        return &pg->sql;
    postgres_close(&pg->sql);
    return NULL;
}

void postgres_close(struct sql *sql)
{
    struct postgres *pg = postgres_of(sql);
    postgres_disconnect(pg);
    PQclear(pg->own_answer);
    buffer_free(&pg->awaited);
    buffer_free(&pg->ahead);
    buffer_free(&pg->ahead_values);
    free(pg->url);
    free(pg);
}
