// The list of targets, and the checks that they share.
#include <stdio.h>

#include "common/base/json_reader.h"
#include "common/rulesets.h"
#include "tests/fuzz/target.h"

enum {
    STEPS = 4,
    LISTED_MAX = 200
};

static const struct fuzz_target *const parsers[] = {
    &request_target, &json_target, &csv_target,    &map_target,
    &chunk_target,   &fen_target,  &import_target,
};

const char *fuzz_target_name(size_t index)
{
    if (index < COUNT_OF(parsers))
        return parsers[index]->name;
    size_t position = COUNT_OF(parsers);
    for (const struct ruleset *const *ruleset = rulesets_all(); *ruleset; ruleset++) {
        if (*ruleset == rulesets_find((*ruleset)->id) && position++ == index)
            return (*ruleset)->id;
    }
    return NULL;
}

const struct fuzz_target *fuzz_target_find(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(parsers); i++) {
        if (strcmp(parsers[i]->name, name) == 0)
            return parsers[i];
    }
    return rulesets_find(name) ? ruleset_target(rulesets_find(name)) : NULL;
}

void fuzz_require(bool holds, const char *promise)
{
    if (holds)
        return;
    fprintf(stderr, "Broken: %s\n", promise);
    abort();
}

void fuzz_require_json(struct buffer *text, const char *promise)
{
    struct error error;
    cJSON *tree = json_parse(text->data, text->size, &error);
    if (!tree)
        fprintf(stderr, "%s\n%.2000s\n", error.detail, buffer_text(text));
    fuzz_require(tree, promise);
    cJSON_Delete(tree);
    buffer_free(text);
}

void fuzz_require_reason(const struct error *error)
{
    struct buffer text = {0};
    fuzz_require(error->detail[0], "a refusal has a reason");
    json_string(&(struct json_writer){.out = &text}, error->detail);
    fuzz_require_json(&text, "a reason is UTF-8");
}

void fuzz_add_seed(struct seeds *seeds, struct buffer *input)
{
    seeds->add(seeds, buffer_bytes(input));
    buffer_free(input);
}

static bool count_down(void *context, const void *action)
{
    (void)action;
    return --*(int *)context > 0;
}

static void show(const struct rules *rules, const void *state, int viewer)
{
    struct buffer view = {0};
    rules->ruleset->write_state(rules->setup, state, viewer, &(struct json_writer){.out = &view});
    fuzz_require_json(&view, "a view is JSON");
}

void fuzz_play_on(const struct rules *rules, void *state)
{
    const struct ruleset *ruleset = rules->ruleset;
    struct seed seed = {{1}};
    struct quick_rng rng = quick_from_seed(&seed);
    show(rules, state, VIEWER_ADMIN);
    for (int step = 0; step < STEPS; step++) {
        seat_set to_move = ruleset->seats_to_move(rules->setup, state);
        if (!to_move) {
            ruleset->result(rules->setup, state, &(struct result){0});
            return;
        }
        int seat = __builtin_ctz(to_move);
        union action_space action;
        if (step == 0) {
            ruleset->walk_legal(rules->setup, state, seat, ACTION_KIND_ANY, count_down,
                                &(int){LISTED_MAX});
            referee_evaluate(&(struct referee){rules->ruleset, rules->setup}, state,
                             (int[SEATS_MAX]){0});
            referee_default_action(&(struct referee){rules->ruleset, rules->setup}, state, seat,
                                   &action);
            referee_redeal(&(struct referee){rules->ruleset, rules->setup}, state, seat_bit(seat),
                           &seed);
        }
        referee_sample_action(&(struct referee){rules->ruleset, rules->setup}, state, seat, &rng,
                              &action);
        // The server keeps nothing that is refused or breaks an invariant.
        if (!ruleset->apply(rules->setup, state, seat, &action, &(struct effects){0}, NULL) ||
            !referee_check_invariants(&(struct referee){rules->ruleset, rules->setup}, state, NULL))
            return;
    }
}

void fuzz_start_game(const struct ruleset *ruleset, const cJSON *options,
                     const struct map_document *map)
{
    struct buffer definition = {0};
    struct error error;
    if (rules_define_on_map(ruleset, options, map, ruleset->min_seats, &definition, &error)) {
        struct rules rules;
        fuzz_require(rules_load(&rules, ruleset, buffer_bytes(&definition), &error), error.detail);
        void *state = memory_zeroed(rules.ruleset->state_size);
        ruleset->start(rules.setup, &(struct seed){{2}}, state);
        fuzz_require(
            referee_check_invariants(&(struct referee){ruleset, rules.setup}, state, &error),
            error.detail);
        fuzz_play_on(&rules, state);
        free(state);
        rules_free(&rules);
    }
    buffer_free(&definition);
}
