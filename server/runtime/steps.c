#include "server/runtime/steps.h"

#include <assert.h>

#include "common/base/memory.h"

void steps_run(struct steps *steps)
{
    assert(!steps->is_running); // or a callback has run before its call returned
    steps->is_running = true;
    bool succeeded = steps->run(steps);
    steps->is_running = false;
    assert(!(succeeded && steps->is_waiting)); // or a WAIT is missing
    if (!steps->is_waiting)
        steps->end(steps, succeeded);
}

struct steps *steps_expect(struct steps *steps)
{
    assert(!steps->is_waiting); // for one thing at a time
    steps->is_waiting = true;
    return steps;
}

void steps_resume(void *context, const struct error *error)
{
    struct steps *steps = context;
    steps->is_waiting = false;
    steps->has_failed = error != NULL;
    if (error && error != steps->error)
        *steps->error = *error;
    steps_run(steps);
}

struct step_frame *steps_frame(struct steps *steps, const char *function)
{
    assert(steps->depth + 1 < STEPS_DEPTH_MAX);
    struct step_frame *frame = &steps->frames[steps->depth];
    assert(!frame->function || frame->function == function); // or it was called with no AWAIT
    frame->function = function;
    return frame;
}

void *steps_state(struct steps *steps, const char *function, size_t size)
{
    struct step_frame *frame = steps_frame(steps, function);
    if (!frame->state)
        frame->state = arena_alloc(steps->arena, size);
    return frame->state;
}

bool steps_leave(struct steps *steps, bool succeeded)
{
    struct step_frame *frame = &steps->frames[steps->depth--];
    if (!succeeded && steps->is_waiting)
        return false;
    *frame = (struct step_frame){0};
    steps->has_failed = !succeeded;
    return true;
}

static bool refuse_as_busy(const struct offload *offload)
{
    return error_set(offload->steps->error, ERROR_BUSY, "%s", offload->busy);
}

static void on_offload_done(struct task *task)
{
    struct offload *offload = CONTAINER_OF(task, struct offload, task);
    bool succeeded = task->was_dropped ? refuse_as_busy(offload) : offload->succeeded;
    steps_resume(offload->steps, succeeded ? NULL : offload->steps->error);
}

bool offload_start(struct steps *steps, struct pool *pool, struct offload *offload)
{
    offload->steps = steps;
    offload->task = (struct task){.done = on_offload_done, .patron = steps->patron};
    if (!pool_submit(pool, &offload->task))
        return refuse_as_busy(offload);
    steps_expect(steps);
    return true;
}

void offload_run(void *context, int thread, struct task *task)
{
    (void)context;
    (void)thread;
    struct offload *offload = CONTAINER_OF(task, struct offload, task);
    offload->succeeded = offload->run(offload);
}
