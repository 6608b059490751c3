// GET /me/sync: the caller's games that differ from what their cursor says they have.
//
// A move leaves no trace for this, and nothing is stored for an app. Instead:
//
// - The live games and the latest to end are *followed*. The cursor has a fingerprint of each as it
//   was sent, so any difference shows, whoever wrote it, whenever, or even if only time has passed.
// - A game that ends or is no longer the caller's is *settled*. There is no limit to those, so the
//   store numbers their changes, and the cursor has the number up to which they have been sent.
//
// A page has the settled games first, and then the followed ones by id. The next page goes on after
// the last of those, so that games which keep changing cannot hold back the rest.
#include <sodium.h>

#include "server/api/games/game_access.h"
#include "server/api/live/sync_cursor.h"
#include "server/api/routes.h"
#include "server/store/games/setups.h"

enum {
    PAGE_GAMES_MAX = 100,
    PAGE_BYTES = 512 * 1024, // the game that passes this is the last
    TURN_NANOSECONDS = 1000000
};

// How the app stands with a followed game.
enum standing {
    LACKS_IT,
    HAS_IT,
    WAS_REFUSED_IT // as it is now; it is tried again if a page has room
};

struct copy {
    enum standing standing;
    struct fingerprint fingerprint;
    bool is_in_page;
};

enum outcome {
    SENT,
    REMOVED,
    UNAVAILABLE
};

struct item {
    const char *id;
    struct own_side own;
    enum outcome outcome;
    struct bytes head; // with the next, its JSON, parted at GAME_WALL
    struct bytes position;
};

struct sync {
    struct call *call;
    struct sync_cursor cursor;
    struct sync_query query;
    struct moment now;
    struct copy *copies; // by followed game

    struct task pause;
    uint64_t turn_ends_at; // by uv_hrtime

    int at; // in the list that is being gone through
    struct item items[PAGE_GAMES_MAX];
    int count;
    size_t size;
    bool has_more;
    const char *next;
    const char *since;
};

static struct game_view view_of(const struct sync *sync, const struct game *game)
{
    const char *user_id = sync->call->user.id;
    return (struct game_view){game, user_id, game_pick_seat(game, game_seats_of(game, user_id)),
                              sync->now};
}

static struct fingerprint take_fingerprint(const struct sync *sync, const struct game *game,
                                           struct own_side own)
{
    struct game_view view = view_of(sync, game);
    struct buffer text = {0};
    struct json_writer json = {.out = &text};
    game_write_traits(&view, &json);
    json_field_int(&json, "unread", own.unread);
    json_field_bool(&json, "hidden", own.is_hidden);
    unsigned char digest[crypto_generichash_BYTES_MIN];
    crypto_generichash(digest, sizeof digest, (const unsigned char *)text.data, text.size, NULL, 0);
    buffer_free(&text);
    struct fingerprint fingerprint;
    memcpy(&fingerprint, digest, sizeof fingerprint);
    return fingerprint;
}

static struct fingerprint take_fingerprint_of_row(struct sync_query *query,
                                                  const struct game_row *row, struct own_side own)
{
    struct game summary = {0};
    game_read_row(&summary, row);
    return take_fingerprint(CONTAINER_OF(query, struct sync, query), &summary, own);
}

static struct fingerprint as_refused(struct fingerprint fingerprint)
{
    fingerprint.bytes[0] ^= 1;
    return fingerprint;
}

static void compare_followed(struct sync *sync)
{
    size_t size = (size_t)sync->query.followed_count * sizeof *sync->copies;
    sync->copies = arena_alloc(&sync->call->arena, size);
    for (int i = 0; i < sync->query.followed_count; i++) {
        const struct followed_game *followed = &sync->query.followed[i];
        struct copy *copy = &sync->copies[i];
        copy->fingerprint = followed->fingerprint;
        if (sync_cursor_has(&sync->cursor, copy->fingerprint) ||
            (followed->own.is_hidden && sync->query.is_first))
            copy->standing = HAS_IT;
        else if (sync_cursor_has(&sync->cursor, as_refused(copy->fingerprint)))
            copy->standing = WAS_REFUSED_IT;
    }
}

static bool is_theirs(const struct game *game, const char *user_id)
{
    return text_equal(game->table.host_id, user_id) || game_seats_of(game, user_id) ||
           game_invitations_of(game, user_id);
}

