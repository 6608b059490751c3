#include "server/api/games/game_files.h"

#include "server/api/call/audit.h"
#include "server/api/call/idempotency.h"
#include "server/api/call/large_replies.h"
#include "server/api/call/rate_limits.h"
#include "server/api/games/game_access.h"
#include "server/api/routes.h"
#include "server/play/import.h"

enum {
    EXPORTS_PER_HOUR = 120 // by a player
};

struct filing {
    struct task task;
    struct call *call;
    void (*run)(struct filing *filing); // on the pool's thread
    call_step *next;

    struct game_record record;
    struct bytes text;

    struct import_order order;
    char id[ID_SIZE];
};

static void run_one(void *context, int thread, struct task *task)
{
    (void)context;
    (void)thread;
    struct filing *filing = CONTAINER_OF(task, struct filing, task);
    filing->run(filing);
}

static bool refuse_as_busy(struct call *call)
{
    return call_fail(call, ERROR_BUSY, "Too many games are being copied. Try again shortly.");
}

static void on_done(struct task *task)
{
    struct filing *filing = CONTAINER_OF(task, struct filing, task);
    call_run(filing->call, task->was_dropped ? refuse_as_busy : filing->next);
}

struct pool *game_files_start(struct runtime *runtime)
{
    return pool_start(
        runtime,
        (struct pool_config){
            .threads = 2, .queue_max = 16, .low_priority = true, .is_fair = true, .run = run_one});
}

static bool hand_over(struct call *call, void (*run)(struct filing *filing), call_step *next)
{
    struct filing *filing = call->data;
    filing->task.done = on_done;
    filing->task.patron = call_patron(call);
    filing->call = call;
    filing->run = run;
    filing->next = next;
    return pool_submit(call->api->filers, &filing->task) || refuse_as_busy(call);
}

static bool is_for_admin(const struct call *call)
{
    return call->route->access == ACCESS_GAME_ADMIN;
}

static void write_file(struct filing *filing)
{
    struct buffer text = {0};
    game_file_write(&filing->record, is_for_admin(filing->call), &text);
    filing->text = arena_copy(&filing->call->arena, buffer_bytes(&text));
    buffer_free(&text);
}

static void write_text(const struct call *call, struct json_writer *json)
{
    const struct filing *filing = call->data;
    buffer_append(json->out, filing->text.data, filing->text.size);
}

static bool reply_with_file(struct call *call)
{
    return call_reply_download(call, call->parameters[0], write_text);
}

static bool check_may_export(struct call *call, enum game_status status)
{
    return is_for_admin(call) || status == GAME_FINISHED ||
           call_fail(call, ERROR_WRONG_STATUS,
                     "A game's file shows every secret, so only a finished game has one.");
}

// Asked again, since it may have been rewound meanwhile.
static bool on_record_read(struct call *call)
{
    const struct filing *filing = call->data;
    if (!is_for_admin(call) && filing->record.has_live_twin &&
        filing->record.game.row.status == GAME_FINISHED)
        return call_fail(call, ERROR_WRONG_STATUS,
                         "A copy of this game is still being played, and its file would show that "
                         "game's secrets. Ask again once it has ended.");
    return check_may_export(call, filing->record.game.row.status) &&
           hand_over(call, write_file, reply_with_file);
}

static bool get_export(struct call *call)
{
    struct game_record *record = &CALL_DATA(call, struct filing)->record;
    record->game.id = call->parameters[0];
    if (!check_may_export(call, call->game->progress.status) ||
        (!is_for_admin(call) &&
         !rate_limit(call, (struct rate){"exports", EXPORTS_PER_HOUR, HOUR}, call->user.id)))
        return false;
    store_read_game_record(call->api->store, record, call_then(call, on_record_read));
    return true;
}

static void read_file(struct filing *filing)
{
    filing->order.file = game_file_read(filing->text, &filing->call->error);
}

static bool reply_with_game(struct call *call)
{
    return call_reply_game(call, 201);
}

static void on_imported(void *context, const struct error *error)
{
    struct call *call = context;
    struct filing *filing = call->data;
    game_file_free(filing->order.file);
    if (error)
        call_refuse(call, error);
    else
        call_read_game(call, filing->id, reply_with_game);
}

static bool on_file_read(struct call *call)
{
    struct filing *filing = call->data;
    if (!filing->order.file)
        return false;
    id_generate(filing->id);
    filing->order.id = filing->id;
    filing->order.host_id = call->user.id;
    TEXT_COPY(call->audit->game_id, filing->id);
    audit_describe(call, "{\"version\":%d}", filing->order.file->game->version);
    call->status = 201;
    play_import(call->api->play, filing->order,
                (struct then){.run = on_imported,
                              .context = call,
                              .receipt = idempotency_receipt(call),
                              .audit = call->audit});
    return true;
}

static bool post_import(struct call *call)
{
    static const char *const choices[] = {"same", "me", NULL};
    struct filing *filing = CALL_DATA(call, struct filing);
    int players = 0;
    if (!query_read_choice(&call->query, "players", choices, &players, &call->error))
        return false;
    filing->order.is_for_host_alone = players == 1;
    filing->text = arena_copy(&call->arena, call->exchange->body);
    return hand_over(call, read_file, on_file_read);
}

const struct route game_file_routes[] = {
    {"GET", "/games/{id}/export", ACCESS_GAME_PLAYER, .handle = get_export},
    {"GET", "/admin/games/{id}/export", ACCESS_GAME_ADMIN, get_export, .act = "export"},
    {"POST", "/admin/games/import", ACCESS_ADMIN, post_import, .query = "players",
     .upload_max = GAME_FILE_BYTES_MAX, .act = "import"},
    {0},
};
