// Functions that wait for the store or for a thread, and still read from top to bottom:
//
//     static bool get_profile(struct call *call)
//     {
//         struct profile *profile = STEPS_STATE(&call->steps, struct profile);
//         STEPS (&call->steps) {
//             AWAIT(call_load_user(call, &profile->user));
//             store_read_ratings(store, &profile->ratings, call_then(call));
//             WAIT();
//             return reply_with_profile(call, profile);
//         }
//     }
//
// These are coroutines with no stack of their own. To wait, a function notes its line and returns
// false, and so do its callers. To go on, the outermost is called again, and in each of them STEPS,
// which is a switch, jumps to the line that was noted. A step that need not wait goes straight on.
//
// - What must outlast a wait is kept in the state. GCC refuses a jump past an initialised variable.
// - What stands before STEPS, and the arguments in an AWAIT, are evaluated again after each wait.
// - A function that has steps is called through AWAIT or TRY, and fails by returning false with the
//   error set.
#pragma once

#include "common/base/error.h"
#include "server/runtime/arena.h"
#include "server/runtime/pool.h"

enum {
    STEPS_DEPTH_MAX = 10
};

// Where one function has got to.
struct step_frame {
    const char *function;
    int line; // 0 at its start
    void *state;
};

struct steps {
    bool (*run)(struct steps *steps);                 // the outermost function
    void (*end)(struct steps *steps, bool succeeded); // once, and it may free the steps
    struct error *error;
    struct arena *arena;
    struct patron patron;

    struct bytes error_fields; // JSON members that say more about the error; may be empty
    bool is_running;
    bool is_waiting;
    bool has_failed; // in the last wait, or TRY
    int depth;
    struct step_frame frames[STEPS_DEPTH_MAX];
};

// Until they wait, or end.
void steps_run(struct steps *steps);
// Says that something has been started which will call steps_resume. Gives the steps.
struct steps *steps_expect(struct steps *steps);
// `context` is the steps, and `error` is NULL on success.
void steps_resume(void *context, const struct error *error);

// Zeroed at first, and the same after each wait. It lasts as long as the arena.
#define STEPS_STATE(steps, type) ((type *)steps_state(steps, __func__, sizeof(type)))

#define STEPS(which)                             \
    struct steps *const steps_ = (which);        \
    switch (steps_frame(steps_, __func__)->line) \
    default:

// Waits for what has been started, if anything has. If that fails, so does this function.
#define WAIT() AWAIT(steps_wait(steps_))

// Calls a function that may wait. If that fails, so does this one.
#define AWAIT(function_call)    \
    do {                        \
        TRY(function_call);     \
        if (steps_->has_failed) \
            return false;       \
    } while (0)

// The same, but it goes on after a failure too, with `has_failed` set.
#define TRY(function_call)                         \
    do {                                           \
        STEPS_RESUME_HERE;                         \
        steps_->depth++;                           \
        if (!steps_leave(steps_, (function_call))) \
            return false;                          \
    } while (0)

// For TRY, as WAIT is for AWAIT.
static inline bool steps_wait(const struct steps *steps)
{
    return !steps->is_waiting && !steps->has_failed;
}

// Work that steps give to a pool, whose `run` must be offload_run.
struct offload {
    // On the pool's thread, where it may use the steps' arena and error.
    bool (*run)(struct offload *offload);
    const char *busy; // the refusal if there is too much work

    struct steps *steps;
    struct task task;
    bool succeeded;
};

// Unless it is refused at once, WAIT for it.
bool offload_start(struct steps *steps, struct pool *pool, struct offload *offload);
void offload_run(void *context, int thread, struct task *task);

// The rest is only for macros.
#define STEPS_RESUME_HERE                          \
    steps_->frames[steps_->depth].line = __LINE__; \
    __attribute__((fallthrough));                  \
    case __LINE__:

struct step_frame *steps_frame(struct steps *steps, const char *function);
void *steps_state(struct steps *steps, const char *function, size_t size);
// After a function has returned. False if it did so to wait.
bool steps_leave(struct steps *steps, bool succeeded);
