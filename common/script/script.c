#include <stdio.h>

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

struct ruleset *script_load(const struct script_source *source, struct error *error)
{
    struct script *script = memory_zeroed(sizeof *script);
    script->ruleset = script_ruleset;
    script->ruleset.script = script;
    script->ruleset.version = source->version;
    script->print = source->print;
    pthread_mutex_init(&script->lock, NULL);
    if (script_take_files(script, source, error) && machines_start(script, error) &&
        script_read_declaration(script, error))
        return &script->ruleset;
    script_free(&script->ruleset);
    return NULL;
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

void script_shelve(const char *id, int version, const struct asset_set *files)
{
    struct error error;
    struct ruleset *ruleset =
        script_load(&(struct script_source){id, version, .files = *files}, &error);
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
