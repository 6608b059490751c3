// An admin's view of a game, and the repairs.
#include "server/api/game_access.h"
#include "server/api/names.h"
#include "server/api/routes.h"
#include "server/play/tables.h"
#include "server/play/undo.h"

enum {
    REASON_LENGTH_MAX = 300
};

static bool reply(struct call *call)
{
    return call_reply_game(call, 200);
}

static bool get_game(struct call *call)
{
    return call_go_to_version(call, reply);
}

static bool read_reason(struct call *call, const char **reason)
{
    return call_read_line(call, call->body, "reason", REASON_LENGTH_MAX, reason);
}

static bool decide_rewind(struct call *call, struct draft *draft)
{
    return rewind_apply(draft, call->past, *(const char **)call->data, &call->error);
}

static bool on_replayed(struct call *call)
{
    return call_change_game(call, decide_rewind);
}

static bool post_rewind(struct call *call)
{
    const char **reason = CALL_DATA(call, const char *);
    int version = 0;
    if (!json_require_int(call->body, "version", 1, call->game->version, &version, &call->error) ||
        !read_reason(call, reason))
        return false;
    if (!*reason)
        return call_fail(call, ERROR_MISSING_FIELD, "Give a \"reason\": the players will see it.");
    play_replay(call->api->play, call->game, version, version, &call->past,
                call_then(call, on_replayed));
    return true;
}

static bool decide_abort(struct call *call, struct draft *draft)
{
    const char *reason = NULL;
    return read_reason(call, &reason) && table_abort(draft, ENTRY_ABORTED, reason, &call->error);
}

static bool post_abort(struct call *call)
{
    return call_change_game(call, decide_abort);
}

const struct route admin_routes[] = {
    {"GET", "/admin/games/{id}", ACCESS_GAME_ADMIN, get_game, .query = "version"},
    {"POST", "/admin/games/{id}/rewind", ACCESS_GAME_ADMIN, post_rewind,
     .fields = FIELDS("version", "reason")},
    {"POST", "/admin/games/{id}/abort", ACCESS_GAME_ADMIN, post_abort, .fields = FIELDS("reason")},
    {0},
};
