// What a bot would play in the caller's place.
#include <sodium.h>

#include "server/api/call/rate_limits.h"
#include "server/api/games/game_access.h"
#include "server/api/routes.h"
#include "server/play/thinkers.h"
#include "server/play/turns.h"

enum {
    HINTS_PER_MINUTE = 30
};

struct hint {
    struct thought thought;
    struct call *call;
    struct bytes action;
};

static void write_hint(const struct call *call, struct json_writer *json)
{
    const struct hint *hint = call->data;
    json->failed = hint->thought.failed;
    json_object_begin(json);
    json_key(json, "action");
    json_raw(json, hint->action.data, hint->action.size);
    json_field_int(json, "version", call->game->version);
    json_object_end(json);
}

static bool refuse_as_busy(struct call *call)
{
    return call_fail(call, ERROR_BUSY, "The bots are too busy to give a hint. Try again shortly.");
}

static bool is_outdated(const struct call *call)
{
    const struct game *latest = play_peek(call->api->play, call->game->table.id);
    return latest && latest->progress.fresh_since[call->seat] > call->game->version;
}

static bool is_unwanted(void *context)
{
    const struct call *call = context;
    return http_has_hung_up(call->exchange) || is_outdated(call);
}

static bool get_hint(struct call *call);

static void on_thought(struct thought *thought, struct bytes action)
{
    struct hint *hint = CONTAINER_OF(thought, struct hint, thought);
    struct call *call = hint->call;
    hint->action = action;
    if (action.size > 0 || thought->failed)
        call_reply(call, 200, write_hint);
    else if (is_outdated(call))
        call_load_game(call, get_hint); // for the game as it is now, if it still has a hint
    else
        call_run(call, refuse_as_busy);
}

static bool get_hint(struct call *call)
{
    if (!turn_check_playable(call->game, &call->error))
        return false;
    if (game_is_rated(call->game))
        return call_fail(call, ERROR_NOT_AVAILABLE, "A rated game has no hints.");
    if (!seat_in(call->game->progress.to_move, call->seat))
        return call_fail(call, ERROR_NOT_YOUR_TURN, "It is not your turn.");
    if (!rate_limit(call, (struct rate){"hints", HINTS_PER_MINUTE, MINUTE}, call->user.id))
        return false;
    struct hint *hint = CALL_DATA(call, struct hint);
    hint->call = call;
    hint->thought.game = call->game;
    hint->thought.seat = call->seat;
    hint->thought.level = BOT_HARD;
    hint->thought.patron = (struct patron){call->user.id, is_unwanted, call};
    hint->thought.done = on_thought;
    randombytes_buf(&hint->thought.rng, sizeof hint->thought.rng);
    return thinkers_submit(play_thinkers(call->api->play), &hint->thought) || refuse_as_busy(call);
}

const struct route hint_routes[] = {
    {"GET", "/games/{id}/hint", ACCESS_GAME_PLAYER, .handle = get_hint},
    {0},
};
