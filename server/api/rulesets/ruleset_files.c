// The art and the browser module of a game in Lua. Its other files may hold secrets.
#include "server/api/routes.h"
#include "server/api/rulesets/ruleset_calls.h"
#include "server/api/site/media_types.h"

// An SVG that is opened by itself is a document of this origin, and must run and fetch nothing.
#define FILE_POLICY \
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; sandbox"

struct sent_file {
    struct rules_search search;
    const struct asset *file;
    struct packing packing;
};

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

WRITER(file_reply, const struct asset, file)
{
    buffer_append(json->out, file->content.data, file->content.size);
}

static bool get_file(struct call *call)
{
    struct sent_file *sent = CALL_STATE(call, struct sent_file);
    const char *path = call->parameters[2];
    STEPS (&call->steps) {
        sent->search = (struct rules_search){call->parameters[0], .digest = call->parameters[1]};
        AWAIT(catalogue_find(&call->steps, play_catalogue(call->api->play), &sent->search));
        if (sent->search.ruleset && is_public(path))
            sent->file = assets_find(sent->search.ruleset->data, path);
        if (!sent->file)
            return call_fail(call, ERROR_NOT_FOUND, "No game here has such a picture or module.");
        sent->packing.writer = file_reply(sent->file);
        sent->packing.is_small = sent->file->content.size <= REPLY_ON_LOOP_MAX;
        sent->packing.stays_plain = is_compressed_already(path);
        if (!call_pack(call, &sent->packing))
            return false;
        WAIT();
        http_add_header(call->exchange, "Cache-Control", "public, max-age=31536000, immutable");
        http_add_header(call->exchange, "Content-Security-Policy", FILE_POLICY);
        http_reply_packed(call->exchange, 200, media_type(path), &sent->packing.body);
        return true;
    }
}

const struct route ruleset_file_routes[] = {
    {"GET", "/rulesets/{id}/files/{digest}/{path}", ACCESS_ANYONE, .handle = get_file},
    {0},
};
