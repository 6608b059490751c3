// Reading one game: as it is, as it was, or once it changes.
#include "server/api/call/sessions.h"
#include "server/api/games/game_access.h"
#include "server/api/live/listeners.h"
#include "server/api/routes.h"

enum {
    WAIT_SECONDS_DEFAULT = 30,
    WAIT_SECONDS_MAX = 60
};

struct poll {
    struct listener listener;
    struct call *call;
    int after; // or -1
    int seconds;
};

static void end_poll(struct listener *listener)
{
    struct call *call = CONTAINER_OF(listener, struct poll, listener)->call;
    listener_remove(listener);
    http_watch(call->exchange, (struct exchange_watch){0});
    steps_resume(&call->steps, NULL);
}

static void on_change(struct listener *listener, struct game *game)
{
    if (game->version > CONTAINER_OF(listener, struct poll, listener)->after)
        end_poll(listener);
}

static bool read_poll(struct call *call, struct poll *poll)
{
    poll->call = call;
    poll->after = -1;
    poll->seconds = WAIT_SECONDS_DEFAULT;
    if (!query_read_int(&call->query, "after", 0, INT32_MAX, &poll->after, &call->error) ||
        !query_read_int(&call->query, "wait", 0, INT32_MAX, &poll->seconds, &call->error))
        return false;
    if (poll->after >= 0 && query_get(&call->query, "version"))
        return call_fail(call, ERROR_INVALID_FIELD, "Give \"version\" or \"after\", not both.");
    if (poll->after < 0 && query_get(&call->query, "wait"))
        return call_fail(call, ERROR_MISSING_FIELD,
                         "\"wait\" needs \"after\", the version that you have.");
    return true;
}

static bool await_change(struct call *call, struct poll *poll)
{
    static const struct listener_kind kind = {
        .game_changed = on_change, .wake = end_poll, .close = end_poll};
    STEPS (&call->steps) {
        if (!listener_add(&poll->listener, &kind, call,
                          time_min(poll->seconds, WAIT_SECONDS_MAX) * SECOND))
            return false;
        // It is read again after the wait, and meanwhile its setup may leave the cache.
        game_release(call->game);
        call->game = NULL;
        steps_expect(&call->steps);
        WAIT();
        if (!sessions_still_know(call))
            AWAIT(sessions_identify(call));
        AWAIT(call_load_game(call));
        return true;
    }
}

static bool get_game(struct call *call)
{
    struct poll *poll = CALL_STATE(call, struct poll);
    STEPS (&call->steps) {
        if (!read_poll(call, poll))
            return false;
        if (call->game->version <= poll->after && poll->seconds > 0)
            AWAIT(await_change(call, poll));
        else
            AWAIT(call_go_to_asked_version(call));
        return call_reply_game(call, 200);
    }
}

const struct route game_routes[] = {
    {"GET", "/games/{id}", ACCESS_GAME_VIEWER, get_game, .query = "version after wait"},
    {0},
};
