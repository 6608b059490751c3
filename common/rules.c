#include "common/rules.h"

#include "common/base/json_reader.h"
#include "common/base/memory.h"
#include "common/options.h"

bool rules_check_seat_count(const struct ruleset *ruleset, int seat_count, struct error *error)
{
    if (seat_count < ruleset->min_seats || seat_count > ruleset->max_seats)
        return error_refuse(error, "wrongSeatCount", "%s needs %d to %d seats, not %d.",
                            ruleset->name, ruleset->min_seats, ruleset->max_seats, seat_count);
    return true;
}

// With every default filled in. NULL if they are refused.
static cJSON *resolve_options(const struct ruleset *ruleset, const cJSON *options,
                              struct error *error)
{
    struct buffer text = {0};
    cJSON *resolved = options_resolve(ruleset, options, &text, error)
                          ? json_parse(text.data, text.size, error)
                          : NULL;
    buffer_free(&text);
    return resolved;
}

bool rules_check_new_table(const struct ruleset *ruleset, const cJSON *options, int seat_count,
                           struct error *error)
{
    if (!ruleset->check_new_table)
        return true;
    cJSON *resolved = resolve_options(ruleset, options, error);
    bool is_worth_playing =
        resolved && ruleset->check_new_table(ruleset, resolved, seat_count, error);
    cJSON_Delete(resolved);
    return is_worth_playing;
}

bool rules_define(const struct ruleset *ruleset, const cJSON *options, int seat_count,
                  struct buffer *definition, struct error *error)
{
    return rules_define_on_map(ruleset, options, NULL, seat_count, definition, error);
}

bool rules_define_on_map(const struct ruleset *ruleset, const cJSON *options,
                         const struct map_document *map, int seat_count, struct buffer *definition,
                         struct error *error)
{
    if (!rules_check_seat_count(ruleset, seat_count, error))
        return false;
    if (!map && options_own_map(ruleset, options))
        return options_refuse_map(ruleset, options, "a map of your own", error);
    cJSON *resolved = resolve_options(ruleset, options, error);
    struct json_writer json = {.out = definition};
    bool defined =
        resolved && ruleset->define_setup(ruleset, resolved, map, seat_count, &json, error);
    cJSON_Delete(resolved);
    return defined;
}

bool rules_load(struct rules *rules, const struct ruleset *ruleset, struct bytes definition,
                struct error *error)
{
    cJSON *tree = json_parse(definition.data, definition.size, error);
    void *setup = tree ? ruleset->load_setup(ruleset, tree, error) : NULL;
    cJSON_Delete(tree);
    if (!setup)
        return false;
    *rules = (struct rules){ruleset, setup};
    return true;
}

bool rules_make(struct rules *rules, const struct ruleset *ruleset, const cJSON *options,
                int seat_count, struct error *error)
{
    struct buffer definition = {0};
    bool made = rules_define(ruleset, options, seat_count, &definition, error) &&
                rules_load(rules, ruleset, buffer_bytes(&definition), error);
    buffer_free(&definition);
    return made;
}

void rules_free(struct rules *rules)
{
    if (rules->setup)
        rules->ruleset->free_setup(rules->setup);
    rules->setup = NULL;
}

void *state_copy(const struct ruleset *ruleset, const void *state)
{
    if (!ruleset->copy_state)
        return memory_copy(state, ruleset->state_size);
    void *copy = memory_zeroed(ruleset->state_size);
    ruleset->copy_state(copy, state);
    return copy;
}

void state_free(const struct ruleset *ruleset, void *state)
{
    if (state && ruleset->empty_state)
        ruleset->empty_state(state);
    free(state);
}
