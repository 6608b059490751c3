// Seats before the start, and the rematch after the end.
#include "server/play/tables.h"

#include "server/api/game_access.h"
#include "server/api/rate_limits.h"
#include "server/api/routes.h"
#include "server/api/seat_plans.h"

enum {
    JOINS_PER_HOUR = 300
};

struct rematch {
    struct change link;
    char id[ID_SIZE];
    int seat;
};

static bool decide_join(struct call *call, struct draft *draft)
{
    const char *invite = query_get(&call->query, "invite");
    return json_read_string(call->body, "invite", &invite, &call->error) &&
           table_join(draft, &call->user, invite ? text_or_null(invite) : NULL, &call->error);
}

static bool post_join(struct call *call)
{
    return rate_limit(call, (struct rate){"tries at joining", JOINS_PER_HOUR, HOUR},
                      call->user.id) &&
           call_change_game(call, decide_join);
}

static bool decide_leave(struct call *call, struct draft *draft)
{
    return table_leave(draft, call->user.id, &call->error);
}

static bool post_leave(struct call *call)
{
    return call_change_game(call, decide_leave);
}

static bool decide_abort(struct call *call, struct draft *draft)
{
    return table_call_off(draft, &call->error);
}

static bool post_abort(struct call *call)
{
    return call_change_game(call, decide_abort);
}

static bool decide_decline(struct call *call, struct draft *draft)
{
    if (!game_invitations_of(draft->game, call->user.id))
        return call_fail(call, ERROR_NOT_INVITED, "You have no invitation to this table.");
    return table_leave(draft, call->user.id, &call->error);
}

static bool post_decline(struct call *call)
{
    return call_change_game(call, decide_decline);
}

static bool decide_seat(struct call *call, struct draft *draft)
{
    const struct seat_plans *plans = call->data;
    int64_t index = SEATS_MAX;
    text_to_int(call->parameters[1], 0, SEATS_MAX, &index);
    return table_set_seat(draft, (int)index, &plans->seats[0], &call->error);
}

static bool change_seat(struct call *call)
{
    return call_change_game(call, decide_seat);
}

static bool put_seat(struct call *call)
{
    struct seat_plans *plans = CALL_DATA(call, struct seat_plans);
    if (!seat_plans_read(call, call->body, plans))
        return false;
    if (plans->seats[0].kind == SEAT_HUMAN)
        return call_fail(call, ERROR_INVALID_FIELD, "\"kind\" must be open, invite or bot.");
    return (!plans->invitees[0] || rate_limit_new_game(call)) &&
           seat_plans_resolve(call, change_seat);
}

static bool decide_invite(struct call *call, struct draft *draft)
{
    return table_change_invite(draft, text_equal(call->route->method, "POST"), &call->error);
}

static bool change_invite(struct call *call)
{
    return call_change_game(call, decide_invite);
}

static bool decide_link(void *context, struct draft *draft, struct error *error)
{
    const struct rematch *rematch = ((struct call *)context)->data;
    if (!game_check_undamaged(draft->game, error))
        return false;
    rematch_link(draft, rematch->seat, rematch->id);
    return true;
}

// The new table stands even if the old game could not be told; its players have invitations.
static void on_linked(void *context, struct game *old, const struct error *error)
{
    (void)old;
    (void)error;
    call_reply_game(context, 200);
}

static bool link_old_game(struct call *call)
{
    struct rematch *rematch = call->data;
    rematch->link = (struct change){.game_id = call->past->table.id,
                                    .actor_id = call->user.id,
                                    .decide = decide_link,
                                    .done = on_linked,
                                    .context = call};
    play_submit(call->api->play, &rematch->link);
    return true;
}

static bool decide_rematch(struct call *call, struct draft *draft)
{
    return rematch_open_or_join(draft, call->past, &call->user, &call->error);
}

// call->game is the rematch that was offered before, or else the old game itself.
static bool meet_at_new_table(struct call *call)
{
    struct rematch *rematch = call->data;
    if (call->game != call->past && rematch_has_room(call->game, call->user.id))
        TEXT_COPY(rematch->id, call->game->table.id);
    else
        rematch_make_id(call->past, rematch->id);
    return call_create_game(call, rematch->id, 200, decide_rematch, link_old_game);
}

static bool post_rematch(struct call *call)
{
    const struct game *old = call->game;
    if (!game_is_over(old) || !old->progress.started)
        return call_fail(call, ERROR_WRONG_STATUS,
                         "A rematch follows a game that has been played.");
    if (!rate_limit_new_game(call))
        return false;
    CALL_DATA(call, struct rematch)->seat = call->seat;
    call->past = game_hold(call->game);
    if (old->table.rematch_id[0])
        return call_read_game(call, old->table.rematch_id, meet_at_new_table);
    return meet_at_new_table(call);
}

const struct route table_routes[] = {
    {"POST", "/games/{id}/join", ACCESS_GAME_USER, post_join, .fields = FIELDS("invite")},
    {"POST", "/games/{id}/leave", ACCESS_GAME_USER, .handle = post_leave},
    {"POST", "/games/{id}/decline", ACCESS_GAME_USER, .handle = post_decline},
    {"POST", "/games/{id}/abort", ACCESS_GAME_HOST, .handle = post_abort},
    {"PUT", "/games/{id}/seats/{seat}", ACCESS_GAME_HOST, put_seat, .checks_own_body = true},
    {"POST", "/games/{id}/invite", ACCESS_GAME_HOST, .handle = change_invite},
    {"DELETE", "/games/{id}/invite", ACCESS_GAME_HOST, .handle = change_invite},
    {"POST", "/games/{id}/rematch", ACCESS_GAME_PLAYER, .handle = post_rematch},
    {0},
};
