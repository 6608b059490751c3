// Has the store delete the setups that no game needs, a few at a time.
#include "server/play/internal.h"

#define INTERVAL MINUTE

static void on_swept(void *context, const struct error *error)
{
    struct play *play = context;
    play->sweeper.is_sweeping = false;
    arena_free(&play->sweeper.arena);
    if (!error && play->sweeper.sweep.has_more)
        sweeper_hurry(play);
}

static void tick(void *context)
{
    struct play *play = context;
    struct sweeper *sweeper = &play->sweeper;
    int64_t uptime = runtime_uptime(play->runtime);
    if (sweeper->is_sweeping || uptime < sweeper->due_at || play->runtime->stopping)
        return;
    sweeper->is_sweeping = true;
    sweeper->due_at = uptime + INTERVAL;
    sweeper->sweep.now = runtime_now(play->runtime);
    store_sweep_setups(play->store, &sweeper->sweep,
                       (struct then){.run = on_swept, .context = play, .arena = &sweeper->arena});
}

void sweeper_start(struct play *play)
{
    play->sweeper.due_at = runtime_uptime(play->runtime) + INTERVAL;
    ticker_start(play->runtime, &play->sweeper.ticker, tick, play);
}

void sweeper_stop(struct play *play)
{
    ticker_stop(&play->sweeper.ticker);
}

void sweeper_hurry(struct play *play)
{
    play->sweeper.due_at = 0;
}
