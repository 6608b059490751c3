// The games that this server knows.
#include "common/rulesets.h"

#include "common/bots/bot.h"
#include "common/map_spec.h"
#include "common/options.h"
#include "server/api/call/paging.h"
#include "server/api/routes.h"
#include "server/runtime/memo.h"

static void write_summary_fields(const struct ruleset *ruleset, struct json_writer *json)
{
    json_field_string(json, "id", ruleset->id);
    json_field_string(json, "name", ruleset->name);
    json_field_string(json, "summary", ruleset->summary);
    json_field_string(json, "timeoutSummary", ruleset->timeout_summary);
    json_field_int(json, "rulesVersion", ruleset->version);
    json_field_int(json, "minSeats", ruleset->min_seats);
    json_field_int(json, "maxSeats", ruleset->max_seats);
    json_field_array(json, "botLevels");
    for (const char *const *level = bot_levels; *level; level++)
        json_string(json, *level);
    json_array_end(json);
    json_key(json, "options");
    options_write_specs(ruleset, json);
    json_key(json, "maps");
    if (ruleset->maps)
        map_spec_write(ruleset->maps, json);
    else
        json_null(json);
}

static bool list_rulesets(struct call *call)
{
    struct page page;
    if (!call_read_page(call, 100, 100, &page))
        return false;
    struct json_writer json = api_begin_json(call->api);
    page_begin(&json);
    struct cursor next = {0};
    const struct ruleset *const *rulesets = rulesets_all();
    for (int i = 0; rulesets[i] && next.key == 0; i++) {
        if (i < page.cursor.key || rulesets_find(rulesets[i]->id) != rulesets[i])
            continue;
        if (page.limit-- == 0) {
            next.key = i;
            continue;
        }
        json_object_begin(&json);
        write_summary_fields(rulesets[i], &json);
        json_object_end(&json);
    }
    return call_reply_page(call, &json, &next);
}

static void write_ruleset(const struct ruleset *ruleset, struct json_writer *json)
{
    json_object_begin(json);
    write_summary_fields(ruleset, json);
    json_field_string(json, "rules", ruleset->rules_page->assets[0].content.data);
    if (ruleset->write_reference)
        ruleset->write_reference(ruleset, json);
    json_object_end(json);
}

static bool get_ruleset(struct call *call)
{
    const struct ruleset *ruleset = rulesets_find(call->parameters[0]);
    if (!ruleset)
        return call_fail(call, ERROR_NOT_FOUND, "There is no ruleset \"%.60s\".",
                         call->parameters[0]);
    struct buffer *text = memo_get(&call->api->memo, ruleset->id);
    if (text->size == 0) {
        write_ruleset(ruleset, &(struct json_writer){.out = text});
        buffer_append_char(text, '\n');
    }
    return call_reply_file(call, "application/json", buffer_bytes(text));
}

const struct route ruleset_routes[] = {
    {"GET", "/rulesets", ACCESS_ANYONE, list_rulesets, .query = "limit cursor"},
    {"GET", "/rulesets/{id}", ACCESS_ANYONE, .handle = get_ruleset},
    {0},
};
