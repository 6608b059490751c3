// The list of targets, and the checks that they share.
#include <stdio.h>

#include "common/base/json_reader.h"
#include "common/rulesets.h"
#include "tests/fuzz/target.h"

enum {
    STEPS = 4,
    LISTED_MAX = 200
};

static const struct fuzz_target *registered;

void fuzz_register(struct fuzz_target *target)
{
    target->next = registered;
    registered = target;
}

const char *fuzz_target_name(size_t index)
{
    size_t position = 0;
    for (const struct fuzz_target *target = registered; target; target = target->next) {
        if (position++ == index)
            return target->name;
    }
    for (const struct ruleset *const *ruleset = rulesets_all(); *ruleset; ruleset++) {
        if (*ruleset == rulesets_find((*ruleset)->id) && position++ == index)
            return (*ruleset)->id;
    }
    return NULL;
}

const struct fuzz_target *fuzz_target_find(const char *name)
{
    for (const struct fuzz_target *target = registered; target; target = target->next) {
        if (strcmp(target->name, name) == 0)
            return target;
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

void fuzz_require_sound(struct referee *referee)
{
    struct error error;
    fuzz_require(referee_end(referee, &error), error.detail);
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

static void play_on(const struct referee *referee, void *state)
{
    struct seed seed = {{1}};
    struct quick_rng rng = quick_from_seed(&seed);
    struct buffer view = {0};
    ASK(referee, write_state, state, VIEWER_ADMIN, &(struct json_writer){.out = &view});
    fuzz_require_json(&view, "a view is JSON");
    for (int step = 0; step < STEPS; step++) {
        seat_set to_move = ASK(referee, seats_to_move, state);
        if (!to_move) {
            ASK(referee, result, state, &(struct result){0});
            return;
        }
        int seat = __builtin_ctz(to_move);
        union action_space action;
        if (step == 0) {
            ASK(referee, walk_legal, state, seat, ACTION_KIND_ANY, count_down, &(int){LISTED_MAX});
            referee_evaluate(referee, state, (int[SEATS_MAX]){0});
            referee_default_action(referee, state, seat, &action);
            referee_redeal(referee, state, seat_bit(seat), &seed);
        }
        referee_sample_action(referee, state, seat, &rng, &action);
        // The server keeps nothing that is refused or breaks an invariant.
        if (!ASK(referee, apply, state, seat, &action, &(struct effects){0}, NULL) ||
            !referee_check_invariants(referee, state, NULL))
            return;
    }
}

void fuzz_play_on(const struct rules *rules, void *state)
{
    struct referee referee = referee_begin(rules);
    play_on(&referee, state);
    // A script may raise an error on values that it never made.
    if (rules->ruleset->script)
        referee_end(&referee, NULL);
    else
        fuzz_require_sound(&referee);
}

void fuzz_start_game(const struct ruleset *ruleset, const cJSON *options,
                     const struct map_document *map)
{
    struct buffer definition = {0};
    struct error error;
    if (rules_define_on_map(ruleset, options, map, ruleset->min_seats, &definition, &error)) {
        struct rules rules;
        fuzz_require(rules_load(&rules, ruleset, buffer_bytes(&definition), &error), error.detail);
        struct referee referee = referee_begin(&rules);
        void *state = referee_start(&referee, &(struct seed){{2}});
        fuzz_require(referee_check_invariants(&referee, state, &error), error.detail);
        play_on(&referee, state);
        fuzz_require_sound(&referee);
        state_free(ruleset, state);
        rules_free(&rules);
    }
    buffer_free(&definition);
}
