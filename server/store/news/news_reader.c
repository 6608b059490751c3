// Reading the news: when a request must not be answered from stale memory, when PostgreSQL says
// that there is some, and once a second. One read serves all who were waiting when it began.
#include "server/store/internal.h"
#include "server/store/news/news_items.h"

struct waiter {
    struct list link;
    struct then then;
};

static bool read_rows(struct job *job)
{
    struct sql *sql = job->sql;
    struct news_query *query = job->request;
    SQL_QUERY(sql,
              "SELECT s.seen_at, s.downtime, (SELECT max(id) FROM news), n.id, n.items"
              " FROM service s LEFT JOIN news n ON n.id > $1 AND n.id <= $2 ORDER BY n.id",
              sql_int(query->after), sql_int(query->after + NEWS_ROWS_MAX));
    query->latest = query->after;
    for (query->count = 0; query->count < NEWS_ROWS_MAX && sql_next_row(sql);) {
        query->heartbeat.seen_at = row_int(sql);
        query->heartbeat.downtime = row_int(sql);
        query->latest = row_int(sql);
        if (row_int(sql) != query->after + query->count + 1)
            break;
        query->rows[query->count++] = row_keep_bytes(job);
    }
    return true;
}

static void deliver_rows(struct news_reader *reader)
{
    struct news_query *query = &reader->query;
    for (int i = 0; i < query->count; i++)
        news_deliver(query->rows[i], reader->hear, reader->context);
    query->after += query->count;
    // The next row has been forgotten, or the database has gone back to an earlier state.
    if (query->count < NEWS_ROWS_MAX && query->after != query->latest) {
        query->after = query->latest;
        reader->hear(reader->context, &(struct news){.kind = NEWS_MISSED});
    }
}

static void read_news(struct store *store);

static void on_read(void *context, const struct error *error)
{
    struct store *store = context;
    struct news_reader *reader = &store->news;
    reader->has_failed = error != NULL;
    if (!error) {
        store->heartbeat = reader->query.heartbeat;
        deliver_rows(reader);
    }
    arena_free(&reader->arena);
    bool has_more = !error && reader->query.after < reader->query.latest;
    while (!has_more && !list_is_empty(&reader->waiting)) {
        struct waiter *waiter = CONTAINER_OF(list_shift(&reader->waiting), struct waiter, link);
        waiter->then.run(waiter->then.context, error);
        free(waiter);
    }
    reader->is_reading = false;
    if (has_more || reader->must_read_again)
        read_news(store);
}

static void read_news(struct store *store)
{
    struct news_reader *reader = &store->news;
    reader->must_read_again = reader->is_reading;
    if (reader->is_reading)
        return;
    reader->is_reading = true;
    reader->read_at = runtime_uptime(store->runtime);
    list_move_all(&reader->waiting, &reader->latecomers);
    job_submit(store, LANE_NEWS, NULL, read_rows, &reader->query,
               (struct then){.run = on_read, .context = store, .arena = &reader->arena});
}

void store_catch_up(struct store *store, struct then then)
{
    struct waiter *waiter = memory_resize(NULL, sizeof *waiter);
    waiter->then = then;
    list_append(&store->news.latecomers, &waiter->link);
    read_news(store);
}

static void tick(void *context)
{
    struct store *store = context;
    if (!store->runtime->stopping && !store->news.is_reading &&
        runtime_uptime(store->runtime) - store->news.read_at >= SECOND)
        read_news(store);
}

static void on_notified(uv_async_t *handle)
{
    struct store *store = handle->data;
    if (!store->runtime->stopping)
        read_news(store);
}

static void wake_loop(void *handle)
{
    uv_async_send(handle);
}

// After a failure it starts from 0, and so hears that it has missed some.
void news_reader_find_end(struct news_reader *reader, struct sql *sql)
{
    sql_begin(sql, SQL_GLANCE);
    sql_query(sql, "SELECT max(id) FROM news", NULL, 0);
    reader->query.after = sql_first_int(sql);
    sql_end(sql, &(struct error){0});
}

void store_follow_news(struct store *store, news_hearer *hear, void *context)
{
    struct news_reader *reader = &store->news;
    reader->hear = hear;
    reader->context = context;
    list_init(&reader->waiting);
    list_init(&reader->latecomers);
    ticker_start(store->runtime, &reader->ticker, tick, store);
    if (store->is_shared) {
        reader->notified = memory_zeroed(sizeof *reader->notified);
        reader->notified->data = store;
        uv_async_init(&store->runtime->loop, reader->notified, on_notified);
        reader->listener = sql_listen(store->location, wake_loop, reader->notified);
    }
}

static void free_handle(uv_handle_t *handle)
{
    free(handle);
}

void store_stop_following_news(struct store *store)
{
    struct news_reader *reader = &store->news;
    if (!reader->hear)
        return;
    ticker_stop(&reader->ticker);
    if (reader->listener) {
        sql_stop_listening(reader->listener);
        uv_close((uv_handle_t *)reader->notified, free_handle);
    }
    runtime_wait(store->runtime);
    reader->hear = NULL;
}
