// Threads with a bounded queue of their own, so that one kind of work cannot starve another.
#pragma once

#include "server/runtime/runtime.h"

struct task {
    struct task *next;
    void (*done)(struct task *task); // on the loop; a pool with one thread keeps the order
};

struct pool_config {
    const char *name; // in the metrics, or NULL to be left out
    int threads;
    int queue_max;
    int batch_max; // how many waiting tasks one run may take; 0 is 1
    bool low_priority;
    // On thread number `thread`, with tasks linked by `next`.
    void (*run)(void *context, int thread, struct task *first);
    void *context;
};

struct pool *pool_start(struct runtime *runtime, struct pool_config config);
// False if the queue is full.
bool pool_submit(struct pool *pool, struct task *task);
// Once the runtime is no longer busy.
void pool_close(struct pool *pool);
