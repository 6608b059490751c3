// How an operation is written:
//
//     STORE_WRITE(store_add_note, struct note)
//     {
//         SQL_RUN(job->sql, "INSERT ...", sql_text(request->text));
//         return true;
//     }
//
// The body runs in a transaction, on one of the store's threads. To refuse, it sets job->error and
// returns false before it has written anything. A write may be run again if another in its batch
// fails, so it sets its outputs afresh.
#pragma once

#include "server/runtime/pool.h"
#include "server/runtime/text.h"
#include "server/store/sql/sql.h"
#include "server/store/store.h"

enum lane {
    LANE_WRITE,      // one at a time, among all servers
    LANE_WRITE_ROWS, // moves and leases, which servers write side by side: see SQL_WRITING_ROWS
    LANE_READ,       // by key
    LANE_SEARCH,     // lists, which may be slow
    LANE_NEWS,
    LANE_COUNT
};

// How a batch went. Its first job carries this to the loop.
struct batch_report {
    int size;
    int64_t microseconds;
    bool failed;
    bool store_failed; // and not for one damaged row
    bool wrote;
};

struct job {
    struct task task;
    struct store *store;
    enum lane lane;
    void (*ahead)(struct job *job);
    bool (*work)(struct job *job);
    void *request;
    struct then then;
    struct sql *sql;
    int64_t outbox_due_at; // of the first notice that it queued
    struct buffer news;    // see news_items.h
    struct batch_report batch;
    bool succeeded;
    struct error error;
};

// `ahead` may be NULL. It is for calls of sql_ahead, and runs before the work of any job in the
// batch.
void job_submit(struct store *store, enum lane lane, void (*ahead)(struct job *job),
                bool (*work)(struct job *job), void *request, struct then then);

// NOLINTBEGIN(bugprone-macro-parentheses): `type` is a type.
#define STORE_OPERATION(lane, ahead, name, type)                    \
    static bool name##_body(struct job *job, type *request);        \
    static bool name##_work(struct job *job)                        \
    {                                                               \
        return name##_body(job, job->request);                      \
    }                                                               \
    void name(struct store *store, type *request, struct then then) \
    {                                                               \
        job_submit(store, lane, ahead, name##_work, request, then); \
    }                                                               \
    static bool name##_body(struct job *job, type *request)
// NOLINTEND(bugprone-macro-parentheses)

#define STORE_WRITE(name, type) STORE_OPERATION(LANE_WRITE, NULL, name, type)
#define STORE_READ(name, type) STORE_OPERATION(LANE_READ, NULL, name, type)
#define STORE_SEARCH(name, type) STORE_OPERATION(LANE_SEARCH, NULL, name, type)

// The next column, made valid UTF-8 even in a damaged row. NULL is copied as "".
void row_copy_text(struct sql *sql, char *target, size_t size);
#define ROW_COPY_TEXT(sql, array) row_copy_text(sql, array, sizeof(array))
// The next column's index in `words`, or `fallback`.
int row_word(struct sql *sql, const char *const *words, int fallback);

// The next column, kept in the caller's arena. NULL stays NULL.
const char *row_keep_text(struct job *job);
struct bytes row_keep_bytes(struct job *job);

// The first column of a query's first row, or 0.
int64_t sql_first_int(struct sql *sql);

void receipt_insert(struct sql *sql, struct receipt *receipt);
bool log_in_check(struct job *job);
void audit_insert(struct sql *sql, const struct audit_note *note);
// Says in the job's audit note, if it has one, whom the act was done to.
void job_audit_user(struct job *job, const char *user_id);
