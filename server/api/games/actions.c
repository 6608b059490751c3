// Listing, previewing and submitting actions.
#include <stdio.h>

#include "server/api/call/names.h"
#include "server/api/call/paging.h"
#include "server/api/games/game_access.h"
#include "server/api/routes.h"
#include "server/play/turns.h"

enum {
    ACTIONS_PER_PAGE_MAX = 1000
};

struct listing {
    const struct call *call;
    struct json_writer json;
    int64_t index;
    struct page page;
    bool has_more;
};

// The token decides who acts, so "player" is only checked, and then taken out.
static bool check_player(struct call *call)
{
    const char *player = NULL;
    if (!json_read_string(call->body, "player", &player, &call->error))
        return false;
    if (player && !text_equal(player, call->user.name) && !text_equal(player, call->user.id) &&
        !text_equal(call_name_key(call, player), call_name_key(call, call->user.name)))
        return call_fail(call, ERROR_NOT_YOUR_SEAT, "You are %s, and cannot act for %.130s.",
                         call->user.name, player);
    cJSON_DeleteItemFromObjectCaseSensitive(call->body, "player");
    return true;
}

static bool decide_action(struct call *call, struct draft *draft)
{
    return turn_act(draft, call->seat, call->data, &call->error);
}

static bool reply_with_preview(struct call *call)
{
    const struct rules *rules = &call->game->setup->rules;
    if (!call_check_fresh(call, call->game) || !turn_check_playable(call->game, &call->error))
        return false;
    struct json_writer json = api_begin_json(call->api);
    json_object_begin(&json);
    json_key(&json, "preview");
    if (!rules->ruleset->preview(rules->setup, call->game->state, call->seat, call->data, &json,
                                 &call->error))
        return false;
    json_object_end(&json);
    return call_reply_json(call, 200, &json);
}

static bool post_action(struct call *call)
{
    const struct rules *rules = &call->game->setup->rules;
    bool dry_run = false;
    if (!query_read_bool(&call->query, "dryRun", &dry_run, &call->error) || !check_player(call) ||
        !rules->ruleset->parse_action(rules->setup, call->body, CALL_DATA(call, union action_space),
                                      &call->error))
        return false;
    return dry_run ? reply_with_preview(call) : call_change_game(call, decide_action);
}

static bool list_action(void *context, const void *action)
{
    struct listing *listing = context;
    const struct call *call = listing->call;
    const struct rules *rules = &call->game->setup->rules;
    listing->has_more = listing->index - listing->page.cursor.key == listing->page.limit;
    if (listing->has_more)
        return false;
    if (listing->index++ >= listing->page.cursor.key)
        rules->ruleset->write_action(rules->setup, action, call->seat, call->seat, &listing->json);
    return true;
}

static bool get_legal(struct call *call)
{
    const struct game *game = call->game;
    if (!game_check_undamaged(game, &call->error))
        return false;
    const struct rules *rules = &game->setup->rules;
    struct listing listing = {.call = call};
    const struct cursor *start = &listing.page.cursor;
    int kind = ACTION_KIND_ANY;
    if (!call_read_page(call, ACTIONS_PER_PAGE_MAX, ACTIONS_PER_PAGE_MAX, &listing.page) ||
        !query_read_choice(&call->query, "action", rules->ruleset->action_kinds, &kind,
                           &call->error))
        return false;
    // A cursor is a place in the list, and the version that the list is of.
    struct cursor next = {0};
    snprintf(next.id, sizeof next.id, "%d", game->progress.fresh_since[call->seat]);
    if (start->key < 0 || (start->key > 0 && !text_equal(start->id, next.id)))
        return call_fail(call, ERROR_STALE, "The game has changed since that page. Start again.");

    listing.json = api_begin_json(call->api);
    page_begin(&listing.json);
    if (turn_check_playable(game, NULL))
        rules->ruleset->walk_legal(rules->setup, game->state, call->seat, kind, list_action,
                                   &listing);
    next.key = listing.index;
    page_end_items(&listing.json, listing.has_more ? &next : NULL);
    json_field_int(&listing.json, "version", game->version);
    json_object_end(&listing.json);
    return call_reply_json(call, 200, &listing.json);
}

static bool get_obstacles(struct call *call)
{
    const struct game *game = call->game;
    if (!game_check_undamaged(game, &call->error))
        return false;
    const struct rules *rules = &game->setup->rules;
    struct json_writer json = api_begin_json(call->api);
    json_object_begin(&json);
    json_field_array(&json, "obstacles");
    if (rules->ruleset->write_obstacles && turn_check_playable(game, NULL) &&
        seat_in(game->progress.to_move, call->seat))
        rules->ruleset->write_obstacles(rules->setup, game->state, call->seat, &json);
    json_array_end(&json);
    json_field_int(&json, "version", game->version);
    json_object_end(&json);
    return call_reply_json(call, 200, &json);
}

const struct route action_routes[] = {
    {"POST", "/games/{id}/actions", ACCESS_GAME_PLAYER, post_action, .query = "dryRun",
     .checks_own_body = true},
    {"GET", "/games/{id}/legal", ACCESS_GAME_PLAYER, get_legal, .query = "action limit cursor"},
    {"GET", "/games/{id}/obstacles", ACCESS_GAME_PLAYER, .handle = get_obstacles},
    {0},
};
