#include "common/rules.h"

#include "common/base/json_reader.h"
#include "common/base/memory.h"
#include "common/options.h"

// A card that is in the hand in half of all deals is missed once in 16 million times.
enum {
    DEALS_TRIED = 24
};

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
    bool is_worth_playing = resolved && ruleset->check_new_table(resolved, seat_count, error);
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
    bool defined = resolved && ruleset->define_setup(resolved, map, seat_count, &json, error);
    cJSON_Delete(resolved);
    return defined;
}

bool rules_load(struct rules *rules, const struct ruleset *ruleset, struct bytes definition,
                struct error *error)
{
    cJSON *tree = json_parse(definition.data, definition.size, error);
    void *setup = tree ? ruleset->load_setup(tree, error) : NULL;
    cJSON_Delete(tree);
    if (!setup)
        return false;
    *rules = (struct rules){ruleset, setup, ruleset->state_size(setup)};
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

bool rules_parse_action(const struct rules *rules, struct bytes text, union action_space *action,
                        struct error *error)
{
    cJSON *tree = json_parse(text.data, text.size, error);
    bool parsed = tree && rules->ruleset->parse_action(rules->setup, tree, action, error);
    cJSON_Delete(tree);
    return parsed;
}

static bool is_shown_whole(const struct rules *rules, const union action_space *action, int seat,
                           struct bytes text, int onlooker)
{
    struct buffer shown = {0};
    rules->ruleset->write_action(rules->setup, action, seat, onlooker,
                                 &(struct json_writer){.out = &shown});
    bool is_whole = shown.size == text.size && memcmp(shown.data, text.data, text.size) == 0;
    buffer_free(&shown);
    return is_whole;
}

// The deals are always the same ones, so that a game's file replays as it was played.
static bool fits_any_deal(const struct rules *rules, const void *state, int seat,
                          const union action_space *action, int onlooker)
{
    void *dealt = memory_zeroed(rules->state_size);
    struct quick_rng rng = {0};
    bool fits = true;
    for (int i = 0; i < DEALS_TRIED && fits; i++) {
        struct seed seed = quick_seed(&rng);
        struct effects effects = {0};
        memcpy(dealt, state, rules->state_size);
        rules->ruleset->redeal(rules->setup, dealt, seat_bit(onlooker), &seed);
        fits = rules->ruleset->apply(rules->setup, dealt, seat, action, &effects, NULL) &&
               !effects.revealed;
    }
    free(dealt);
    return fits;
}

bool rules_action_tells_secret(const struct rules *rules, const void *state, int seat,
                               struct bytes text, int onlooker)
{
    union action_space action;
    // Of one with a hidden part, any other answer could give that part away.
    return !rules_parse_action(rules, text, &action, NULL) ||
           !is_shown_whole(rules, &action, seat, text, onlooker) ||
           !fits_any_deal(rules, state, seat, &action, onlooker);
}

void rules_write_events(const struct rules *rules, struct bytes events, int viewer,
                        struct json_writer *json)
{
    struct decoder in = {.rest = events};
    struct event event;
    json_array_begin(json);
    while (events_next(&in, &event))
        rules->ruleset->write_event(rules->setup, &event, viewer, json);
    json_array_end(json);
}
