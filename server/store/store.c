// Opening and closing a store: its lanes, with their threads and connections.
#include "server/store/internal.h"
#include "server/store/notices/outbox.h"
#include "server/store/whole/inspection.h"

// A disk that hangs gives no error.
#define STALL_LIMIT (10 * SECOND)

// clang-format off
static const struct lane_plan {
    struct pool_config pool;
    enum sql_role role;
    enum sql_transaction transaction;
    enum lane unless_shared; // the lane that then does its work
} plans[LANE_COUNT] = {
    [LANE_WRITE] = {{.name = "writes", .threads = 1, .queue_max = 8192, .batch_max = 512},
                    SQL_FIRST_WRITER, SQL_WRITING, LANE_WRITE},
    [LANE_WRITE_ROWS] = {{.name = "moves", .threads = 1, .queue_max = 8192, .batch_max = 512},
                         SQL_SECOND_WRITER, SQL_WRITING_ROWS, LANE_WRITE},
    [LANE_READ] = {{.name = "reads", .threads = 2, .queue_max = 8192, .batch_max = 64},
                   SQL_READER, SQL_READING, LANE_READ},
    [LANE_SEARCH] = {{.name = "searches", .threads = 2, .queue_max = 1024, .is_fair = true},
                     SQL_SEARCHER, SQL_READING, LANE_SEARCH},
    [LANE_NEWS] = {{.threads = 1, .queue_max = 2}, SQL_READER, SQL_GLANCE, LANE_READ},
};
// clang-format on

static struct store *new_store(struct runtime *runtime, const char *location)
{
    struct store *store = memory_zeroed(sizeof *store);
    store->runtime = runtime;
    store->location = location;
    store->stores_news = store->is_shared = store_is_postgres(location);
    return store;
}

static bool start_lane(struct store *store, enum lane lane, struct lane_plan plan,
                       struct error *error)
{
    struct runner *runner = &store->runners[lane];
    runner->store = store;
    runner->transaction = plan.transaction;
    for (int i = 0; i < plan.pool.threads; i++) {
        runner->workers[i].sql = sql_open(store->location, plan.role, error);
        if (!runner->workers[i].sql)
            return false;
    }
    plan.pool.run = runner_run_batch;
    plan.pool.context = runner;
    runner->pool = pool_start(store->runtime, plan.pool);
    return true;
}

static struct store *open_as(enum sql_role writer, struct runtime *runtime, const char *location,
                             struct error *error)
{
    struct store *store = new_store(runtime, location);
    // Beside a running server, which has to hear of what this process writes.
    if (writer == SQL_SECOND_WRITER)
        store->stores_news = true;
    for (enum lane lane = 0; lane < LANE_COUNT; lane++) {
        struct lane_plan plan = plans[lane];
        if (lane == LANE_WRITE)
            plan.role = writer;
        else if (!store->is_shared)
            plan.pool.batch_max = 1; // a read has no round trips to share
        enum lane worker = store->is_shared ? lane : plan.unless_shared;
        store->runner_of[lane] = &store->runners[worker];
        if (worker == lane && !start_lane(store, lane, plan, error)) {
            store_close(store);
            return NULL;
        }
    }
    news_reader_find_end(&store->news, store->runners[LANE_WRITE].workers[0].sql);
    return store;
}

struct store *store_open(struct runtime *runtime, const char *location, struct error *error)
{
    return open_as(SQL_FIRST_WRITER, runtime, location, error);
}

struct store *store_open_for_command(struct runtime *runtime, const char *location,
                                     struct error *error)
{
    struct store *store = store_open(runtime, location, error);
    if (store || error->kind != ERROR_CONFLICT)
        return store;
    return open_as(SQL_SECOND_WRITER, runtime, location, error);
}

struct store *store_open_to_read(struct runtime *runtime, const char *location, struct error *error)
{
    struct store *store = new_store(runtime, location);
    struct lane_plan plan = {{.threads = 1, .queue_max = 16}, SQL_INSPECTOR, SQL_READING, 0};
    for (int lane = 0; lane < LANE_COUNT; lane++)
        store->runner_of[lane] = &store->runners[LANE_SEARCH];
    if (start_lane(store, LANE_SEARCH, plan, error))
        return store;
    store_close(store);
    return NULL;
}

void store_close(struct store *store)
{
    for (int lane = LANE_COUNT - 1; lane >= 0; lane--) {
        struct runner *runner = &store->runners[lane];
        if (runner->pool)
            pool_close(runner->pool);
        for (int i = 0; i < THREADS_MAX && runner->workers[i].sql; i++)
            sql_close(runner->workers[i].sql);
    }
    free(store);
}

bool store_is_shared(const struct store *store)
{
    return store->is_shared;
}

bool store_is_failing(const struct store *store)
{
    return store->failing || (store->is_shared && store->news.has_failed) ||
           (store->writes_under_way > 0 &&
            runtime_uptime(store->runtime) - store->writer_moved_at > STALL_LIMIT);
}

struct heartbeat store_last_heard_heartbeat(const struct store *store)
{
    return store->heartbeat;
}

int64_t store_take_outbox_due(struct store *store)
{
    int64_t due_at = store->outbox_due_at;
    store->outbox_due_at = NEVER;
    return due_at;
}
