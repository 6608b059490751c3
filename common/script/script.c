#include <stdio.h>

#include "common/base/json_fields.h"
#include "common/base/json_reader.h"
#include "common/rulesets.h"
#include "common/script/machine.h"

void *script_allocate(struct script *script, size_t count, size_t size)
{
    void *block = memory_zeroed(count * size);
    buffer_append(&script->blocks, &block, sizeof block);
    return block;
}

void blocks_free(struct buffer *blocks)
{
    for (size_t i = 0; i < blocks->size / sizeof(void *); i++)
        free(((void **)blocks->data)[i]);
    buffer_free(blocks);
}

void script_write_outline(const struct ruleset *ruleset, struct json_writer *json)
{
    json_object_begin(json);
    json_key(json, "declaration");
    json_tree(json, ruleset->script->declaration);
    json_field_int(json, "constantCount", ruleset->script->constant_count);
    json_object_end(json);
}

static bool read_outline(struct script *script, const char *text, struct error *error)
{
    cJSON *outline = json_parse(text, strlen(text), error);
    if (!outline)
        return false;
    script->declaration = cJSON_DetachItemFromObjectCaseSensitive(outline, "declaration");
    script->constant_count = json_get(outline, "constantCount")->valueint;
    cJSON_Delete(outline);
    return true;
}

static struct ruleset *load(const struct script_source *source, const char *outline,
                            struct error *error)
{
    struct script *script = memory_zeroed(sizeof *script);
    script->ruleset = script_ruleset;
    script->ruleset.script = script;
    script->ruleset.version = source->version;
    script->print = source->print;
    pthread_mutex_init(&script->lock, NULL);
    if (script_take_files(script, source, error) &&
        (outline ? read_outline(script, outline, error) : machines_start(script, error)) &&
        script_read_declaration(script, error))
        return &script->ruleset;
    script_free(&script->ruleset);
    return NULL;
}

struct ruleset *script_load(const struct script_source *source, struct error *error)
{
    return load(source, NULL, error);
}

void script_free(struct ruleset *ruleset)
{
    struct script *script = ruleset->script;
    machines_free(script);
    pthread_mutex_destroy(&script->lock);
    cJSON_Delete(script->declaration);
    blocks_free(&script->blocks);
    free(script);
}

void script_shelve(const char *id, int version, const struct asset_set *files, const char *outline)
{
    struct error error;
    struct ruleset *ruleset =
        load(&(struct script_source){id, version, .files = *files}, outline, &error);
    if (!ruleset) {
        fprintf(stderr, "%s/%s\n", id, error.detail);
        abort();
    }
    rulesets_add(ruleset);
}

const char *script_digest(const struct ruleset *ruleset)
{
    return ruleset->script->digest;
}

const char *script_where(const struct ruleset *ruleset, const char *decision)
{
    int found = decision ? forms_find(ruleset->forms->actions, decision) : -1;
    return found < 0 ? ruleset->script->start_where : ruleset->script->routines[found].where;
}

bool script_has_thing(const void *state, const char *name)
{
    const struct contents *it = &(*(struct position *const *)state)->it;
    bool has_it = false;
    for (int i = 0; i < it->pile_count; i++)
        has_it |= strcmp(it->piles[i].name, name) == 0;
    for (int i = 0; i < it->counter_count; i++)
        has_it |= strcmp(it->counters[i].name, name) == 0;
    return has_it;
}

const cJSON *script_layout(const struct ruleset *ruleset)
{
    return cJSON_GetObjectItemCaseSensitive(ruleset->script->declaration, "layout");
}