static enum outcome write_item(struct sync *sync, struct item *item, const struct game *game)
{
    struct call *call = sync->call;
    if (!is_theirs(game, call->user.id))
        return REMOVED;
    if (game->damaged && game->progress.status != GAME_ABORTED && !setup_was_dropped(&game->table))
        return UNAVAILABLE;
    sync->now = play_now(call->api->play);
    struct game_view view = view_of(sync, game);
    struct json_writer json = api_begin_json(call->api);
    game_write(&view, &json);
    sync->size += json.out->size;
    if (json.failed)
        return UNAVAILABLE;
    struct bytes text = arena_copy(&call->arena, buffer_bytes(json.out));
    const char *wall = strstr(text.data, GAME_WALL);
    item->head = (struct bytes){text.data, (size_t)(wall - text.data)};
    item->position = (struct bytes){wall, text.size - item->head.size};
    return SENT;
}

static void end_pause(struct task *task)
{
    struct sync *sync = CONTAINER_OF(task, struct sync, pause);
    sync->turn_ends_at = uv_hrtime() + TURN_NANOSECONDS;
    steps_resume(&sync->call->steps, NULL);
}

// Games that are in the cache need no wait, so a page of them would hold the loop. WAIT for it.
static void give_way(struct sync *sync)
{
    if (uv_hrtime() < sync->turn_ends_at)
        return;
    sync->pause.done = end_pause;
    steps_expect(&sync->call->steps);
    runtime_defer(sync->call->api->runtime, &sync->pause);
}

// A fault of one game is not the request's.
static bool read_item(struct sync *sync, struct item *item, bool is_over)
{
    struct call *call = sync->call;
    STEPS (&call->steps) {
        give_way(sync);
        WAIT();
        // It may never be looked at again, and the cache may not yet have heard of its last change.
        if (is_over)
            play_distrust_game(call->api->play, item->id);
        TRY(call_read_game(call, item->id));
        if (!call->steps.has_failed)
            item->outcome = write_item(sync, item, call->game);
        else if (call->error.kind == ERROR_DAMAGED || rules_have_failed(&call->error))
            item->outcome = UNAVAILABLE;
        else if (call->error.kind != ERROR_NOT_FOUND)
            return false;
        return true;
    }
}

// The game may have moved on since the snapshot, and what counts is what was sent.
static void note_item(const struct sync *sync, const struct item *item, struct copy *copy)
{
    copy->is_in_page = true;
    if (item->outcome == SENT)
        copy->fingerprint = take_fingerprint(sync, sync->call->game, item->own);
    if (item->outcome == UNAVAILABLE)
        copy->standing = WAS_REFUSED_IT;
    else
        copy->standing = item->outcome == SENT || item->own.is_hidden ? HAS_IT : LACKS_IT;
}

static bool is_full(const struct sync *sync)
{
    return sync->count == sync->query.limit || sync->size >= PAGE_BYTES;
}

static struct copy *find_copy(const struct sync *sync, const char *id)
{
    for (int i = 0; i < sync->query.followed_count; i++) {
        if (text_equal(sync->query.followed[i].id, id))
            return &sync->copies[i];
    }
    return NULL;
}

static bool add_settled_game(struct sync *sync, const struct settled_game *game)
{
    struct copy *copy = find_copy(sync, game->id);
    struct item *item = &sync->items[sync->count];
    STEPS (&sync->call->steps) {
        sync->cursor.settled_up_to = game->number;
        if (copy && copy->standing == HAS_IT)
            return true;
        *item = (struct item){.id = game->id, .own = game->own, .outcome = REMOVED};
        if (game->is_theirs && !game->own.is_hidden)
            AWAIT(read_item(sync, item, true));
        if (copy)
            note_item(sync, item, copy);
        sync->count++;
        return true;
    }
}

static bool add_settled(struct sync *sync)
{
    const struct sync_query *query = &sync->query;
    STEPS (&sync->call->steps) {
        for (sync->at = 0; sync->at < query->settled_count && !is_full(sync); sync->at++)
            AWAIT(add_settled_game(sync, &query->settled[sync->at]));
        sync->has_more = sync->at < query->settled_count || query->has_more_settled;
        if (!sync->has_more)
            sync->cursor.settled_up_to = query->latest.number;
        return true;
    }
}

// Moves on to the next followed game that is wanted, if there is one.
static bool find_followed(struct sync *sync, enum standing standing, const char *after)
{
    for (; sync->at < sync->query.followed_count; sync->at++) {
        const struct copy *copy = &sync->copies[sync->at];
        if (copy->standing == standing && !copy->is_in_page &&
            strcmp(sync->query.followed[sync->at].id, after) > 0)
            return true;
    }
    return false;
}

