// Reading one game: as it is, as it was, or once it changes; and its setup.
#include "server/api/call/audit.h"
#include "server/api/call/sessions.h"
#include "server/api/games/game_access.h"
#include "server/api/games/game_setup.h"
#include "server/api/live/listeners.h"
#include "server/api/routes.h"

enum {
    WAIT_SECONDS_DEFAULT = 30,
    WAIT_SECONDS_MAX = 60
};

struct poll {
    struct listener listener;
    struct call *call;
    int after;
};

static bool reply(struct call *call)
{
    return call_reply_game(call, 200);
}

static bool reload_and_reply(struct call *call)
{
    return call_load_game(call, reply);
}

// The caller's token may have ended during the wait.
static bool reply_if_still_known(struct call *call)
{
    return sessions_still_know(call) ? reload_and_reply(call)
                                     : sessions_identify(call, reload_and_reply);
}

static void end_poll(struct listener *listener)
{
    struct call *call = CONTAINER_OF(listener, struct poll, listener)->call;
    listener_remove(listener);
    http_watch(call->exchange, (struct exchange_watch){0});
    call_run(call, reply_if_still_known);
}

static void on_change(struct listener *listener, struct game *game)
{
    if (game->version > CONTAINER_OF(listener, struct poll, listener)->after)
        end_poll(listener);
}

static bool wait_for_change(struct call *call, int after, int seconds)
{
    static const struct listener_kind kind = {
        .game_changed = on_change, .wake = end_poll, .close = end_poll};
    struct poll *poll = CALL_DATA(call, struct poll);
    poll->call = call;
    poll->after = after;
    if (!listener_add(&poll->listener, &kind, call, seconds * SECOND))
        return false;
    // It is read again after the wait, and meanwhile its setup may leave the cache.
    game_release(call->game);
    call->game = NULL;
    return true;
}

static bool get_game(struct call *call)
{
    int after = -1;
    int seconds = WAIT_SECONDS_DEFAULT;
    if (!query_read_int(&call->query, "after", 0, INT32_MAX, &after, &call->error) ||
        !query_read_int(&call->query, "wait", 0, INT32_MAX, &seconds, &call->error))
        return false;
    if (after >= 0 && query_get(&call->query, "version"))
        return call_fail(call, ERROR_INVALID_FIELD, "Give \"version\" or \"after\", not both.");
    if (after < 0 && query_get(&call->query, "wait"))
        return call_fail(call, ERROR_MISSING_FIELD,
                         "\"wait\" needs \"after\", the version that you have.");
    if (call->game->version <= after && seconds > 0)
        return wait_for_change(call, after,
                               seconds < WAIT_SECONDS_MAX ? seconds : WAIT_SECONDS_MAX);
    return call_go_to_version(call, reply);
}

const struct route game_routes[] = {
    {"GET", "/games/{id}", ACCESS_GAME_VIEWER, get_game, .query = "version after wait"},
    {"GET", "/games/{id}/setup", ACCESS_GAME_VIEWER, .handle = call_reply_setup},
    {"GET", "/admin/games/{id}/setup", ACCESS_GAME_ADMIN, call_reply_setup, .act = ACT_LOOK},
    {0},
};
