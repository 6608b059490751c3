#include "server/runtime/runtime.h"

#include "tests/unit/support/test.h"

static void count_tick(void *count)
{
    ++*(int *)count;
}

static void stop_itself(void *ticker)
{
    ticker_stop(ticker);
}

TEST(moving_a_fake_clock_runs_the_tickers_that_have_not_stopped)
{
    struct runtime runtime;
    struct ticker brief;
    struct ticker counter;
    int ticks = 0;
    runtime_init(&runtime, DAY);
    ticker_start(&runtime, &brief, stop_itself, &brief);
    ticker_start(&runtime, &counter, count_tick, &ticks);
    int64_t uptime = runtime_uptime(&runtime);

    runtime_advance(&runtime, HOUR);
    ck_assert_int_eq(runtime_now(&runtime), DAY + HOUR);
    ck_assert_int_eq(runtime_uptime(&runtime) - uptime, HOUR);
    ck_assert_int_eq(ticks, 1);

    ticker_stop(&counter);
    runtime_advance(&runtime, HOUR);
    ck_assert_int_eq(ticks, 1);
    runtime_close(&runtime);
}

TEST(the_real_clock_is_in_milliseconds_and_ticks_by_itself)
{
    struct runtime runtime;
    struct ticker counter;
    int ticks = 0;
    runtime_init(&runtime, 0);
    ticker_start(&runtime, &counter, count_tick, &ticks);
    while (ticks == 0)
        uv_run(&runtime.loop, UV_RUN_ONCE);
    ck_assert_int_eq((runtime_now(&runtime) - time(NULL) * SECOND) / DAY, 0);
    runtime_close(&runtime);
}
