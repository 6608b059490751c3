#include "server/api/games/game_files.h"

#include "server/api/call/audit.h"
#include "server/api/call/rate_limits.h"
#include "server/api/games/game_access.h"
#include "server/api/routes.h"
#include "server/api/site/workbench.h"
#include "server/play/catalogue.h"
#include "server/play/import.h"

enum {
    EXPORTS_PER_HOUR = 120 // by a player
};

struct exporting {
    struct offload work;
    bool is_for_admin;
    struct game_record record;
    struct bytes text;
};

struct imported_file {
    struct offload work;
    struct bytes text;
    struct rules_search rules;
    const struct ruleset *preferred;
    struct import_order order;
    char id[ID_SIZE];
};

struct pool *game_files_start(struct runtime *runtime)
{
    return pool_start(runtime, (struct pool_config){.threads = 2,
                                                    .queue_max = 16,
                                                    .low_priority = true,
                                                    .is_fair = true,
                                                    .run = offload_run});
}

static bool start_work(struct call *call, struct offload *work, bool (*run)(struct offload *work))
{
    work->run = run;
    work->busy = "Too many games are being copied. Try again shortly.";
    return offload_start(&call->steps, call->api->filers, work);
}

static bool write_file(struct offload *work)
{
    struct exporting *exporting = CONTAINER_OF(work, struct exporting, work);
    struct buffer text = {0};
    bool is_written = game_file_write(&exporting->record, exporting->is_for_admin, &text);
    exporting->text = arena_copy(work->steps->arena, buffer_bytes(&text));
    buffer_free(&text);
    return is_written || error_set(work->steps->error, ERROR_INTERNAL, RULES_FAILED);
}

WRITER(file_reply, const struct bytes, text)
{
    buffer_append(json->out, text->data, text->size);
}

static bool check_player_may_export(struct call *call, enum game_status status, bool has_live_twin)
{
    if (status != GAME_FINISHED)
        return call_fail(call, ERROR_WRONG_STATUS,
                         "A game's file shows every secret, so only a finished game has one.");
    return !has_live_twin ||
           call_fail(call, ERROR_WRONG_STATUS,
                     "A copy of this game is still being played, and its file would show that "
                     "game's secrets. Ask again once it has ended.");
}

static bool get_export(struct call *call)
{
    struct exporting *exporting = CALL_STATE(call, struct exporting);
    struct game_record *record = &exporting->record;
    STEPS (&call->steps) {
        exporting->is_for_admin = call->route->access == ACCESS_GAME_ADMIN;
        if (!exporting->is_for_admin &&
            (!check_player_may_export(call, call->game->progress.status, false) ||
             !rate_limit(call, (struct rate){"exports", EXPORTS_PER_HOUR, HOUR}, call->user.id)))
            return false;
        record->game.id = call->parameters[0];
        AWAIT_STORE(store_read_game_record, call->api->store, record);
        // Asked again, since it may have been rewound meanwhile.
        if (!exporting->is_for_admin &&
            !check_player_may_export(call, record->game.row.status, record->has_live_twin))
            return false;
        if (!start_work(call, &exporting->work, write_file))
            return false;
        WAIT();
        return call_reply_download(call, call->parameters[0], file_reply(&exporting->text));
    }
}

static bool name_rules(struct offload *work)
{
    struct imported_file *imported = CONTAINER_OF(work, struct imported_file, work);
    game_file_find_rules(imported->text, work->steps->arena, &imported->rules.id,
                         &imported->rules.digest);
    return true;
}

static bool read_file(struct offload *work)
{
    struct imported_file *imported = CONTAINER_OF(work, struct imported_file, work);
    imported->order.file =
        game_file_read_by(imported->preferred, imported->text, work->steps->error);
    return imported->order.file != NULL;
}

static bool post_import(struct call *call)
{
    static const char *const choices[] = {"same", "me", NULL};
    struct imported_file *imported = CALL_STATE(call, struct imported_file);
    struct import_order *order = &imported->order;
    int players = 0;
    STEPS (&call->steps) {
        if (!query_read_choice(&call->query, "players", choices, &players, &call->error))
            return false;
        id_generate(imported->id);
        *order = (struct import_order){.id = imported->id,
                                       .host_id = call->user.id,
                                       .is_for_host_alone = players == 1,
                                       .audit = call->audit};
        imported->text = arena_copy(&call->arena, call->exchange->body);
        if (!start_work(call, &imported->work, name_rules))
            return false;
        WAIT();
        if (imported->rules.id)
            AWAIT(catalogue_find(&call->steps, play_catalogue(call->api->play), &imported->rules));
        imported->preferred = workbench_ruleset(call->api);
        imported->work = (struct offload){0};
        if (!start_work(call, &imported->work, read_file))
            return false;
        WAIT();
        TEXT_COPY(call->audit->game_id, imported->id);
        audit_describe(call, "{\"version\":%d}", order->file->game->version);
        order->receipt = call_receipt(call, 201);
        TRY(play_import(&call->steps, call->api->play, order));
        game_file_free(order->file);
        if (call->steps.has_failed)
            return false;
        AWAIT(call_read_game(call, imported->id));
        return call_reply_game(call, 201);
    }
}

const struct route game_file_routes[] = {
    {"GET", "/games/{id}/export", ACCESS_GAME_PLAYER, .handle = get_export},
    {"GET", "/admin/games/{id}/export", ACCESS_GAME_ADMIN, get_export, .act = "export"},
    {"POST", "/admin/games/import", ACCESS_ADMIN, post_import, .query = "players",
     .upload_max = GAME_FILE_BYTES_MAX, .act = "import"},
    {0},
};
