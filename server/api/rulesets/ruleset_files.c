// The art and the browser module of a game in Lua. Its other files may hold secrets.
#include "server/api/routes.h"
#include "server/api/rulesets/ruleset_calls.h"
#include "server/api/site/media_types.h"

// An SVG that is opened by itself is a document of this origin, and must run and fetch nothing.
#define FILE_POLICY \
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; sandbox"

static bool has_ending(const char *path, const char *endings)
{
    const char *dot = strrchr(path, '.');
    return dot && text_lists(endings, dot + 1);
}

static bool is_compressed_already(const char *path)
{
    return has_ending(path, "png jpg webp");
}

static bool is_public(const char *path)
{
    return has_ending(path, "svg png jpg webp") ||
           (strncmp(path, "web/", strlen("web/")) == 0 && has_ending(path, "js css"));
}

// Anyone may ask for these again and again, so only what is quick to compress is compressed.
static void send_file(struct call *call, const struct asset *file)
{
    const char *type = media_type(file->path);
    http_add_header(call->exchange, "Cache-Control", "public, max-age=31536000, immutable");
    http_add_header(call->exchange, "Content-Security-Policy", FILE_POLICY);
    if (file->content.size > REPLY_ON_LOOP_MAX || is_compressed_already(file->path)) {
        http_reply(call->exchange, 200, type, file->content);
        return;
    }
    struct packed_body body = {0};
    buffer_append(&body.bytes, file->content.data, file->content.size);
    http_pack(&body, call_may_compress(call));
    http_reply_packed(call->exchange, 200, type, &body);
}

static bool get_file(struct call *call)
{
    struct rules_search *search = CALL_STATE(call, struct rules_search);
    const char *path = call->parameters[2];
    STEPS (&call->steps) {
        *search = (struct rules_search){call->parameters[0], .digest = call->parameters[1]};
        AWAIT(catalogue_find(&call->steps, play_catalogue(call->api->play), search));
        const struct asset *file =
            search->ruleset && is_public(path) ? assets_find(search->ruleset->data, path) : NULL;
        if (!file)
            return call_fail(call, ERROR_NOT_FOUND, "No game here has such a picture or module.");
        send_file(call, file);
        return true;
    }
}

const struct route ruleset_file_routes[] = {
    {"GET", "/rulesets/{id}/files/{digest}/{path}", ACCESS_ANYONE, .handle = get_file},
    {0},
};
