// Sending statements to PostgreSQL and taking its answers, within a time limit.
#include <errno.h>
#include <poll.h>
#include <stdio.h>

#include "common/base/utf8.h"
#include "server/runtime/text.h"
#include "server/store/postgres/connection.h"

enum {
    // Each is a little over the limit that PostgreSQL is given, so that it can say why.
    SILENCE_MAX_MS = 10000,
    SEARCH_SILENCE_MAX_MS = 65000,
    SESSION_WAIT_MAX_MS = 5000,
    // So that a long run of statements does not pile up in memory.
    UNANSWERED_MAX = 4096,
    UNANSWERED_BYTES_MAX = 4 * 1024 * 1024,
    BINARY = 1
};

#define NO_FREE_SESSION                                                                          \
    "no session came free in 5 seconds. Each server needs 8 connections at once, so a pooler's " \
    "pool, such as PgBouncer's default_pool_size, must have 8 for each, and 8 more for a command"

struct awaited {
    bool *is_prepared; // for the preparing of a statement
    PGresult **answer;
};

// libpq's messages have several lines.
static void fail(struct postgres *pg, enum error_kind kind, const char *message)
{
    char cause[ERROR_DETAIL_SIZE];
    snprintf(cause, sizeof cause, "%.*s", (int)strcspn(message, "\n"), message);
    sql_fail(&pg->sql, kind, cause);
}

bool postgres_fail_link(struct postgres *pg)
{
    fail(pg, ERROR_STORE_FAILED, PQerrorMessage(pg->link));
    postgres_disconnect(pg);
    return false;
}

// By the class of its SQLSTATE. The details are left out, since they can quote a row.
static void fail_with_answer(struct postgres *pg, const PGresult *answer)
{
    const char *state = PQresultErrorField(answer, PG_DIAG_SQLSTATE);
    const char *message = PQresultErrorField(answer, PG_DIAG_MESSAGE_PRIMARY);
    char class[3];
    TEXT_COPY(class, state);
    enum error_kind kind = ERROR_STORE_FAILED;
    if (text_equal(class, "40"))
        kind = ERROR_CONFLICT;
    else if (state && text_lists("21 22 23 54 P0 XX", class))
        kind = ERROR_DAMAGED;
    fail(pg, kind, message ? message : PQresultErrorMessage(answer));
}

static int silence_max(const struct postgres *pg)
{
    if (pg->awaits_session)
        return SESSION_WAIT_MAX_MS;
    if (pg->is_patient || pg->role == SQL_BULK_WRITER || pg->role == SQL_INSPECTOR)
        return -1;
    return pg->role == SQL_SEARCHER ? SEARCH_SILENCE_MAX_MS : SILENCE_MAX_MS;
}

// Until PQgetResult would not block. It reads while it writes, or both ends could wait for ever.
static bool wait_for_answer(struct postgres *pg)
{
    while (PQisBusy(pg->link)) {
        int unsent = PQflush(pg->link);
        if (unsent < 0)
            return postgres_fail_link(pg);
        // Flushing may have read, too.
        if (!PQisBusy(pg->link))
            break;
        struct pollfd socket = {PQsocket(pg->link), unsent ? POLLIN | POLLOUT : POLLIN, 0};
        int ready = poll(&socket, 1, silence_max(pg));
        if (ready == 0)
            fail(pg, ERROR_STORE_FAILED,
                 pg->awaits_session ? NO_FREE_SESSION : "PostgreSQL has stopped answering");
        if (ready == 0 || (ready < 0 && errno != EINTR) || !PQconsumeInput(pg->link))
            return postgres_fail_link(pg);
    }
    return PQstatus(pg->link) == CONNECTION_OK || postgres_fail_link(pg);
}

static bool is_success(const PGresult *answer)
{
    return PQresultStatus(answer) == PGRES_COMMAND_OK || PQresultStatus(answer) == PGRES_TUPLES_OK;
}

static void take_answer(struct postgres *pg, const struct awaited *awaited, PGresult *answer)
{
    if (PQresultStatus(answer) == PGRES_COMMAND_OK)
        pg->change_count += strtoll(PQcmdTuples(answer), NULL, 10);
    if (!is_success(answer)) {
        // Those after the first failure are only skipped.
        fail_with_answer(pg, answer);
        if (awaited->is_prepared)
            *awaited->is_prepared = false;
    } else if (awaited->answer) {
        PQclear(*awaited->answer);
        *awaited->answer = answer;
        return;
    }
    PQclear(answer);
}

