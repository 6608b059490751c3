#include "server/play/thinkers.h"

#include <time.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "server/runtime/text.h"

enum {
    THREADS_MAX = 8,
    WAITING_MAX = 4096,
    WAITING_FOR_ONE_OWNER_MAX = 256
};

// In the thread's own CPU time, so a busy machine makes a bot slower but not weaker. They are half
// as much again as the budgets in nodes should take.
static const int64_t time_caps[BOT_LEVEL_COUNT] = {
    [BOT_EASY] = 150, [BOT_HARD] = 150, [BOT_EXPERT] = 1500};

struct owner {
    struct map_node node;
    struct list turn;
    struct list waiting;
    int count;
    char id[ID_SIZE];
};

struct thinkers {
    struct runtime *runtime;
    struct pool *pool;
    struct ticker ticker;
    struct map owners;
    struct list turns; // of owners, the next first
    struct list running;
    int idle_threads;
    struct queue_metrics load; // those that are waiting
};

struct watch {
    struct thought *thought;
    int64_t stop_at;
};

static int64_t thread_time(void)
{
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return used.tv_sec * SECOND + used.tv_nsec / 1000000;
}

static bool should_stop(void *context)
{
    const struct watch *watch = context;
    return atomic_load(&watch->thought->cancelled) || thread_time() >= watch->stop_at;
}

static void think(void *context, int thread, struct task *task)
{
    (void)context;
    (void)thread;
    struct thought *thought = CONTAINER_OF(task, struct thought, task);
    const struct rules *rules = &thought->game->setup->rules;
    struct bot_budget budget = bot_usual_budget(thought->level, rules->ruleset);
    struct watch watch = {thought, thread_time() + time_caps[thought->level]};
    budget.should_stop = should_stop;
    budget.context = &watch;
    if (!atomic_load(&thought->cancelled))
        bot_choose(thought->level, &budget, rules, thought->game->state, thought->seat,
                   &thought->rng, &thought->action);
}

static struct thought *take_next(struct thinkers *thinkers)
{
    struct owner *owner = CONTAINER_OF(list_shift(&thinkers->turns), struct owner, turn);
    struct thought *thought = CONTAINER_OF(list_shift(&owner->waiting), struct thought, link);
    thinkers->load.length--;
    if (--owner->count > 0) {
        list_append(&thinkers->turns, &owner->turn);
    } else {
        map_remove(&thinkers->owners, &owner->node);
        free(owner);
    }
    return thought;
}

static void fill_threads(struct thinkers *thinkers)
{
    for (; thinkers->idle_threads > 0 && thinkers->load.length > 0; thinkers->idle_threads--) {
        struct thought *thought = take_next(thinkers);
        if (thinkers->runtime->stopping)
            thought_cancel(thought);
        list_append(&thinkers->running, &thought->link);
        pool_submit(thinkers->pool, &thought->task);
    }
}

static void on_thought(struct task *task)
{
    struct thought *thought = CONTAINER_OF(task, struct thought, task);
    struct thinkers *thinkers = thought->thinkers;
    list_remove(&thought->link);
    thinkers->idle_threads++;
    fill_threads(thinkers);
    thought->done(thought, atomic_load(&thought->cancelled) ? NULL : &thought->action);
}

bool thinkers_submit(struct thinkers *thinkers, struct thought *thought, const char *owner_id)
{
    struct map_node *node = map_find(&thinkers->owners, owner_id);
    struct owner *owner = node ? CONTAINER_OF(node, struct owner, node) : NULL;
    if (thinkers->load.length == WAITING_MAX ||
        (owner && owner->count == WAITING_FOR_ONE_OWNER_MAX)) {
        thinkers->load.refused++;
        return false;
    }
    if (!owner) {
        owner = memory_zeroed(sizeof *owner);
        TEXT_COPY(owner->id, owner_id);
        list_init(&owner->waiting);
        map_insert(&thinkers->owners, &owner->node, owner->id);
        list_append(&thinkers->turns, &owner->turn);
    }
    thought->thinkers = thinkers;
    thought->task.done = on_thought;
    list_append(&owner->waiting, &thought->link);
    owner->count++;
    thinkers->load.length++;
    fill_threads(thinkers);
    return true;
}

static void cancel_if_stopping(void *context)
{
    struct thinkers *thinkers = context;
    if (!thinkers->runtime->stopping)
        return;
    LIST_EACH (link, &thinkers->running)
        thought_cancel(CONTAINER_OF(link, struct thought, link));
}

struct thinkers *thinkers_start(struct runtime *runtime)
{
    struct thinkers *thinkers = memory_zeroed(sizeof *thinkers);
    // One core is left to the loop.
    int threads = (int)time_min(time_max(sysconf(_SC_NPROCESSORS_ONLN) - 1, 1), THREADS_MAX);
    thinkers->runtime = runtime;
    thinkers->idle_threads = threads;
    thinkers->pool = pool_start(
        runtime, (struct pool_config){
                     .threads = threads, .queue_max = threads, .low_priority = true, .run = think});
    thinkers->load = (struct queue_metrics){.name = "bots", .limit = WAITING_MAX};
    list_append(&runtime->metrics.queues, &thinkers->load.link);
    map_init(&thinkers->owners);
    list_init(&thinkers->turns);
    list_init(&thinkers->running);
    ticker_start(runtime, &thinkers->ticker, cancel_if_stopping, thinkers);
    return thinkers;
}

void thinkers_close(struct thinkers *thinkers)
{
    ticker_stop(&thinkers->ticker);
    list_remove(&thinkers->load.link);
    pool_close(thinkers->pool);
    map_free(&thinkers->owners);
    free(thinkers);
}
