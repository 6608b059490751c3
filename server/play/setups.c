#include "server/play/setups.h"

#include <stdio.h>

#include "common/base/json_reader.h"
#include "common/base/memory.h"
#include "common/map_spec.h"
#include "common/options.h"
#include "common/rulesets.h"
#include "common/script/script.h"
#include "server/runtime/log.h"
#include "server/runtime/text.h"

enum {
    SPARE_BYTES = 32 * 1024 * 1024,
    // A ruleset does not say what its setup takes, so that is reckoned from its definition.
    // tests/unit/play/setups.c checks that it is enough.
    FIXED_WEIGHT = 64 * 1024,
    WEIGHT_OF_BYTE = 3,
    WEIGHT_OF_BOARD_LIST = 256 // most are corners, each of which may be a node and a border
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

void setup_free(struct setup *setup)
{
    if (!setup)
        return;
    rules_free(&setup->rules);
    buffer_free(&setup->options);
    free(setup);
}

void setups_trim(struct dict *setups, size_t spare)
{
    size_t unused = 0;
    LIST_EACH (link, &setups->order) {
        const struct setup *setup = CONTAINER_OF(link, struct setup, node.order);
        unused += setup->references == 0 ? setup->weight : 0;
    }
    LIST_EACH (link, &setups->order) {
        struct setup *setup = CONTAINER_OF(link, struct setup, node.order);
        if (setup->references > 0 || unused <= spare)
            continue;
        unused -= setup->weight;
        dict_remove(setups, &setup->node);
        setup_free(setup);
    }
}

struct setup *setups_find(struct dict *setups, const char *id)
{
    struct dict_node *node = dict_find(setups, id);
    return node ? setup_hold(CONTAINER_OF(node, struct setup, node)) : NULL;
}

static void (*failure_watcher)(const char *cause);

void rules_watch_failures(void (*watcher)(const char *cause))
{
    failure_watcher = watcher;
}

bool rules_report_failure(const char *what, const char *id, const struct error *cause,
                          struct error *error)
{
    log_line("The rules of %s %s failed: %s", what, id, cause->detail);
    if (failure_watcher)
        failure_watcher(cause->detail);
    return error_set(error, ERROR_INTERNAL, RULES_FAILED);
}

bool rules_have_failed(const struct error *error)
{
    return error->kind == ERROR_INTERNAL && text_equal(error->detail, RULES_FAILED);
}

static bool examine_texts(struct setup *setup, struct error *error)
{
    struct referee referee = referee_begin(&setup->rules);
    struct buffer least = {0};
    struct buffer most = {0};
    ASK(&referee, write_setup, VIEWER_SPECTATOR, &(struct json_writer){.out = &least});
    ASK(&referee, write_setup, VIEWER_ADMIN, &(struct json_writer){.out = &most});
    setup->text_size = most.size;
    setup->has_secrets = !text_equal(buffer_text(&least), buffer_text(&most));
    buffer_free(&least);
    buffer_free(&most);
    return referee_end(&referee, error) || rules_report_failure("setup", setup->id, error, error);
}

static size_t weigh(const struct ruleset *ruleset, struct bytes definition)
{
    bool has_board = ruleset->maps && ruleset->maps->kind == MAP_BOARD;
    size_t lists = 0;
    for (size_t i = 0; has_board && i < definition.size; i++)
        lists += definition.data[i] == '[';
    return FIXED_WEIGHT + WEIGHT_OF_BYTE * definition.size + WEIGHT_OF_BOARD_LIST * lists;
}

struct setup *setup_make(const struct ruleset *ruleset, const struct stored_setup *stored,
                         struct error *error)
{
    cJSON *options = json_parse(stored->options.data, stored->options.size, error);
    bool options_are_json = options != NULL;
    cJSON_Delete(options);
    struct rules rules;
    if (!options_are_json || !rules_load(&rules, ruleset, stored->definition, error)) {
        if (error->kind == ERROR_INTERNAL)
            rules_report_failure("setup", stored->id, error, error);
        return NULL;
    }
    struct setup *setup = memory_zeroed(sizeof *setup);
    TEXT_COPY(setup->id, stored->id);
    setup->rules = rules;
    if (!examine_texts(setup, error)) {
        setup_free(setup);
        return NULL;
    }
    setup->weight = weigh(ruleset, stored->definition);
    buffer_append(&setup->options, stored->options.data, stored->options.size);
    return setup;
}

struct setup *setups_load(struct dict *setups, const struct ruleset *ruleset,
                          const struct stored_setup *stored, struct error *error)
{
    struct setup *setup = setups_find(setups, stored->id);
    if (setup)
        return setup;
    setup = setup_make(ruleset, stored, error);
    if (!setup)
        return NULL;
    setups_trim(setups, SPARE_BYTES);
    dict_insert(setups, &setup->node, setup->id);
    return setup_hold(setup);
}

void setups_digest(char id[DIGEST_SIZE], const struct ruleset *ruleset,
                   const struct stored_setup *stored)
{
    // A release may change a built-in game's art and words, so only an added one's files count.
    char version[16 + SCRIPT_DIGEST_SIZE];
    snprintf(version, sizeof version, "%d%s", ruleset->version,
             ruleset->script && rulesets_is_claimed(ruleset->id) ? script_digest(ruleset) : "");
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
        buffer_printf(&key, "%p %d %s", (const void *)ruleset, seat_count, buffer_text(&resolved));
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
