#include "server/runtime/runtime.h"

#include "common/base/memory.h"
#include "server/runtime/log.h"

#define JUMP_MIN SECOND
#define JUMP_PATIENCE (2 * MINUTE)

enum {
    TICK_INTERVAL = 200,
    NANOSECONDS_PER_MILLISECOND = 1000000
};

static int64_t read_system_clock(const struct runtime *runtime)
{
    return runtime->fake_now ? runtime->fake_now + runtime->fake_jump : time_real();
}

static int64_t read_monotonic_clock(const struct runtime *runtime)
{
    return runtime->fake_now ? runtime->fake_now
                             : (int64_t)(uv_hrtime() / NANOSECONDS_PER_MILLISECOND);
}

static void watch_system_clock(struct runtime *runtime)
{
    struct steady_clock *clock = &runtime->clock;
    int64_t monotonic = read_monotonic_clock(runtime);
    int64_t gap = read_system_clock(runtime) - (monotonic + clock->offset);
    if (llabs(gap) < JUMP_MIN) {
        clock->offset += gap;
        clock->gap = 0;
    } else if (llabs(gap - clock->gap) >= JUMP_MIN) {
        clock->gap = gap;
        clock->gap_since = monotonic;
    } else if (monotonic - clock->gap_since >= JUMP_PATIENCE) {
        log_line("The system's clock has moved by %+lld seconds. Players keep the time they had.",
                 (long long)(gap / SECOND));
        clock->offset += gap;
        clock->followed += gap;
        clock->gap = 0;
    }
}

static void tick(uv_timer_t *timer)
{
    struct runtime *runtime = CONTAINER_OF(timer, struct runtime, timer);
    watch_system_clock(runtime);
    LIST_EACH (link, &runtime->tickers) {
        struct ticker *ticker = CONTAINER_OF(link, struct ticker, link);
        ticker->run(ticker->context);
    }
}

void runtime_init(struct runtime *runtime, int64_t fake_now)
{
    *runtime = (struct runtime){.fake_now = fake_now};
    if (uv_loop_init(&runtime->loop) != 0)
        abort();
    runtime->clock.offset = read_system_clock(runtime) - read_monotonic_clock(runtime);
    list_init(&runtime->tickers);
    list_init(&runtime->deferred);
    list_init(&runtime->metrics.queues);
    runtime->metrics.started_at = runtime_now(runtime);
    uv_check_init(&runtime->loop, &runtime->after_poll);
    uv_idle_init(&runtime->loop, &runtime->stays_awake);
    uv_timer_init(&runtime->loop, &runtime->timer);
    uv_timer_start(&runtime->timer, tick, TICK_INTERVAL, TICK_INTERVAL);
}

void runtime_close(struct runtime *runtime)
{
    uv_close((uv_handle_t *)&runtime->timer, NULL);
    uv_close((uv_handle_t *)&runtime->after_poll, NULL);
    uv_close((uv_handle_t *)&runtime->stays_awake, NULL);
    uv_run(&runtime->loop, UV_RUN_DEFAULT);
    uv_loop_close(&runtime->loop);
}

void runtime_wait(struct runtime *runtime)
{
    while (runtime->busy > 0)
        uv_run(&runtime->loop, UV_RUN_ONCE);
}

// What these tasks defer waits for the next turn, so that they cannot keep the loop from its input.
void runtime_run_deferred(struct runtime *runtime)
{
    struct list due;
    list_init(&due);
    list_move_all(&due, &runtime->deferred);
    uv_check_stop(&runtime->after_poll);
    uv_idle_stop(&runtime->stays_awake);
    while (!list_is_empty(&due)) {
        struct task *task = CONTAINER_OF(list_shift(&due), struct task, waiting);
        task->done(task);
        runtime->busy--;
    }
}

static void run_deferred(uv_check_t *handle)
{
    runtime_run_deferred(CONTAINER_OF(handle, struct runtime, after_poll));
}

static void stay_awake(uv_idle_t *handle)
{
    (void)handle;
}

void runtime_defer(struct runtime *runtime, struct task *task)
{
    runtime->busy++;
    list_append(&runtime->deferred, &task->waiting);
    uv_check_start(&runtime->after_poll, run_deferred);
    uv_idle_start(&runtime->stays_awake, stay_awake);
}

int64_t runtime_now(const struct runtime *runtime)
{
    int64_t system = read_system_clock(runtime);
    int64_t counted = read_monotonic_clock(runtime) + runtime->clock.offset;
    return llabs(system - counted) < JUMP_MIN ? system : counted;
}

int64_t runtime_uptime(const struct runtime *runtime)
{
    return runtime->fake_now ? runtime->fake_now : (int64_t)uv_now(&runtime->loop);
}

void runtime_advance(struct runtime *runtime, int64_t length)
{
    runtime->fake_now += length;
    tick(&runtime->timer);
}

void ticker_start(struct runtime *runtime, struct ticker *ticker, void (*run)(void *context),
                  void *context)
{
    *ticker = (struct ticker){.run = run, .context = context};
    list_append(&runtime->tickers, &ticker->link);
}

void ticker_stop(struct ticker *ticker)
{
    list_remove(&ticker->link);
}
