// Runs operations off the loop. The writer commits all that is waiting in one transaction.
#include "server/runtime/log.h"
#include "server/store/inspection.h"
#include "server/store/job.h"
#include "server/store/outbox.h"

// A disk that hangs gives no error.
#define STALL_LIMIT (10 * SECOND)

enum {
    THREADS_MAX = 2
};

struct runner {
    struct pool *pool;
    struct sql *connections[THREADS_MAX];
};

struct store {
    struct runtime *runtime;
    struct runner runners[LANE_COUNT];
    bool only_reads; // and has one lane
    bool failing;
    int writes_under_way;
    int64_t writer_moved_at; // uptime
    int64_t outbox_due_at;
};

static void run_job(struct job *job, struct sql *sql)
{
    job->sql = sql;
    job->succeeded = (!job->then.log_in || log_in_check(job)) && job->work(job);
    if (job->succeeded && job->then.receipt && job->lane == LANE_WRITE)
        receipt_insert(sql, job->then.receipt);
    if (job->succeeded && job->then.audit)
        audit_insert(sql, job->then.audit);
}

static bool run_transaction(struct sql *sql, struct task *first, const struct task *end,
                            struct error *cause)
{
    sql_begin(sql, CONTAINER_OF(first, struct job, task)->lane == LANE_WRITE);
    for (struct task *task = first; task != end && !sql_has_failed(sql); task = task->next)
        run_job(CONTAINER_OF(task, struct job, task), sql);
    return sql_end(sql, cause);
}

static void fail_job(struct task *task)
{
    struct job *job = CONTAINER_OF(task, struct job, task);
    job->succeeded = false;
    // Not "nothing was changed": a commit whose sync failed may yet be found after a crash.
    error_format(&job->error, ERROR_STORE_FAILED,
                 "The server could not use its database. Try again shortly.");
}

static void run_batch(void *context, int thread, struct task *first)
{
    struct sql *sql = ((struct runner *)context)->connections[thread];
    struct batch_report *report = &CONTAINER_OF(first, struct job, task)->batch;
    uint64_t began = uv_hrtime();
    int64_t changes = sql_change_count(sql);
    struct error cause;
    report->failed = !run_transaction(sql, first, NULL, &cause);
    report->store_failed = report->failed && cause.kind == ERROR_STORE_FAILED;
    report->wrote = !report->failed && sql_change_count(sql) != changes;
    report->microseconds = (int64_t)(uv_hrtime() - began) / 1000;
    for (const struct task *task = first; task; task = task->next)
        report->size++;
    if (!report->failed)
        return;
    log_line("The database failed: %s", cause.detail);
    // One damaged row must not fail the others of its batch. If the database itself is at fault,
    // trying each would only make them all wait.
    bool try_singly = first->next && cause.kind == ERROR_DAMAGED;
    for (struct task *task = first; task; task = task->next) {
        if (!try_singly || !run_transaction(sql, task, task->next, &cause))
            fail_job(task);
    }
}

static void count_write(struct store *store, const struct batch_report *batch)
{
    struct metrics *metrics = &store->runtime->metrics;
    store->writes_under_way--;
    if (batch->size == 0)
        return;
    store->writer_moved_at = runtime_uptime(store->runtime);
    // A batch of refusals succeeds on any disk, and so says nothing.
    store->failing = batch->store_failed || (store->failing && !batch->wrote);
    metrics->commits_failed += batch->failed;
    histogram_add(&metrics->commit_sizes, &batch_scale, batch->size);
    histogram_add(&metrics->commit_times, &microseconds_scale, batch->microseconds);
}

static void finish_job(struct task *task)
{
    struct job *job = CONTAINER_OF(task, struct job, task);
    if (job->lane == LANE_WRITE)
        count_write(job->store, &job->batch);
    job->store->outbox_due_at = time_min(job->store->outbox_due_at, job->outbox_due_at);
    job->then.run(job->then.context, job->succeeded ? NULL : &job->error);
    free(job);
}

void job_submit(struct store *store, enum lane lane, bool (*work)(struct job *job), void *request,
                struct then then)
{
    struct job *job = memory_zeroed(sizeof *job);
    job->task.done = finish_job;
    job->store = store;
    job->lane = lane;
    job->work = work;
    job->request = request;
    job->then = then;
    job->outbox_due_at = NEVER;
    if (pool_submit(store->runners[store->only_reads ? LANE_SEARCH : lane].pool, &job->task)) {
        if (lane == LANE_WRITE && store->writes_under_way++ == 0)
            store->writer_moved_at = runtime_uptime(store->runtime);
        return;
    }
    error_format(&job->error, ERROR_BUSY, "The server is too busy. Try again shortly.");
    then.run(then.context, &job->error);
    free(job);
}

static struct store *open_with(struct sql *(*open_writer)(const char *, struct error *),
                               struct runtime *runtime, const char *location, struct error *error)
{
    static const struct pool_config configs[LANE_COUNT] = {
        [LANE_WRITE] = {.name = "writes", .threads = 1, .queue_max = 8192, .batch_max = 512},
        [LANE_READ] = {.name = "reads", .threads = 2, .queue_max = 8192},
        [LANE_SEARCH] = {.name = "searches", .threads = 2, .queue_max = 1024},
    };
    struct store *store = memory_zeroed(sizeof *store);
    store->runtime = runtime;
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        struct runner *runner = &store->runners[lane];
        struct pool_config config = configs[lane];
        for (int i = 0; i < config.threads; i++) {
            runner->connections[i] = lane == LANE_WRITE ? open_writer(location, error)
                                                        : sql_open_reader(location, error);
            if (!runner->connections[i]) {
                store_close(store);
                return NULL;
            }
        }
        config.run = run_batch;
        config.context = runner;
        runner->pool = pool_start(runtime, config);
    }
    return store;
}

struct store *store_open(struct runtime *runtime, const char *location, struct error *error)
{
    return open_with(sql_open_writer, runtime, location, error);
}

struct store *store_open_for_command(struct runtime *runtime, const char *location,
                                     struct error *error)
{
    struct store *store = store_open(runtime, location, error);
    if (store || error->kind != ERROR_CONFLICT)
        return store;
    return open_with(sql_open_second_writer, runtime, location, error);
}

struct store *store_open_to_read(struct runtime *runtime, const char *location, struct error *error)
{
    struct sql *sql = sql_open_inspector(location, error);
    if (!sql)
        return NULL;
    struct store *store = memory_zeroed(sizeof *store);
    struct runner *runner = &store->runners[LANE_SEARCH];
    store->runtime = runtime;
    store->only_reads = true;
    runner->connections[0] = sql;
    runner->pool = pool_start(
        runtime,
        (struct pool_config){.threads = 1, .queue_max = 16, .run = run_batch, .context = runner});
    return store;
}

void store_close(struct store *store)
{
    for (int lane = LANE_COUNT - 1; lane >= 0; lane--) {
        struct runner *runner = &store->runners[lane];
        if (runner->pool)
            pool_close(runner->pool);
        for (int i = 0; i < THREADS_MAX && runner->connections[i]; i++)
            sql_close(runner->connections[i]);
    }
    free(store);
}

bool store_is_failing(const struct store *store)
{
    return store->failing ||
           (store->writes_under_way > 0 &&
            runtime_uptime(store->runtime) - store->writer_moved_at > STALL_LIMIT);
}

int64_t store_take_outbox_due(struct store *store)
{
    int64_t due_at = store->outbox_due_at;
    store->outbox_due_at = NEVER;
    return due_at;
}
