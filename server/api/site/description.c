#include "server/api/site/description.h"

#include <stdio.h>

#include "common/base/json_reader.h"
#include "common/rulesets.h"
#include "server/api/call/replies.h"

extern const struct asset_set openapi_assets;

bool description_lacks_games(void)
{
    const struct ruleset *const *ruleset = rulesets_all();
    while (*ruleset && !rulesets_is_claimed((*ruleset)->id))
        ruleset++;
    return *ruleset != NULL;
}

static void write_script_ids(struct buffer *out)
{
    struct json_writer json = {.out = out};
    json_array_begin(&json);
    const char *last = "";
    for (const struct ruleset *const *each = rulesets_all(); *each; last = (*each++)->id) {
        if ((*each)->script && !text_equal((*each)->id, last))
            json_string(&json, (*each)->id);
    }
    json_array_end(&json);
}

static cJSON *member(cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

WRITER(description_reply, const struct bytes, ids)
{
    struct bytes text = openapi_assets.assets[0].content;
    cJSON *document = memory_require(json_parse(text.data, text.size, NULL));
    cJSON *schema = member(member(member(document, "components"), "schemas"), "ScriptId");
    // A build with no game in Lua allows no id.
    cJSON_DeleteItemFromObjectCaseSensitive(schema, "not");
    cJSON_DeleteItemFromObjectCaseSensitive(schema, "enum");
    cJSON_AddItemToObject(schema, "enum", memory_require(json_parse(ids->data, ids->size, NULL)));
    json_tree(json, document);
    cJSON_Delete(document);
}

// True if the caller has been answered 304.
static bool read_ids_and_tag(struct call *call, struct bytes *ids)
{
    struct buffer text = {0};
    write_script_ids(&text);
    *ids = arena_copy(&call->arena, buffer_bytes(&text));
    buffer_free(&text);
    char digest[DIGEST_SIZE];
    char etag[DIGEST_SIZE + sizeof "W/\"\""];
    digest_parts(digest, (struct bytes[]){text_bytes(openapi_assets.assets[0].digest), *ids}, 2);
    // Weak, since it stands for the compressed form too.
    snprintf(etag, sizeof etag, "W/\"%s\"", digest);
    http_add_header(call->exchange, "ETag", etag);
    return http_has_cached(call->exchange, etag + strlen("W/")) && call_reply(call, 304, NO_BODY);
}

static bool send_description(struct steps *steps)
{
    struct call *call = call_of(steps);
    struct bytes *ids = CALL_STATE(call, struct bytes);
    STEPS (steps) {
        if (read_ids_and_tag(call, ids))
            return true;
        if (!call_reply_large(call, description_reply(ids)))
            return false;
        AWAIT(call_keep_promise(call));
        return true;
    }
}

void description_serve(struct api *api, struct exchange *exchange)
{
    http_add_header(exchange, "Vary", "Origin");
    call_start(api, exchange, send_description);
}
