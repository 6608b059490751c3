#include "server/api/games/game_setup.h"

#include <stdio.h>

#include "server/api/call/large_replies.h"

struct setup_reply {
    const char *known_tags; // If-None-Match; may be NULL
    char etag[DIGEST_SIZE + sizeof "W/\"\""];
};

static void write_setup(const struct call *call, struct json_writer *json)
{
    struct referee referee = game_referee(call->game);
    ASK(&referee, write_setup, call->seat, json);
    json->failed |= !game_referee_end(call->game, &referee, NULL);
}

// False if the caller has this text already.
static bool make_etag(struct call *call, struct bytes text)
{
    struct setup_reply *reply = call->data;
    char digest[DIGEST_SIZE];
    digest_parts(digest, &text, 1);
    // Weak, since it stands for the compressed form too.
    snprintf(reply->etag, sizeof reply->etag, "W/\"%s\"", digest);
    return !http_tags_name(reply->known_tags, reply->etag + strlen("W/"));
}

static void send_setup(struct call *call, struct packed_body *body)
{
    const struct setup_reply *reply = call->data;
    http_add_header(call->exchange, "ETag", reply->etag);
    http_add_header(call->exchange, "Cache-Control",
                    call->game->setup->has_secrets ? "private, no-cache"
                                                   : "private, max-age=86400");
    if (body->bytes.size == 0)
        http_reply(call->exchange, 304, NULL, (struct bytes){0});
    else
        http_reply_packed(call->exchange, 200, "application/json", body);
    call_end(call);
}

bool call_reply_setup(struct call *call)
{
    const struct setup *setup = call->game->setup;
    if (!setup)
        return game_check_undamaged(call->game, &call->error);
    CALL_DATA(call, struct setup_reply)->known_tags = http_header(call->exchange, "if-none-match");
    struct large_reply reply = {.write = write_setup, .inspect = make_etag, .send = send_setup};
    return setup->text_size > REPLY_ON_LOOP_MAX ? call_reply_off_loop(call, reply)
                                                : call_reply_on_loop(call, reply);
}