static bool add_followed_game(struct sync *sync)
{
    const struct followed_game *game = &sync->query.followed[sync->at];
    struct item *item = &sync->items[sync->count];
    STEPS (&sync->call->steps) {
        *item = (struct item){.id = game->id, .own = game->own, .outcome = REMOVED};
        if (!game->own.is_hidden)
            AWAIT(read_item(sync, item, game->is_over));
        note_item(sync, item, &sync->copies[sync->at]);
        sync->count++;
        return true;
    }
}

static bool add_followed(struct sync *sync)
{
    char *after = sync->cursor.after;
    STEPS (&sync->call->steps) {
        for (sync->at = 0; find_followed(sync, LACKS_IT, after) && !is_full(sync);) {
            AWAIT(add_followed_game(sync));
            text_copy(after, ID_SIZE, sync->query.followed[sync->at].id);
        }
        sync->has_more = sync->at < sync->query.followed_count;
        for (sync->at = 0; find_followed(sync, WAS_REFUSED_IT, "") && !is_full(sync);)
            AWAIT(add_followed_game(sync));
        return true;
    }
}

static void print_cursors(struct sync *sync)
{
    struct sync_cursor *cursor = &sync->cursor;
    cursor->seen = sync->query.latest;
    cursor->count = 0;
    for (int i = 0; i < sync->query.followed_count; i++) {
        const struct copy *copy = &sync->copies[i];
        if (copy->standing != LACKS_IT)
            cursor->fingerprints[cursor->count++] =
                copy->standing == HAS_IT ? copy->fingerprint : as_refused(copy->fingerprint);
    }
    sync->next = sync->has_more ? sync_cursor_print(cursor, &sync->call->arena) : NULL;
    cursor->after[0] = '\0';
    sync->since = sync_cursor_print(cursor, &sync->call->arena);
}

static void write_ids(const struct sync *sync, const char *key, enum outcome outcome,
                      struct json_writer *json)
{
    json_field_array(json, key);
    for (const struct item *item = sync->items; item < sync->items + sync->count; item++) {
        if (item->outcome == outcome)
            json_string(json, item->id);
    }
    json_array_end(json);
}

// A position has a line to itself, and so is compressed apart from all names.
WRITER(page_reply, const struct sync, sync)
{
    const struct item *end = sync->items + sync->count;
    json_object_begin(json);
    json_field_array(json, "items");
    for (const struct item *item = sync->items; item < end; item++) {
        if (item->outcome != SENT)
            continue;
        json_raw(json, item->head.data, item->head.size);
        buffer_append_char(json->out, '\n');
        buffer_append(json->out, item->position.data, item->position.size);
        buffer_append_char(json->out, '\n');
    }
    json_array_end(json);
    json_field_object(json, "unread");
    for (const struct item *item = sync->items; item < end; item++) {
        if (item->outcome == SENT)
            json_field_int(json, item->id, item->own.unread);
    }
    json_object_end(json);
    write_ids(sync, "removed", REMOVED, json);
    write_ids(sync, "unavailable", UNAVAILABLE, json);
    json_field_string(json, "next", sync->next);
    json_field_string(json, "since", sync->since);
    json_object_end(json);
    buffer_append_char(json->out, '\n');
}

static bool read_request(struct call *call, struct sync *sync)
{
    const char *name = query_get(&call->query, "cursor") ? "cursor" : "since";
    const char *text = query_get(&call->query, name);
    int limit = PAGE_GAMES_MAX;
    if (!query_read_int(&call->query, "limit", 1, INT32_MAX, &limit, &call->error))
        return false;
    if (text && !sync_cursor_parse(&sync->cursor, text, &call->arena))
        return call_fail(call, ERROR_INVALID_FIELD, "\"%s\" must be as an earlier reply gave it.",
                         name);
    sync->call = call;
    sync->now = play_now(call->api->play);
    sync->query = (struct sync_query){.user_id = call->user.id,
                                      .is_first = !text,
                                      .take_fingerprint = take_fingerprint_of_row,
                                      .seen = sync->cursor.seen,
                                      .settled_up_to = sync->cursor.settled_up_to,
                                      .limit = limit < PAGE_GAMES_MAX ? limit : PAGE_GAMES_MAX};
    return true;
}

static bool get_sync(struct call *call)
{
    struct sync *sync = CALL_STATE(call, struct sync);
    STEPS (&call->steps) {
        if (!read_request(call, sync))
            return false;
        AWAIT_STORE(store_read_sync, call->api->store, &sync->query);
        compare_followed(sync);
        AWAIT(add_settled(sync));
        if (!sync->has_more)
            AWAIT(add_followed(sync));
        print_cursors(sync);
        return call_reply_walled_lines(call, page_reply(sync));
    }
}

const struct route sync_routes[] = {
    {"GET", "/me/sync", ACCESS_USER, get_sync, .query = "since cursor limit"},
    {0},
};
