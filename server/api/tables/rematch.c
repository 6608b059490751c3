// POST /games/{id}/rematch. `call->past` is the game that has been played.
#include "common/rulesets.h"
#include "server/api/call/rate_limits.h"
#include "server/api/games/game_access.h"
#include "server/api/maps/map_work.h"
#include "server/api/routes.h"
#include "server/play/setup_cache.h"
#include "server/play/tables.h"

struct rematch {
    struct change link;
    char id[ID_SIZE];
    int seat;
    struct removal_query removal; // from the table that was offered before
    // The rest is for a game that was played under earlier rules.
    struct map_work renewal;
    struct stored_setup stored;
    char setup_id[DIGEST_SIZE];
    struct setup *renewed;
};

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
    const struct rematch *rematch = call->data;
    if (call->setup)
        draft->commit.setup = &rematch->stored;
    return rematch_open_or_join(draft, call->past, call->setup ? call->setup : call->past->setup,
                                &call->user, &call->error);
}

// call->game is the rematch that was offered before, or else the old game itself.
static bool meet_at_new_table(struct call *call)
{
    struct rematch *rematch = call->data;
    bool was_put_out = rematch->removal.found && rematch->removal.kind != ENTRY_DECLINED &&
                       rematch->removal.kind != ENTRY_LEFT;
    if (call->game != call->past && rematch_has_room(call->game, call->user.id, was_put_out))
        TEXT_COPY(rematch->id, call->game->table.id);
    else
        rematch_make_id(call->past, rematch->id);
    return call_create_game(call, rematch->id, 200, decide_rematch, link_old_game);
}

static bool on_offered_table_read(struct call *call)
{
    struct removal_query *removal = &((struct rematch *)call->data)->removal;
    removal->game_id = call->game->table.id;
    removal->user_id = call->user.id;
    store_find_removal(call->api->store, removal, call_then(call, meet_at_new_table));
    return true;
}

static bool find_table(struct call *call)
{
    const char *offered = call->past->table.rematch_id;
    return offered[0] ? call_read_game(call, offered, on_offered_table_read)
                      : meet_at_new_table(call);
}

// The newest rules load the definitions of all earlier ones.
static bool renew_setup(struct map_work *work)
{
    struct rematch *rematch = work->call->data;
    const struct ruleset *newest = rulesets_find(work->call->past->table.ruleset);
    setups_digest(rematch->setup_id, newest, &rematch->stored);
    rematch->stored.id = rematch->setup_id;
    rematch->renewed = setup_make(newest, &rematch->stored, &work->call->error);
    return rematch->renewed != NULL;
}

static bool on_setup_renewed(struct call *call)
{
    const struct rematch *rematch = call->data;
    call->setup = setup_cache_add(play_setups(call->api->play), rematch->renewed, call->user.id,
                                  &call->error);
    return call->setup && find_table(call);
}

static bool on_old_setup_read(struct call *call)
{
    struct rematch *rematch = call->data;
    rematch->renewal = (struct map_work){.run = renew_setup, .next = on_setup_renewed};
    return call_work_on_map(call, &rematch->renewal);
}

static bool post_rematch(struct call *call)
{
    const struct game *old = call->game;
    if (!game_is_over(old) || !old->progress.started)
        return call_fail(call, ERROR_WRONG_STATUS,
                         "A rematch follows a game that has been played.");
    if (!rate_limit_new_game(call))
        return false;
    struct rematch *rematch = CALL_DATA(call, struct rematch);
    rematch->seat = call->seat;
    call->past = game_hold(call->game);
    if (old->setup->rules.ruleset == rulesets_find(old->table.ruleset))
        return find_table(call);
    rematch->stored.id = old->table.setup_id;
    store_load_setup(call->api->store, &rematch->stored, call_then(call, on_old_setup_read));
    return true;
}

const struct route rematch_routes[] = {
    {"POST", "/games/{id}/rematch", ACCESS_GAME_PLAYER, .handle = post_rematch},
    {0},
};
