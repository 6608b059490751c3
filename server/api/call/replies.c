#include "server/api/call/replies.h"

#include <stdio.h>

#include "server/api/call/origins.h"

// One large reply should not keep its memory for good.
enum {
    SCRATCH_KEPT_MAX = 256 * 1024
};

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
        return call_fail(call, ERROR_INTERNAL, RULES_FAILED);
    // The packers' queue may be full, and a write that has been done must not be refused.
    if (json->out->size > REPLY_ON_LOOP_MAX && text_equal(call->exchange->method, "GET"))
        return call_reply_large_text(call, buffer_bytes(json->out), NULL);
    call_mark_private(call);
    if (json->out->size == 0) {
        http_reply(call->exchange, status, NULL, (struct bytes){0});
    } else {
        buffer_append_char(json->out, '\n');
        reply_on_loop(call, status, "application/json", buffer_bytes(json->out));
    }
    return true;
}

bool call_reply(struct call *call, int status, struct writer writer)
{
    struct json_writer json = api_begin_json(call->api);
    if (writer.write)
        writer.write(call, writer.subject, &json);
    return call_reply_json(call, status, &json);
}

bool call_reply_file(struct call *call, const char *type, struct bytes content)
{
    call_mark_private(call);
    reply_on_loop(call, 200, type, content);
    return true;
}

bool call_reply_packed(struct call *call, const char *type, struct packed_body *body)
{
    call_mark_private(call);
    http_reply_packed(call->exchange, 200, type, body);
    return true;
}

bool call_reply_if_cached(struct call *call, const char *etag)
{
    http_add_header(call->exchange, "ETag", etag);
    return text_equal(call->exchange->method, "GET") && http_has_cached(call->exchange, etag) &&
           call_reply(call, 304, NO_BODY);
}

struct then call_then_reply(struct call *call, int status, struct writer writer)
{
    call->status = status;
    call->writer = writer;
    struct then then = call_then(call);
    then.receipt = call_receipt(call, status);
    then.audit = call->audit;
    // A stolen log-in's request, sent just before the owner's new password, must not land after it.
    if (call->route->needs_log_in && !text_equal(call->user.id, SERVER_ADMIN_ID))
        then.log_in = call->token_digest;
    return then;
}

struct pool *packers_start(struct runtime *runtime)
{
    return pool_start(runtime, (struct pool_config){.name = "replies",
                                                    .threads = 2,
                                                    .queue_max = 1024,
                                                    .low_priority = true,
                                                    .is_fair = true,
                                                    .run = offload_run});
}

static bool pack(struct offload *work)
{
    struct packing *packing = CONTAINER_OF(work, struct packing, work);
    struct buffer *text = &packing->body.bytes;
    struct json_writer json = {.out = text};
    packing->writer.write(packing->call, packing->writer.subject, &json);
    if (json.failed) {
        buffer_free(text);
        return call_fail(packing->call, ERROR_INTERNAL, RULES_FAILED);
    }
    const char *wall = packing->wall ? strstr(buffer_text(text), packing->wall) : NULL;
    packing->body.wall = wall ? (size_t)(wall - text->data) : 0;
    http_pack(&packing->body, packing->accepts_gzip);
    return true;
}

bool call_pack(struct call *call, struct packing *packing)
{
    packing->call = call;
    packing->accepts_gzip = call_may_compress(call);
    packing->work.run = pack;
    packing->work.busy = "Too many large replies are waiting. Try again shortly.";
    return packing->is_small ? pack(&packing->work)
                             : offload_start(&call->steps, call->api->packers, &packing->work);
}

static bool promise_packed(struct call *call, struct packing packing)
{
    call->packing = CALL_NEW(call, struct packing);
    *call->packing = packing;
    return call_pack(call, call->packing);
}

bool call_reply_large(struct call *call, struct writer writer)
{
    return promise_packed(call, (struct packing){.writer = writer});
}

bool call_reply_walled_lines(struct call *call, struct writer writer)
{
    return promise_packed(
        call, (struct packing){.writer = writer, .body.has_wall_after_each_line = true});
}

bool call_reply_download(struct call *call, const char *name, struct writer writer)
{
    return promise_packed(call, (struct packing){.writer = writer, .download_name = name});
}

WRITER(text_reply, const struct bytes, text)
{
    buffer_append(json->out, text->data, text->size);
    buffer_append_char(json->out, '\n');
}

bool call_reply_large_text(struct call *call, struct bytes text, const char *wall)
{
    struct bytes *copy = CALL_NEW(call, struct bytes);
    *copy = arena_copy(&call->arena, text);
    return promise_packed(call, (struct packing){.writer = text_reply(copy),
                                                 .wall = wall,
                                                 .is_small = text.size <= REPLY_ON_LOOP_MAX});
}

bool call_keep_promise(struct call *call)
{
    struct packing *packing = call->packing;
    if (!steps_wait(&call->steps))
        return false;
    if (!packing)
        return !call->status || call_reply(call, call->status, call->writer);
    if (packing->download_name) {
        char disposition[128];
        snprintf(disposition, sizeof disposition, "attachment; filename=\"turnkeep-%s.json\"",
                 packing->download_name);
        http_add_header(call->exchange, "Content-Disposition", disposition);
    }
    return call_reply_packed(call, "application/json", &packing->body);
}
