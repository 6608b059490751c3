#include "server/api/call.h"

#include <stdio.h>

#include "server/api/idempotency.h"

// One large reply should not keep its memory for good.
enum {
    SCRATCH_KEPT_MAX = 256 * 1024
};

void call_end(struct call *call)
{
    idempotency_release(call);
    game_release(call->game);
    game_release(call->past);
    cJSON_Delete(call->body);
    arena_free(&call->arena);
    free(call);
}

static void mark_private(struct call *call)
{
    http_add_header(call->exchange, "Cache-Control", "private, no-cache");
}

void call_refuse(struct call *call, const struct error *error)
{
    if (idempotency_reconsider(call, error))
        return;
    mark_private(call);
    http_refuse(call->exchange, error);
    call_end(call);
}

void call_refuse_with(struct call *call, struct bytes fields)
{
    mark_private(call);
    http_refuse_with(call->exchange, &call->error, fields);
    call_end(call);
}

void call_run(struct call *call, call_step *step)
{
    if (!step(call))
        call_refuse(call, &call->error);
}

struct json_writer api_begin_json(struct api *api)
{
    if (api->scratch.capacity > SCRATCH_KEPT_MAX)
        buffer_free(&api->scratch);
    api->scratch.size = 0;
    return (struct json_writer){.out = &api->scratch};
}

bool call_reply_json(struct call *call, int status, struct json_writer *json)
{
    mark_private(call);
    if (json->out->size == 0) {
        http_reply(call->exchange, status, NULL, (struct bytes){0});
    } else {
        buffer_append_char(json->out, '\n');
        http_reply_compressed(call->exchange, status, "application/json", buffer_bytes(json->out));
    }
    call_end(call);
    return true;
}

bool call_reply_file(struct call *call, const char *type, struct bytes content)
{
    mark_private(call);
    http_reply_compressed(call->exchange, 200, type, content);
    call_end(call);
    return true;
}

bool call_reply_download(struct call *call, const char *name, struct bytes content)
{
    char disposition[128];
    snprintf(disposition, sizeof disposition, "attachment; filename=\"turnkeep-%s.json\"", name);
    http_add_header(call->exchange, "Content-Disposition", disposition);
    return call_reply_file(call, "application/json", content);
}

bool call_reply(struct call *call, int status, reply_writer *write)
{
    struct json_writer json = api_begin_json(call->api);
    if (write)
        write(call, &json);
    return call_reply_json(call, status, &json);
}

bool call_reply_if_cached(struct call *call, const char *etag)
{
    http_add_header(call->exchange, "ETag", etag);
    return text_equal(call->exchange->method, "GET") && http_has_cached(call->exchange, etag) &&
           call_reply(call, 304, NULL);
}

static void go_on(void *context, const struct error *error)
{
    struct call *call = context;
    if (error)
        call_refuse(call, error);
    else
        call_run(call, call->next);
}

struct then call_then(struct call *call, call_step *next)
{
    call->next = next;
    return (struct then){.run = go_on, .context = call, .arena = &call->arena};
}

static bool reply_after_commit(struct call *call)
{
    if (call->after)
        call->after(call);
    return call_reply(call, call->status, call->write);
}

struct then call_then_reply(struct call *call, int status, reply_writer *write,
                            void (*after)(struct call *call))
{
    call->status = status;
    call->write = write;
    call->after = after;
    struct then then = call_then(call, reply_after_commit);
    then.receipt = idempotency_receipt(call);
    then.audit = call->audit;
    // Or a thief's request, sent just before the owner's new password, would land after it.
    if (call->route->needs_log_in && !text_equal(call->user.id, SERVER_ADMIN_ID))
        then.log_in = call->token_digest;
    return then;
}
