#include "server/runtime/pool.h"

#include "common/base/memory.h"
#include "tests/unit/support/test.h"

enum {
    JOBS = 8
};

// Each run waits at the gate, so that a test decides what is waiting when the next one starts.
static struct bench {
    struct runtime runtime;
    struct pool *pool;
    uv_thread_t loop_thread;
    uv_sem_t arrived;
    uv_sem_t gate;
    int finished;
    struct job {
        struct task task;
        int thread;
        int batch_size;
        int place;
    } jobs[JOBS];
} bench;

static void run(void *context, int thread, struct task *first)
{
    struct bench *shared = context;
    uv_sem_post(&shared->arrived);
    uv_sem_wait(&shared->gate);
    int size = 0;
    for (const struct task *task = first; task; task = task->next)
        size++;
    for (struct task *task = first; task; task = task->next) {
        struct job *job = CONTAINER_OF(task, struct job, task);
        job->thread = thread;
        job->batch_size = size;
    }
}

static void done(struct task *task)
{
    uv_thread_t self = uv_thread_self();
    ck_assert(uv_thread_equal(&self, &bench.loop_thread));
    ck_assert_int_gt(bench.runtime.busy, 0);
    CONTAINER_OF(task, struct job, task)->place = bench.finished++;
}

static void start(struct pool_config config)
{
    bench = (struct bench){.loop_thread = uv_thread_self()};
    runtime_init(&bench.runtime, 0);
    uv_sem_init(&bench.arrived, 0);
    uv_sem_init(&bench.gate, 0);
    config.run = run;
    config.context = &bench;
    bench.pool = pool_start(&bench.runtime, config);
}

static bool submit(int job)
{
    bench.jobs[job].task.done = done;
    return pool_submit(bench.pool, &bench.jobs[job].task);
}

static void let_all_finish(void)
{
    for (int i = 0; i < JOBS; i++)
        uv_sem_post(&bench.gate);
    while (bench.runtime.busy > 0)
        uv_run(&bench.runtime.loop, UV_RUN_ONCE);
}

static void stop(void)
{
    pool_close(bench.pool);
    runtime_close(&bench.runtime);
    uv_sem_destroy(&bench.arrived);
    uv_sem_destroy(&bench.gate);
}

TEST(what_waits_is_run_in_bounded_batches_and_finishes_in_order)
{
    start((struct pool_config){.threads = 1, .queue_max = JOBS, .batch_max = 3});
    ck_assert(submit(0));
    uv_sem_wait(&bench.arrived);
    for (int job = 1; job < JOBS; job++)
        ck_assert(submit(job));
    let_all_finish();
    static const int batch_sizes[JOBS] = {1, 3, 3, 3, 3, 3, 3, 1};
    for (int job = 0; job < JOBS; job++) {
        ck_assert_int_eq(bench.jobs[job].batch_size, batch_sizes[job]);
        ck_assert_int_eq(bench.jobs[job].place, job);
    }
    stop();
}

TEST(a_full_queue_refuses_until_its_work_is_done)
{
    start((struct pool_config){.threads = 1, .queue_max = 2});
    ck_assert(submit(0) && submit(1));
    ck_assert(!submit(2));
    ck_assert_int_eq(bench.runtime.busy, 2);
    let_all_finish();
    ck_assert_int_eq(bench.finished, 2);
    ck_assert_int_eq(bench.jobs[1].batch_size, 1);

    ck_assert(submit(2));
    let_all_finish();
    ck_assert_int_eq(bench.finished, 3);
    stop();
}

TEST(threads_work_at_the_same_time_and_know_their_numbers)
{
    start((struct pool_config){.threads = 3, .queue_max = JOBS, .low_priority = true});
    for (int job = 0; job < 3; job++) {
        ck_assert(submit(job));
        uv_sem_wait(&bench.arrived);
    }
    let_all_finish();
    int threads_seen = 0;
    for (int job = 0; job < 3; job++)
        threads_seen |= 1 << bench.jobs[job].thread;
    ck_assert_int_eq(threads_seen, 7);
    stop();
}

static bool has_left(void *context)
{
    return *(bool *)context;
}

TEST(a_fair_pool_drops_the_work_of_those_who_have_left_or_have_too_much)
{
    bool is_gone = false;
    start((struct pool_config){.threads = 1, .queue_max = 5, .is_fair = true});
    for (int job = 0; job < JOBS; job++)
        bench.jobs[job].task.patron.name = "greedy";
    bench.jobs[1].task.patron = (struct patron){"leaver", has_left, &is_gone};
    bench.jobs[6].task.patron.name = "modest";
    for (int job = 0; job < 5; job++)
        ck_assert(submit(job));
    ck_assert(!submit(5));
    ck_assert(submit(6));
    ck_assert_int_eq(bench.finished, 0);
    is_gone = true;
    let_all_finish();
    for (int job = 0; job < 7; job++) {
        ck_assert_int_eq(bench.jobs[job].task.was_dropped, job == 1 || job == 4);
        ck_assert_int_eq(bench.jobs[job].batch_size, job != 1 && job != 4 && job != 5);
    }
    ck_assert_int_lt(bench.jobs[6].place, bench.jobs[3].place);
    stop();
}
