// What the files that run the store share. Operations need only job.h.
#pragma once

#include "server/store/job.h"
#include "server/store/news/news.h"

enum {
    THREADS_MAX = 2,
    NEWS_ROWS_MAX = 64 // in one read
};

struct worker {
    struct sql *sql;
    uint64_t complained_at; // by uv_hrtime
};

struct runner {
    struct store *store;
    enum sql_transaction transaction;
    struct pool *pool;
    struct worker workers[THREADS_MAX];
};

struct news_query {
    int64_t after;

    struct heartbeat heartbeat;
    int64_t latest;
    int count;
    struct bytes rows[NEWS_ROWS_MAX];
};

struct news_reader {
    news_hearer *hear; // NULL unless the news is followed
    void *context;
    struct ticker ticker;
    struct sql_listener *listener;
    uv_async_t *notified;
    struct news_query query;
    struct arena arena;
    bool is_reading;
    bool must_read_again;
    bool has_failed;        // at its last read
    int64_t read_at;        // uptime
    struct list waiting;    // for the read that is under way
    struct list latecomers; // for the next
};

struct store {
    struct runtime *runtime;
    const char *location;
    struct runner runners[LANE_COUNT];
    struct runner *runner_of[LANE_COUNT];
    bool is_shared;
    bool stores_news; // for other processes
    bool failing;
    int writes_under_way;
    int64_t writer_moved_at; // uptime
    int64_t outbox_due_at;
    struct heartbeat heartbeat;
    struct news_reader news;
};

// Before anything is read that could be kept in memory. It blocks.
void news_reader_find_end(struct news_reader *reader, struct sql *sql);
// A pool's `run`, whose context is a runner.
void runner_run_batch(void *context, int thread, struct task *first);
