#include "server/api/call/large_replies.h"

#include <stdio.h>

struct packing {
    struct task task;
    struct call *call;
    struct large_reply reply;
    const char *download_name; // may be NULL
    bool accepts_gzip;
    bool failed;
    struct packed_body body;
};

static void pack(void *context, int thread, struct task *task)
{
    (void)context;
    (void)thread;
    struct packing *packing = CONTAINER_OF(task, struct packing, task);
    struct buffer *text = &packing->body.bytes;
    struct json_writer json = {.out = text};
    packing->reply.write(packing->call, &json);
    packing->failed = json.failed;
    if (json.failed) {
        buffer_free(text);
        return;
    }
    if (packing->reply.inspect && !packing->reply.inspect(packing->call, buffer_bytes(text)))
        buffer_free(text);
    const char *wall = packing->reply.wall;
    const char *found = wall ? strstr(buffer_text(text), wall) : NULL;
    packing->body.wall = found ? (size_t)(found - text->data) : 0;
    http_pack(&packing->body, packing->accepts_gzip);
}

static bool refuse_as_busy(struct call *call)
{
    return call_fail(call, ERROR_BUSY, "Too many large replies are waiting. Try again shortly.");
}

static void on_packed(struct task *task)
{
    struct packing *packing = CONTAINER_OF(task, struct packing, task);
    struct call *call = packing->call;
    if (task->was_dropped) {
        call_run(call, refuse_as_busy);
        return;
    }
    if (packing->failed) {
        call_refuse_as_failed(call);
        return;
    }
    if (packing->download_name) {
        char disposition[128];
        snprintf(disposition, sizeof disposition, "attachment; filename=\"turnkeep-%s.json\"",
                 packing->download_name);
        http_add_header(call->exchange, "Content-Disposition", disposition);
    }
    if (packing->reply.send)
        packing->reply.send(call, &packing->body);
    else
        call_reply_packed(call, "application/json", &packing->body);
}

struct pool *large_replies_start(struct runtime *runtime)
{
    return pool_start(runtime, (struct pool_config){.name = "replies",
                                                    .threads = 2,
                                                    .queue_max = 1024,
                                                    .low_priority = true,
                                                    .is_fair = true,
                                                    .run = pack});
}

static struct packing *prepare(struct call *call, struct large_reply reply)
{
    struct packing *packing = arena_alloc(&call->arena, sizeof *packing);
    *packing = (struct packing){.task = {.done = on_packed, .patron = call_patron(call)},
                                .call = call,
                                .reply = reply,
                                .accepts_gzip = call_may_compress(call)};
    return packing;
}

static bool submit(struct packing *packing)
{
    struct call *call = packing->call;
    return pool_submit(call->api->packers, &packing->task) || refuse_as_busy(call);
}

bool call_reply_off_loop(struct call *call, struct large_reply reply)
{
    return submit(prepare(call, reply));
}

bool call_reply_on_loop(struct call *call, struct large_reply reply)
{
    struct packing *packing = prepare(call, reply);
    pack(NULL, 0, &packing->task);
    on_packed(&packing->task);
    return true;
}

bool call_reply_large(struct call *call, reply_writer *write)
{
    return call_reply_off_loop(call, (struct large_reply){.write = write});
}

static void write_kept_text(const struct call *call, struct json_writer *json)
{
    const struct bytes *text = call->data;
    buffer_append(json->out, text->data, text->size);
    buffer_append_char(json->out, '\n');
}

bool call_reply_large_text(struct call *call, struct bytes text, const char *wall)
{
    *CALL_DATA(call, struct bytes) = arena_copy(&call->arena, text);
    struct large_reply reply = {.write = write_kept_text, .wall = wall};
    if (text.size <= REPLY_ON_LOOP_MAX)
        return call_reply_on_loop(call, reply);
    if (!call_reply_off_loop(call, reply))
        call_refuse(call, &call->error);
    return true;
}

bool call_reply_download(struct call *call, const char *name, reply_writer *write)
{
    struct packing *packing = prepare(call, (struct large_reply){.write = write});
    packing->download_name = name;
    return submit(packing);
}
