#include "server/runtime/steps.h"

#include "common/base/memory.h"
#include "tests/unit/support/test.h"

static struct script {
    struct steps steps;
    struct arena arena;
    struct error error;
    bool waits;
    char trace[32];
} script;

static void note(char mark)
{
    script.trace[strlen(script.trace)] = mark;
}

static bool count_to_two(struct steps *steps)
{
    int *count = STEPS_STATE(steps, int);
    STEPS (steps) {
        while (++*count <= 2) {
            note((char)('0' + *count));
            if (script.waits)
                steps_expect(steps);
            WAIT();
        }
        return true;
    }
}

static bool count_twice(struct steps *steps)
{
    STEPS (steps) {
        note('a');
        TRY(count_to_two(steps));
        note(steps->has_failed ? 'B' : 'b');
        AWAIT(count_to_two(steps));
        note('c');
        return true;
    }
}

static void end(struct steps *steps, bool succeeded)
{
    arena_free(steps->arena);
    note(succeeded ? '.' : '!');
}

static void start(bool waits)
{
    script = (struct script){
        .steps = {.run = count_twice, .end = end, .error = &script.error, .arena = &script.arena},
        .waits = waits};
    steps_run(&script.steps);
}

TEST(steps_that_need_not_wait_go_straight_to_their_end)
{
    start(false);
    ck_assert_str_eq(script.trace, "a12b12c.");
}

TEST(steps_go_on_where_they_waited_and_a_second_call_has_a_fresh_state)
{
    static const char *const traces[] = {"a1", "a12", "a12b1", "a12b12"};
    start(true);
    for (size_t i = 0; i < COUNT_OF(traces); i++) {
        ck_assert_str_eq(script.trace, traces[i]);
        steps_resume(&script.steps, NULL);
    }
    ck_assert_str_eq(script.trace, "a12b12c.");
}

TEST(a_failure_is_caught_by_try_and_passed_on_by_await)
{
    struct error error;
    error_format(&error, ERROR_BUSY, "Busy.");
    start(true);
    steps_resume(&script.steps, &error);
    ck_assert_str_eq(script.trace, "a1B1");
    error_format(&error, ERROR_DAMAGED, "Damaged.");
    steps_resume(&script.steps, &error);
    ck_assert_str_eq(script.trace, "a1B1!");
    ck_assert_str_eq(script.error.detail, "Damaged.");
}

static struct runtime runtime;

static void run_once(struct task *task)
{
    (void)task;
    note('2');
}

static void run_and_defer_again(struct task *task)
{
    note('1');
    task->done = run_once;
    runtime_defer(&runtime, task);
}

TEST(what_is_deferred_runs_in_order_and_what_that_defers_waits_for_the_next_turn)
{
    struct task first = {.done = run_and_defer_again};
    struct task second = {.done = run_once};
    script = (struct script){0};
    runtime_init(&runtime, 0);
    runtime_defer(&runtime, &first);
    runtime_defer(&runtime, &second);
    ck_assert_str_eq(script.trace, "");
    uv_run(&runtime.loop, UV_RUN_NOWAIT);
    ck_assert_str_eq(script.trace, "12");
    ck_assert_int_eq(uv_backend_timeout(&runtime.loop), 0);
    runtime_wait(&runtime);
    ck_assert_str_eq(script.trace, "122");
    runtime_close(&runtime);
}
