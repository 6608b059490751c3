// A piece of work for a pool's threads, or for runtime_defer.
#pragma once

#include <stdint.h>

#include "server/runtime/list.h"

// Whom work is done for.
struct patron {
    const char *name; // a user's id or an address; NULL for the server itself
    // Asked on the loop before work that has had to wait is begun, to drop it. May be NULL.
    bool (*has_left)(void *context);
    void *context;
};

struct task {
    struct task *next;
    void (*done)(struct task *task); // on the loop; a pool with one thread keeps the order
    struct list waiting;             // in a fair pool, or among the deferred

    // The rest is only for a fair pool.
    struct patron patron;
    bool was_dropped; // and so not run: its patron had left, or had to make room for another
    struct share *share;
    int64_t microseconds;
};
