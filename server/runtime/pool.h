// Threads with a bounded queue of their own, so that one kind of work cannot starve another.
#pragma once

#include "server/runtime/runtime.h"
#include "server/runtime/task.h"

struct pool_config {
    const char *name; // in the metrics, or NULL to be left out
    int threads;
    int queue_max;
    int batch_max; // how many waiting tasks one run may take; 0 is 1
    bool low_priority;
    bool lowest_priority; // it gives way even to those of low priority
    // Tasks run singly, in the order of shares.h. Of several threads, a patron never has all.
    bool is_fair;
    // On thread number `thread`, with tasks linked by `next`.
    void (*run)(void *context, int thread, struct task *first);
    void *context;
};

struct pool *pool_start(struct runtime *runtime, struct pool_config config);
// False if the queue is full. A fair one first drops a task of a patron who has more waiting.
bool pool_submit(struct pool *pool, struct task *task);
// Once the runtime is no longer busy.
void pool_close(struct pool *pool);

// Gives the calling thread the low priority of a pool's.
void thread_give_way(void);
