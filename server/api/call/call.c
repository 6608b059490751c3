#include "server/api/call/call.h"

#include "server/api/call/idempotency.h"
#include "server/api/call/large_replies.h"
#include "server/api/call/origins.h"
#include "server/api/call/rate_limits.h"

// One large reply should not keep its memory for good.
enum {
    SCRATCH_KEPT_MAX = 256 * 1024
};

void call_end(struct call *call)
{
    idempotency_release(call);
    game_release(call->game);
    game_release(call->past);
    setup_release(call->setup);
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

bool call_refuse_as_failed(struct call *call)
{
    error_format(&call->error, ERROR_INTERNAL, RULES_FAILED);
    call_refuse(call, &call->error);
    return true;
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

// The size of a compressed reply can show whether a guess in it matches a secret in it (BREACH).
// That takes many requests, which only another site can have a browser make.
bool call_may_compress(const struct call *call)
{
    return http_accepts_gzip(call->exchange) && !(call->by_cookie && origins_is_led_here(call));
}

static void reply_on_loop(struct call *call, int status, const char *type, struct bytes body)
{
    if (body.size < HTTP_WORTH_COMPRESSING) {
        http_reply(call->exchange, status, type, body);
        return;
    }
    struct packed_body packed = {0};
    buffer_append(&packed.bytes, body.data, body.size);
    http_pack(&packed, call_may_compress(call));
    http_reply_packed(call->exchange, status, type, &packed);
}

bool call_reply_json(struct call *call, int status, struct json_writer *json)
{
    if (json->failed)
        return call_refuse_as_failed(call);
    // Only a read, since one that is refused for a full queue must not have changed anything.
    if (json->out->size > REPLY_ON_LOOP_MAX && text_equal(call->exchange->method, "GET"))
        return call_reply_large_text(call, buffer_bytes(json->out), NULL);
    mark_private(call);
    if (json->out->size == 0) {
        http_reply(call->exchange, status, NULL, (struct bytes){0});
    } else {
        buffer_append_char(json->out, '\n');
        reply_on_loop(call, status, "application/json", buffer_bytes(json->out));
    }
    call_end(call);
    return true;
}

bool call_reply_file(struct call *call, const char *type, struct bytes content)
{
    mark_private(call);
    reply_on_loop(call, 200, type, content);
    call_end(call);
    return true;
}

bool call_reply_packed(struct call *call, const char *type, struct packed_body *body)
{
    mark_private(call);
    http_reply_packed(call->exchange, 200, type, body);
    call_end(call);
    return true;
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

static bool has_hung_up(void *context)
{
    const struct call *call = context;
    return http_has_hung_up(call->exchange);
}

struct patron call_patron(struct call *call)
{
    return (struct patron){call->user.id[0] ? call->user.id : call_address(call), has_hung_up,
                           call};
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
    return (struct then){
        .run = go_on, .context = call, .arena = &call->arena, .patron = call_patron(call)};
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
