#include "server/runtime/pool.h"

#include <sys/resource.h>

#include "common/base/memory.h"
#include "server/runtime/shares.h"

enum {
    LOW_PRIORITY_NICENESS = 10,
    LOWEST_PRIORITY_NICENESS = 15
};

struct queue {
    struct task *first;
    struct task *last;
};

struct worker {
    struct pool *pool;
    uv_thread_t thread;
};

struct pool {
    struct runtime *runtime;
    struct pool_config config;
    struct queue_metrics load; // with the next two, the loop's own
    struct shares shares;      // a fair pool's tasks wait here until a thread is idle
    int idle_threads;
    uv_async_t wake_loop;
    uv_cond_t wake_worker;
    uv_mutex_t mutex; // guards the next three
    struct queue waiting;
    struct queue finished;
    bool closing;
    struct worker workers[];
};

static void queue_append(struct queue *queue, struct queue more)
{
    *(queue->first ? &queue->last->next : &queue->first) = more.first;
    queue->last = more.last;
}

static struct queue queue_take(struct queue *queue, int most)
{
    struct queue taken = {queue->first, queue->first};
    for (int count = 1; count < most && taken.last->next; count++)
        taken.last = taken.last->next;
    queue->first = taken.last->next;
    taken.last->next = NULL;
    return taken;
}

// Linux keeps a niceness for each thread. Elsewhere this would slow the whole process.
static void set_niceness(int niceness)
{
#ifdef __linux__
    setpriority(PRIO_PROCESS, 0, niceness);
#else
    (void)niceness;
#endif
}

void thread_give_way(void)
{
    set_niceness(LOW_PRIORITY_NICENESS);
}

static void work(void *argument)
{
    struct worker *worker = argument;
    struct pool *pool = worker->pool;
    if (pool->config.low_priority)
        thread_give_way();
    if (pool->config.lowest_priority)
        set_niceness(LOWEST_PRIORITY_NICENESS);
    uv_mutex_lock(&pool->mutex);
    while (!pool->closing) {
        if (!pool->waiting.first) {
            uv_cond_wait(&pool->wake_worker, &pool->mutex);
            continue;
        }
        struct queue batch = queue_take(&pool->waiting, pool->config.batch_max);
        uv_mutex_unlock(&pool->mutex);
        uint64_t began = uv_hrtime();
        pool->config.run(pool->config.context, (int)(worker - pool->workers), batch.first);
        batch.first->microseconds = (int64_t)(uv_hrtime() - began) / 1000;
        uv_mutex_lock(&pool->mutex);
        queue_append(&pool->finished, batch);
        // Not under the lock, or the loop would wake only to wait for a thread of low priority.
        uv_mutex_unlock(&pool->mutex);
        uv_async_send(&pool->wake_loop);
        uv_mutex_lock(&pool->mutex);
    }
    uv_mutex_unlock(&pool->mutex);
}

static void hand_to_threads(struct pool *pool, struct task *task)
{
    uv_mutex_lock(&pool->mutex);
    queue_append(&pool->waiting, (struct queue){task, task});
    uv_mutex_unlock(&pool->mutex);
    uv_cond_signal(&pool->wake_worker);
}

// It is delivered like any other, so that no `done` runs within pool_submit.
static void drop(struct pool *pool, struct task *task)
{
    task->was_dropped = true;
    uv_mutex_lock(&pool->mutex);
    queue_append(&pool->finished, (struct queue){task, task});
    uv_mutex_unlock(&pool->mutex);
    uv_async_send(&pool->wake_loop);
}

// `newest`, which may be NULL, has not waited, and so its patron is not asked.
static void fill_idle_threads(struct pool *pool, const struct task *newest)
{
    for (struct task *task; pool->idle_threads > 0 && (task = shares_start_next(&pool->shares));) {
        const struct patron *patron = &task->patron;
        if (task != newest && patron->has_left && patron->has_left(patron->context)) {
            shares_finish(&pool->shares, task);
            drop(pool, task);
        } else {
            pool->idle_threads--;
            hand_to_threads(pool, task);
        }
    }
}

static void deliver(uv_async_t *handle)
{
    struct pool *pool = handle->data;
    uv_mutex_lock(&pool->mutex);
    struct task *task = pool->finished.first;
    pool->finished.first = NULL;
    uv_mutex_unlock(&pool->mutex);
    while (task) {
        struct task *next = task->next;
        pool->load.length--;
        if (pool->config.is_fair && !task->was_dropped) {
            shares_finish(&pool->shares, task);
            pool->idle_threads++;
            fill_idle_threads(pool, NULL);
        }
        task->done(task);
        pool->runtime->busy--;
        task = next;
    }
}

struct pool *pool_start(struct runtime *runtime, struct pool_config config)
{
    struct pool *pool =
        memory_zeroed(sizeof *pool + (size_t)config.threads * sizeof *pool->workers);
    pool->runtime = runtime;
    pool->config = config;
    pool->load = (struct queue_metrics){.name = config.name, .limit = config.queue_max};
    list_init(&pool->load.link);
    if (config.name)
        list_append(&runtime->metrics.queues, &pool->load.link);
    shares_init(&pool->shares, config.threads > 1 ? config.threads - 1 : 1);
    pool->idle_threads = config.threads;
    pool->wake_loop.data = pool;
    if (uv_mutex_init(&pool->mutex) || uv_cond_init(&pool->wake_worker) ||
        uv_async_init(&runtime->loop, &pool->wake_loop, deliver))
        abort();
    for (int i = 0; i < config.threads; i++) {
        pool->workers[i].pool = pool;
        if (uv_thread_create(&pool->workers[i].thread, work, &pool->workers[i]))
            abort();
    }
    return pool;
}

bool pool_submit(struct pool *pool, struct task *task)
{
    if (pool->load.length >= pool->load.limit) {
        pool->load.refused++;
        struct task *pushed_out = shares_push_out(&pool->shares, &task->patron);
        if (!pushed_out)
            return false;
        drop(pool, pushed_out);
    }
    pool->load.length++;
    pool->runtime->busy++;
    task->next = NULL;
    task->was_dropped = false;
    task->microseconds = 0;
    if (pool->config.is_fair) {
        shares_add(&pool->shares, task);
        fill_idle_threads(pool, task);
    } else {
        hand_to_threads(pool, task);
    }
    return true;
}

static void free_pool(uv_handle_t *handle)
{
    free(handle->data);
}

void pool_close(struct pool *pool)
{
    list_remove(&pool->load.link);
    uv_mutex_lock(&pool->mutex);
    pool->closing = true;
    uv_mutex_unlock(&pool->mutex);
    uv_cond_broadcast(&pool->wake_worker);
    for (int i = 0; i < pool->config.threads; i++)
        uv_thread_join(&pool->workers[i].thread);
    shares_free(&pool->shares);
    uv_cond_destroy(&pool->wake_worker);
    uv_mutex_destroy(&pool->mutex);
    uv_close((uv_handle_t *)&pool->wake_loop, free_pool);
}
