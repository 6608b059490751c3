// Serving a game's setup, which for a large board is megabytes of JSON.
#include <stdio.h>

#include "common/rulesets.h"
#include "server/api/call/audit.h"
#include "server/api/routes.h"

struct sent_setup {
    struct packing packing;
    const char *known_tags; // If-None-Match; may be NULL
    char etag[DIGEST_SIZE + sizeof "W/\"\""];
};

// Also makes the ETag. It leaves the body empty if the caller has it already.
WRITER(setup_reply, struct sent_setup, sent)
{
    struct referee referee = game_referee(call->game);
    ASK(&referee, write_setup, call->seat, json);
    json->failed |= !game_referee_end(call->game, &referee, NULL);
    char digest[DIGEST_SIZE];
    digest_parts(digest, (struct bytes[]){buffer_bytes(json->out)}, 1);
    // Weak, since it stands for the compressed form too.
    snprintf(sent->etag, sizeof sent->etag, "W/\"%s\"", digest);
    if (http_tags_name(sent->known_tags, sent->etag + strlen("W/")))
        buffer_free(json->out);
}

// A built-in game in Lua names its files by a digest, which an upgrade may change.
static bool may_change(const struct setup *setup)
{
    const struct ruleset *ruleset = setup->rules.ruleset;
    return setup->has_secrets || (ruleset->script && !rulesets_is_claimed(ruleset->id));
}

static bool get_setup(struct call *call)
{
    struct sent_setup *sent = CALL_STATE(call, struct sent_setup);
    const struct setup *setup = call->game->setup;
    STEPS (&call->steps) {
        if (!setup)
            return game_check_undamaged(call->game, &call->error);
        sent->known_tags = http_header(call->exchange, "if-none-match");
        sent->packing.writer = setup_reply(sent);
        sent->packing.is_small = setup->text_size <= REPLY_ON_LOOP_MAX;
        if (!call_pack(call, &sent->packing))
            return false;
        WAIT();
        http_add_header(call->exchange, "ETag", sent->etag);
        http_add_header(call->exchange, "Cache-Control",
                        may_change(setup) ? "private, no-cache" : "private, max-age=86400");
        if (sent->packing.body.bytes.size == 0)
            http_reply(call->exchange, 304, NULL, (struct bytes){0});
        else
            http_reply_packed(call->exchange, 200, "application/json", &sent->packing.body);
        return true;
    }
}

const struct route game_setup_routes[] = {
    {"GET", "/games/{id}/setup", ACCESS_GAME_VIEWER, .handle = get_setup},
    {"GET", "/admin/games/{id}/setup", ACCESS_GAME_ADMIN, get_setup, .act = ACT_LOOK},
    {0},
};
