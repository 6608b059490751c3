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
    struct referee referee;
    struct json_writer json;
    int64_t index;
    struct page page;
    bool has_more;
};

struct preview {
    struct offload work;
    struct call *call;
    struct bytes text;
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

// A malformed action is refused here, before it waits in the game's queue.
static bool check_form(struct call *call)
{
    struct referee referee = game_referee(call->game);
    union action_space action;
    bool is_sound = referee_parse_action(&referee, call->body, &action, &call->error);
    return game_referee_end(call->game, &referee, &call->error) && is_sound;
}

static bool write_preview(struct offload *work)
{
    struct preview *preview = CONTAINER_OF(work, struct preview, work);
    struct call *call = preview->call;
    struct referee referee = game_referee(call->game);
    union action_space action;
    struct buffer text = {0};
    struct buffer deed = {0};
    bool is_allowed = referee_parse_action(&referee, call->body, &action, &call->error) &&
                      referee_preview(&referee, call->game->state, call->seat, &action,
                                      &(struct json_writer){.out = &text}, &call->error);
    json_tree(&(struct json_writer){.out = &deed}, call->body);
    bool is_sound =
        game_referee_end_deed(call->game, &referee, call->seat, buffer_text(&deed), &call->error);
    preview->text = arena_copy(&call->arena, buffer_bytes(&text));
    buffer_free(&text);
    buffer_free(&deed);
    return is_sound && is_allowed;
}

WRITER(preview_reply, const struct preview, preview)
{
    json_object_begin(json);
    json_key(json, "preview");
    json_raw(json, preview->text.data, preview->text.size);
    json_object_end(json);
}

// A script may take milliseconds, and previews wait in no game's queue, so those are off the loop.
static bool reply_with_preview(struct call *call)
{
    struct preview *preview = CALL_STATE(call, struct preview);
    STEPS (&call->steps) {
        if (!call_check_fresh(call, call->game) || !turn_check_playable(call->game, &call->error))
            return false;
        preview->call = call;
        preview->work.run = write_preview;
        preview->work.busy = "Too many previews are waiting. Try again shortly.";
        if (call->game->setup->rules.ruleset->script
                ? !offload_start(&call->steps, call->api->packers, &preview->work)
                : !write_preview(&preview->work))
            return false;
        WAIT();
        return call_reply(call, 200, preview_reply(preview));
    }
}

static bool post_action(struct call *call)
{
    bool dry_run = false;
    STEPS (&call->steps) {
        if (!query_read_bool(&call->query, "dryRun", &dry_run, &call->error) ||
            !check_player(call) || !check_form(call))
            return false;
        if (dry_run) {
            AWAIT(reply_with_preview(call));
            return true;
        }
        AWAIT_GAME_CHANGE(call, turn_act(draft, call->seat, call->body, &call->error));
        return call_reply_game(call, 200);
    }
}

static bool list_action(void *context, const void *action)
{
    struct listing *listing = context;
    const struct call *call = listing->call;
    listing->has_more = listing->index - listing->page.cursor.key == listing->page.limit;
    if (listing->has_more)
        return false;
    if (listing->index++ >= listing->page.cursor.key)
        referee_write_action(&listing->referee, action, call->seat, call->seat, &listing->json);
    return true;
}

static bool get_legal(struct call *call)
{
    const struct game *game = call->game;
    if (!game_check_undamaged(game, &call->error))
        return false;
    struct listing listing = {.call = call};
    const struct cursor *start = &listing.page.cursor;
    const char *only = query_get(&call->query, "action");
    int kind = ACTION_KIND_ANY;
    if (!call_read_page(call, ACTIONS_PER_PAGE_MAX, ACTIONS_PER_PAGE_MAX, &listing.page) ||
        (only && !forms_choose(game->setup->rules.ruleset->forms->actions, "action", only, &kind,
                               &call->error)))
        return false;
    // A cursor is a place in the list, and the version that the list is of.
    struct cursor next = {0};
    snprintf(next.id, sizeof next.id, "%d", game->progress.fresh_since[call->seat]);
    if (start->key < 0 || (start->key > 0 && !text_equal(start->id, next.id)))
        return call_fail(call, ERROR_STALE, "The game has changed since that page. Start again.");

    listing.json = api_begin_json(call->api);
    page_begin(&listing.json);
    listing.referee = game_referee(game);
    if (turn_check_playable(game, NULL))
        ASK(&listing.referee, walk_legal, game->state, call->seat, kind, list_action, &listing);
    next.key = listing.index;
    page_end_items(&listing.json, listing.has_more ? &next : NULL);
    json_field_int(&listing.json, "version", game->version);
    json_object_end(&listing.json);
    return game_referee_end(game, &listing.referee, &call->error) &&
           call_reply_json(call, 200, &listing.json);
}

static bool get_obstacles(struct call *call)
{
    const struct game *game = call->game;
    if (!game_check_undamaged(game, &call->error))
        return false;
    struct referee referee = game_referee(game);
    struct json_writer json = api_begin_json(call->api);
    json_object_begin(&json);
    json_field_array(&json, "obstacles");
    if (referee.ruleset->write_obstacles && turn_check_playable(game, NULL) &&
        seat_in(game->progress.to_move, call->seat))
        ASK(&referee, write_obstacles, game->state, call->seat, &json);
    json_array_end(&json);
    json_field_int(&json, "version", game->version);
    json_object_end(&json);
    return game_referee_end(game, &referee, &call->error) && call_reply_json(call, 200, &json);
}

const struct route action_routes[] = {
    {"POST", "/games/{id}/actions", ACCESS_GAME_PLAYER, post_action, .query = "dryRun",
     .checks_own_body = true},
    {"GET", "/games/{id}/legal", ACCESS_GAME_PLAYER, get_legal, .query = "action limit cursor"},
    {"GET", "/games/{id}/obstacles", ACCESS_GAME_PLAYER, .handle = get_obstacles},
    {0},
};
