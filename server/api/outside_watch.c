#include "server/api/outside_watch.h"

#include "server/api/users.h"
#include "server/store/audit.h"

struct outside_watch {
    struct api *api;
    struct ticker ticker;
    int64_t next_at; // uptime; NEVER during a search
    struct outside_changes changes;
};

static void on_found(void *context, const struct error *error)
{
    struct outside_watch *watch = context;
    int count = error ? 0 : watch->changes.count;
    for (int i = 0; i < count; i++)
        api_forget_user(watch->api, watch->changes.user_ids[i]);
    watch->next_at =
        count == OUTSIDE_CHANGES_MAX ? 0 : runtime_uptime(watch->api->runtime) + SECOND;
}

static void tick(void *context)
{
    struct outside_watch *watch = context;
    struct runtime *runtime = watch->api->runtime;
    if (runtime->stopping || runtime_uptime(runtime) < watch->next_at)
        return;
    watch->next_at = NEVER;
    store_find_outside_changes(watch->api->store, &watch->changes,
                               (struct then){.run = on_found, .context = watch});
}

struct outside_watch *outside_watch_start(struct api *api)
{
    struct outside_watch *watch = memory_zeroed(sizeof *watch);
    watch->api = api;
    ticker_start(api->runtime, &watch->ticker, tick, watch);
    return watch;
}

void outside_watch_stop(struct outside_watch *watch)
{
    ticker_stop(&watch->ticker);
    free(watch);
}
