// Service time, the heartbeat that measures outages, and waking the games that are due.
#include "server/play/internal.h"
#include "server/runtime/log.h"

// The clock is read five times a second, so a longer silence means that the machine slept.
#define SILENCE_MAX MINUTE
// After a crash, an outage is overstated by at most this much.
#define BEAT_WITH_DEADLINES (2 * SECOND)
#define BEAT_WITHOUT_DEADLINES (10 * SECOND)

struct moment play_now(struct play *play)
{
    struct scheduler *scheduler = &play->scheduler;
    int64_t wall = runtime_now(play->runtime);
    if (!play->runtime->fake_now && wall - scheduler->seen_at > SILENCE_MAX)
        scheduler->downtime += wall - scheduler->seen_at;
    scheduler->seen_at = wall;
    return (struct moment){wall, wall - scheduler->downtime};
}

void scheduler_expect(struct play *play, int64_t due_at)
{
    play->scheduler.next_due_at = time_min(play->scheduler.next_due_at, due_at);
}

// While nothing can be stored nobody can move, so that is an outage too.
static void on_beaten(void *context, const struct error *error)
{
    struct play *play = context;
    struct scheduler *scheduler = &play->scheduler;
    scheduler->beating = false;
    if (!error)
        scheduler->stored_at = scheduler->heartbeat.seen_at - scheduler->heartbeat.downtime;
    else if (error->kind == ERROR_STORE_FAILED)
        scheduler->downtime = play_now(play).wall - scheduler->stored_at;
}

static void beat(struct play *play)
{
    struct scheduler *scheduler = &play->scheduler;
    scheduler->beating = true;
    scheduler->heartbeat.seen_at = play_now(play).wall;
    scheduler->heartbeat.downtime = scheduler->downtime;
    store_write_heartbeat(play->store, &scheduler->heartbeat,
                          (struct then){.run = on_beaten, .context = play});
}

static void on_swept(void *context, const struct error *error)
{
    struct play *play = context;
    struct due_games *due = &play->scheduler.due;
    play->scheduler.sweeping = false;
    // Those that were found stay due until their commits say otherwise.
    scheduler_expect(play, error || due->cursor.id[0] ? 0 : due->next_due_at);
    // The next sweep goes on from here, or games that wait for a bot or keep failing would hide
    // those that fell due after them.
    if (error || due->count < DUE_GAMES_MAX)
        due->cursor = (struct cursor){0};
    for (int i = 0; !error && i < due->count; i++)
        slots_tend(play, due->ids[i]);
}

static void sweep(struct play *play, struct moment now)
{
    struct scheduler *scheduler = &play->scheduler;
    scheduler->sweeping = true;
    scheduler->next_due_at = NEVER;
    if (!scheduler->due.cursor.id[0])
        scheduler->due.now = now.service;
    store_find_due_games(play->store, &scheduler->due,
                         (struct then){.run = on_swept, .context = play});
}

static int64_t beat_interval(const struct play *play)
{
    if (play->runtime->fake_now)
        return 1;
    // A beat is also how a server with no traffic learns that it can write again.
    if (store_is_failing(play->store))
        return SECOND;
    return play->scheduler.next_due_at == NEVER ? BEAT_WITHOUT_DEADLINES : BEAT_WITH_DEADLINES;
}

static void tick(void *context)
{
    struct play *play = context;
    struct scheduler *scheduler = &play->scheduler;
    struct moment now = play_now(play);
    if (play->runtime->stopping)
        return;
    if (!scheduler->beating &&
        llabs(now.wall - scheduler->heartbeat.seen_at) >= beat_interval(play))
        beat(play);
    if (!scheduler->sweeping && scheduler->next_due_at <= now.service)
        sweep(play, now);
}

static void keep_error(void *context, const struct error *error)
{
    *(struct error *)context = error ? *error : (struct error){0};
}

bool scheduler_start(struct play *play, struct error *error)
{
    struct scheduler *scheduler = &play->scheduler;
    struct heartbeat *last = &scheduler->heartbeat;
    store_read_heartbeat(play->store, last, (struct then){.run = keep_error, .context = error});
    runtime_wait(play->runtime);
    if (error->kind != ERROR_NONE)
        return false;
    scheduler->seen_at = runtime_now(play->runtime);
    int64_t outage = last->seen_at ? time_max(scheduler->seen_at - last->seen_at, 0) : 0;
    scheduler->downtime = last->downtime + outage;
    scheduler->stored_at = scheduler->seen_at - scheduler->downtime;
    if (outage > SILENCE_MAX)
        log_line("The server was down for %lld minutes. Deadlines have moved by as much.",
                 (long long)(outage / MINUTE));
    beat(play);
    runtime_wait(play->runtime);
    ticker_start(play->runtime, &scheduler->ticker, tick, play);
    return true;
}

void scheduler_stop(struct play *play)
{
    ticker_stop(&play->scheduler.ticker);
    runtime_wait(play->runtime);
    beat(play);
    runtime_wait(play->runtime);
}
