// Runs operations off the loop. A writer commits all that is waiting in one transaction.
#include "server/runtime/log.h"
#include "server/store/internal.h"
#include "server/store/news/news_items.h"

enum {
    TRIES_MAX = 4, // of a transaction that loses a deadlock
    NANOSECONDS_BETWEEN_COMPLAINTS = 1000000000
};

static struct job *job_of(struct task *task)
{
    return CONTAINER_OF(task, struct job, task);
}

static bool is_write(const struct job *job)
{
    return job->lane == LANE_WRITE || job->lane == LANE_WRITE_ROWS;
}

static void run_job(struct job *job, struct sql *sql)
{
    job->news.size = 0;
    job->succeeded = (!job->then.log_in || log_in_check(job)) && job->work(job);
    if (job->succeeded && job->then.receipt && is_write(job))
        receipt_insert(sql, job->then.receipt);
    if (job->succeeded && job->then.audit)
        audit_insert(sql, job->then.audit);
}

static void store_news(struct sql *sql, struct task *first, const struct task *end)
{
    struct buffer items = {0};
    for (struct task *task = first; task != end; task = task->next)
        buffer_append(&items, job_of(task)->news.data, job_of(task)->news.size);
    if (items.size > 0)
        news_insert(sql, buffer_bytes(&items));
    buffer_free(&items);
}

static bool try_transaction(const struct runner *runner, struct sql *sql, struct task *first,
                            const struct task *end, struct error *cause)
{
    sql_begin(sql, runner->transaction);
    for (struct task *task = first; task != end; task = task->next) {
        struct job *job = job_of(task);
        job->sql = sql;
        if (job->ahead && runner->store->is_shared)
            job->ahead(job);
    }
    for (struct task *task = first; task != end && !sql_has_failed(sql); task = task->next)
        run_job(job_of(task), sql);
    if (runner->store->stores_news)
        store_news(sql, first, end);
    return sql_end(sql, cause);
}

static bool run_transaction(const struct runner *runner, struct sql *sql, struct task *first,
                            const struct task *end, struct error *cause)
{
    for (int tries = 1; !try_transaction(runner, sql, first, end, cause); tries++) {
        if (cause->kind != ERROR_CONFLICT || tries == TRIES_MAX)
            return false;
    }
    return true;
}

static void fail_job(struct job *job)
{
    job->succeeded = false;
    // Not "nothing was changed": a commit whose sync or answer was lost may yet be found.
    error_format(&job->error, ERROR_STORE_FAILED,
                 "The server could not use its database. Try again shortly.");
}

// While a database is away, every request meets the same failure.
static void complain(struct worker *worker, const struct error *cause, uint64_t now)
{
    if (cause->kind == ERROR_STORE_FAILED) {
        if (worker->complained_at && now - worker->complained_at < NANOSECONDS_BETWEEN_COMPLAINTS)
            return;
        worker->complained_at = now;
    }
    log_line("The database failed: %s", cause->detail);
}

void runner_run_batch(void *context, int thread, struct task *first)
{
    struct runner *runner = context;
    struct sql *sql = runner->workers[thread].sql;
    struct batch_report *report = &job_of(first)->batch;
    uint64_t began = uv_hrtime();
    int64_t changes = sql_change_count(sql);
    struct error cause;
    report->failed = !run_transaction(runner, sql, first, NULL, &cause);
    report->store_failed = report->failed && cause.kind == ERROR_STORE_FAILED;
    report->wrote = !report->failed && sql_change_count(sql) != changes;
    report->microseconds = (int64_t)(uv_hrtime() - began) / 1000;
    for (const struct task *task = first; task; task = task->next)
        report->size++;
    if (!report->failed)
        return;
    complain(&runner->workers[thread], &cause, began);
    // One damaged row must not fail the others of its batch. If the database itself is at fault,
    // the batch may have committed, and trying each would only make them all wait.
    bool try_singly = first->next && !report->store_failed;
    for (struct task *task = first; task; task = task->next) {
        if (!try_singly || !run_transaction(runner, sql, task, task->next, &cause)) {
            fail_job(job_of(task));
            if (cause.kind == ERROR_STORE_FAILED)
                try_singly = false;
        }
    }
}

static void count_write(struct store *store, const struct batch_report *batch)
{
    struct metrics *metrics = &store->runtime->metrics;
    store->writes_under_way--;
    if (batch->size == 0)
        return;
    store->writer_moved_at = runtime_uptime(store->runtime);
    // Only a batch that wrote ends a failure, since one of refusals succeeds even on a full disk.
    store->failing = batch->store_failed || (store->failing && !batch->wrote);
    metrics->commits_failed += batch->failed;
    histogram_add(&metrics->commit_sizes, &batch_scale, batch->size);
    histogram_add(&metrics->commit_times, &microseconds_scale, batch->microseconds);
}

static void finish_job(struct task *task)
{
    struct job *job = job_of(task);
    struct store *store = job->store;
    if (task->was_dropped) {
        error_format(&job->error, ERROR_BUSY, "The server is too busy. Try again shortly.");
        job->then.run(job->then.context, &job->error);
        free(job);
        return;
    }
    if (is_write(job))
        count_write(store, &job->batch);
    store->outbox_due_at = time_min(store->outbox_due_at, job->outbox_due_at);
    if (job->succeeded && !store->stores_news && store->news.hear)
        news_deliver(buffer_bytes(&job->news), store->news.hear, store->news.context);
    job->then.run(job->then.context, job->succeeded ? NULL : &job->error);
    buffer_free(&job->news);
    free(job);
}

void job_submit(struct store *store, enum lane lane, void (*ahead)(struct job *job),
                bool (*work)(struct job *job), void *request, struct then then)
{
    struct job *job = memory_zeroed(sizeof *job);
    job->task.done = finish_job;
    job->task.patron = then.patron;
    job->store = store;
    job->lane = lane;
    job->ahead = ahead;
    job->work = work;
    job->request = request;
    job->then = then;
    job->outbox_due_at = NEVER;
    if (!pool_submit(store->runner_of[lane]->pool, &job->task)) {
        job->task.was_dropped = true;
        runtime_defer(store->runtime, &job->task);
    } else if (is_write(job) && store->writes_under_way++ == 0) {
        store->writer_moved_at = runtime_uptime(store->runtime);
    }
}
