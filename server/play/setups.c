#include "server/play/setups.h"

#include <stdio.h>

#include "common/base/json_reader.h"
#include "common/base/memory.h"
#include "common/options.h"
#include "server/runtime/text.h"

enum {
    SPARE_SETUPS = 16
};

struct setup *setup_hold(struct setup *setup)
{
    if (setup)
        setup->references++;
    return setup;
}

void setup_release(struct setup *setup)
{
    if (setup)
        setup->references--;
}

void setups_trim(struct map *setups, size_t spare)
{
    size_t unused = 0;
    LIST_EACH (link, &setups->order)
        unused += CONTAINER_OF(link, struct setup, node.order)->references == 0;
    LIST_EACH (link, &setups->order) {
        struct setup *setup = CONTAINER_OF(link, struct setup, node.order);
        if (setup->references > 0 || unused <= spare)
            continue;
        unused--;
        map_remove(setups, &setup->node);
        rules_free(&setup->rules);
        buffer_free(&setup->options);
        free(setup);
    }
}

struct setup *setups_find(struct map *setups, const char *id)
{
    struct map_node *node = map_find(setups, id);
    return node ? setup_hold(CONTAINER_OF(node, struct setup, node)) : NULL;
}

static bool has_secrets(const struct rules *rules)
{
    struct buffer least = {0};
    struct buffer most = {0};
    rules->ruleset->write_setup(rules->setup, VIEWER_SPECTATOR,
                                &(struct json_writer){.out = &least});
    rules->ruleset->write_setup(rules->setup, VIEWER_ADMIN, &(struct json_writer){.out = &most});
    bool differ = !text_equal(buffer_text(&least), buffer_text(&most));
    buffer_free(&least);
    buffer_free(&most);
    return differ;
}

struct setup *setups_load(struct map *setups, const struct ruleset *ruleset,
                          const struct stored_setup *stored, struct error *error)
{
    struct setup *setup = setups_find(setups, stored->id);
    if (setup)
        return setup;
    cJSON *options = json_parse(stored->options.data, stored->options.size, error);
    bool options_are_json = options != NULL;
    cJSON_Delete(options);
    struct rules rules;
    if (!options_are_json || !rules_load(&rules, ruleset, stored->definition, error))
        return NULL;
    setups_trim(setups, SPARE_SETUPS);
    setup = memory_zeroed(sizeof *setup);
    TEXT_COPY(setup->id, stored->id);
    setup->rules = rules;
    setup->has_secrets = has_secrets(&rules);
    buffer_append(&setup->options, stored->options.data, stored->options.size);
    map_insert(setups, &setup->node, setup->id);
    return setup_hold(setup);
}

void setups_digest(char id[DIGEST_SIZE], const struct ruleset *ruleset,
                   const struct stored_setup *stored)
{
    char version[16];
    snprintf(version, sizeof version, "%d", ruleset->version);
    struct bytes parts[] = {text_bytes(ruleset->id), text_bytes(version), stored->options,
                            stored->definition};
    digest_parts(id, parts, COUNT_OF(parts));
}

void setups_name(const struct ruleset *ruleset, const struct buffer *options,
                 const struct buffer *definition, struct stored_setup *stored, struct arena *arena)
{
    stored->options = arena_copy(arena, buffer_bytes(options));
    stored->definition = arena_copy(arena, buffer_bytes(definition));
    char *id = arena_alloc(arena, DIGEST_SIZE);
    setups_digest(id, ruleset, stored);
    stored->id = id;
}

bool setups_describe(const struct ruleset *ruleset, const cJSON *options,
                     const struct map_document *map, int seat_count, struct stored_setup *stored,
                     struct arena *arena, struct error *error)
{
    struct buffer resolved = {0};
    struct buffer definition = {0};
    bool defined = rules_define_on_map(ruleset, options, map, seat_count, &definition, error) &&
                   options_resolve(ruleset, options, &resolved, error);
    if (defined)
        setups_name(ruleset, &resolved, &definition, stored, arena);
    buffer_free(&resolved);
    buffer_free(&definition);
    return defined;
}

bool setups_describe_built_in(struct memo *memo, const struct ruleset *ruleset,
                              const cJSON *options, int seat_count, struct stored_setup *stored,
                              struct arena *arena, struct error *error)
{
    struct buffer resolved = {0};
    struct buffer key = {0};
    bool defined = options_resolve(ruleset, options, &resolved, error);
    if (defined) {
        buffer_printf(&key, "%s %d %s", ruleset->id, seat_count, buffer_text(&resolved));
        struct buffer *definition = memo_get(memo, buffer_text(&key));
        defined =
            definition->size > 0 || rules_define(ruleset, options, seat_count, definition, error);
        if (defined)
            setups_name(ruleset, &resolved, definition, stored, arena);
        else
            buffer_free(definition);
    }
    buffer_free(&resolved);
    buffer_free(&key);
    return defined;
}
