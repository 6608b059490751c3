#include "server/api/site/description.h"

#include "common/base/json_reader.h"
#include "common/rulesets.h"

extern const struct asset_set openapi_assets;

struct description {
    char digest[DIGEST_SIZE];
    struct buffer text;
    struct packed_body packed;
    struct asset asset;
};

static bool has_added_games(void)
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

static void write_document(struct bytes ids, struct buffer *out)
{
    struct bytes text = openapi_assets.assets[0].content;
    cJSON *document = memory_require(json_parse(text.data, text.size, NULL));
    cJSON *schema = member(member(member(document, "components"), "schemas"), "ScriptId");
    // A build with no game in Lua allows no id.
    cJSON_DeleteItemFromObjectCaseSensitive(schema, "not");
    cJSON_DeleteItemFromObjectCaseSensitive(schema, "enum");
    cJSON_AddItemToObject(schema, "enum", memory_require(json_parse(ids.data, ids.size, NULL)));
    json_tree(&(struct json_writer){.out = out}, document);
    cJSON_Delete(document);
}

static struct description *make_description(struct bytes ids, const char *digest)
{
    struct description *made = memory_zeroed(sizeof *made);
    TEXT_COPY(made->digest, digest);
    write_document(ids, &made->text);
    buffer_append(&made->packed.bytes, made->text.data, made->text.size);
    http_pack(&made->packed, true);
    made->asset = (struct asset){.path = openapi_assets.assets[0].path,
                                 .content = buffer_bytes(&made->text),
                                 .digest = made->digest};
    if (made->packed.is_compressed)
        made->asset.gzipped = buffer_bytes(&made->packed.bytes);
    return made;
}

const struct asset *description_find(struct api *api)
{
    const struct asset *built_in = &openapi_assets.assets[0];
    if (!has_added_games())
        return built_in;
    struct buffer ids = {0};
    char digest[DIGEST_SIZE];
    write_script_ids(&ids);
    digest_parts(digest, (struct bytes[]){text_bytes(built_in->digest), buffer_bytes(&ids)}, 2);
    if (!api->description || !text_equal(api->description->digest, digest)) {
        description_free(api->description);
        api->description = make_description(buffer_bytes(&ids), digest);
    }
    buffer_free(&ids);
    return &api->description->asset;
}

void description_free(struct description *description)
{
    if (!description)
        return;
    buffer_free(&description->text);
    buffer_free(&description->packed.bytes);
    free(description);
}
