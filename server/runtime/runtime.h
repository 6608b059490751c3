// The event loop and the server's sense of time. All that waits on time does so through a ticker,
// so a test can stop the clock and move it by weeks.
//
// Throughout the server, a callback never runs before the call that was given it has returned. What
// has its answer at once returns that, or else goes through runtime_defer.
#pragma once

#include <uv.h>

#include "server/runtime/list.h"
#include "server/runtime/metrics.h"
#include "server/runtime/task.h"
#include "server/runtime/times.h"

// The system's clock may be set wrongly, and put right a moment later. So when it jumps, the server
// keeps to its own count of time until the new reading has stood for a while.
struct steady_clock {
    int64_t offset;    // the time, less the monotonic clock
    int64_t gap;       // by how much the system's clock has jumped, or 0
    int64_t gap_since; // monotonic
    int64_t followed;  // the sum of the jumps that have been followed
};

struct runtime {
    uv_loop_t loop;
    uv_timer_t timer;
    struct list tickers;
    struct list deferred;  // of tasks
    uv_check_t after_poll; // runs them
    uv_idle_t stays_awake; // keeps the poll from sleeping meanwhile
    struct metrics metrics;
    struct steady_clock clock;
    int64_t fake_now;  // 0 on the real clock
    int64_t fake_jump; // how far a test has set the system's clock from it
    int busy;     // work that is deferred, or off the loop; at 0, all that was set off has happened
    bool leaving; // told to stop, but serving until the load balancer has noticed
    bool stopping; // start nothing new
};

// Runs five times a second, and when a fake clock moves.
struct ticker {
    struct list link;
    void (*run)(void *context);
    void *context;
};

void runtime_init(struct runtime *runtime, int64_t fake_now);
// Every other handle must have been given to uv_close.
void runtime_close(struct runtime *runtime);

// Runs the loop until it is no longer busy. For starting and stopping, never from a callback.
void runtime_wait(struct runtime *runtime);

// Calls the task's `done` once the loop has dealt with the input at hand.
void runtime_defer(struct runtime *runtime, struct task *task);
// Does that now. Only for the very end of one of libuv's own callbacks.
void runtime_run_deferred(struct runtime *runtime);

int64_t runtime_now(const struct runtime *runtime);
// For time limits: it never jumps when the system's clock is set.
int64_t runtime_uptime(const struct runtime *runtime);
void runtime_advance(struct runtime *runtime, int64_t length);

void ticker_start(struct runtime *runtime, struct ticker *ticker, void (*run)(void *context),
                  void *context);
void ticker_stop(struct ticker *ticker);