bool postgres_await(struct postgres *pg)
{
    const struct awaited *awaited = (const struct awaited *)(void *)pg->awaited.data;
    size_t count = pg->awaited.size / sizeof *awaited;
    pg->awaited.size = 0;
    pg->unanswered_bytes = 0;
    if (count == 0)
        return !pg->sql.failed;
    if (!PQpipelineSync(pg->link))
        return postgres_fail_link(pg);
    // A NULL ends each statement's answers, and the sync's own answer comes last.
    for (size_t i = 0; i < count && wait_for_answer(pg);) {
        PGresult *answer = PQgetResult(pg->link);
        if (answer)
            take_answer(pg, &awaited[i], answer);
        else
            i++;
    }
    if (!pg->link || !wait_for_answer(pg))
        return false;
    PGresult *sync = PQgetResult(pg->link);
    bool is_in_step = PQresultStatus(sync) == PGRES_PIPELINE_SYNC;
    if (!is_in_step)
        fail_with_answer(pg, sync);
    PQclear(sync);
    return is_in_step ? !pg->sql.failed : postgres_fail_link(pg);
}

static void expect_answer(struct postgres *pg, int was_sent, struct awaited awaited)
{
    if (was_sent)
        buffer_append(&pg->awaited, &awaited, sizeof awaited);
    else
        postgres_fail_link(pg);
}

struct parameters {
    Oid types[SQL_VALUES_MAX];
    const char *data[SQL_VALUES_MAX];
    int sizes[SQL_VALUES_MAX];
    int formats[SQL_VALUES_MAX];
    char integers[SQL_VALUES_MAX][sizeof(int64_t)];
    char *mended[SQL_VALUES_MAX];
};

// PostgreSQL refuses text that is not UTF-8, where SQLite finds no match for it. Only what a
// request looks for can be such. NULL if it is sound.
static char *mend_text(struct bytes text)
{
    if (utf8_sound_size(text.data, text.size) == text.size)
        return NULL;
    char *copy = memory_copy(text.data, text.size);
    utf8_mend_bytes(copy, text.size);
    return copy;
}

static void set_parameter(struct parameters *parameters, size_t i, const struct sql_value *value)
{
    static const Oid types[] = {[SQL_INT] = 20, [SQL_TEXT] = 25, [SQL_BLOB] = 17};
    struct bytes bytes = value->bytes;
    parameters->mended[i] = value->type == SQL_TEXT ? mend_text(bytes) : NULL;
    if (parameters->mended[i])
        bytes.data = parameters->mended[i];
    if (value->type == SQL_INT) {
        for (int byte = 0; byte < 8; byte++)
            parameters->integers[i][byte] = (char)((uint64_t)value->integer >> (56 - 8 * byte));
        bytes = (struct bytes){parameters->integers[i], sizeof(int64_t)};
    }
    parameters->types[i] = types[value->type];
    parameters->data[i] = value->is_null ? NULL : bytes.data ? bytes.data : "";
    parameters->sizes[i] = (int)bytes.size;
    parameters->formats[i] = BINARY;
}

void postgres_send(struct postgres *pg, const char *statement, const struct sql_value *values,
                   size_t count, PGresult **answer)
{
    if (pg->awaited.size >= UNANSWERED_MAX * sizeof(struct awaited) ||
        pg->unanswered_bytes >= UNANSWERED_BYTES_MAX)
        postgres_await(pg);
    if (count > SQL_VALUES_MAX)
        sql_fail(&pg->sql, ERROR_DAMAGED, "A statement has too many values");
    if (pg->sql.failed)
        return;
    struct parameters parameters;
    for (size_t i = 0; i < count; i++) {
        set_parameter(&parameters, i, &values[i]);
        pg->unanswered_bytes += values[i].bytes.size;
    }
    size_t number = sql_number_statement(&pg->sql, statement);
    char name[] = {(char)('a' + number / 26), (char)('a' + number % 26), '\0'};
    if (!pg->is_prepared[number]) {
        pg->is_prepared[number] = true;
        expect_answer(pg, PQsendPrepare(pg->link, name, statement, (int)count, parameters.types),
                      (struct awaited){.is_prepared = &pg->is_prepared[number]});
    }
    if (pg->link)
        expect_answer(pg,
                      PQsendQueryPrepared(pg->link, name, (int)count, parameters.data,
                                          parameters.sizes, parameters.formats, BINARY),
                      (struct awaited){.answer = answer});
    for (size_t i = 0; i < count; i++)
        free(parameters.mended[i]);
}

bool postgres_execute(struct postgres *pg, const char *script, int *value)
{
    if (pg->sql.failed)
        return false;
    if (!PQsendQuery(pg->link, script))
        return postgres_fail_link(pg);
    for (PGresult *answer = NULL; wait_for_answer(pg) && (answer = PQgetResult(pg->link));) {
        if (!is_success(answer))
            fail_with_answer(pg, answer);
        else if (value && PQntuples(answer) > 0)
            *value = (int)strtol(PQgetvalue(answer, 0, 0), NULL, 10);
        PQclear(answer);
    }
    return !pg->sql.failed;
}
