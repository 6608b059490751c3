#include <ctype.h>

#include "common/base/json_fields.h"
#include "common/base/json_reader.h"
#include "common/conformance/checks.h"
#include "common/conformance/mutate.h"

enum {
    DAMAGED_DEFINITIONS = 24
};

static void check_option(struct trial *trial, const struct option_spec *spec)
{
    bool has_default = spec->type == OPTION_CHOICE || spec->type == OPTION_SEAT_CHOICES
                           ? spec->choices && spec->choices[0].value
                           : spec->min <= spec->fallback && spec->fallback <= spec->max;
    EXPECT(trial, spec->title && spec->description && has_default, "declarationIsWhole",
           "The option %s lacks a title, a description or a valid default.", spec->key);
}

void check_declarations(struct trial *trial)
{
    const struct ruleset *ruleset = trial->ruleset;
    EXPECT(trial, ruleset->id && ruleset->name && ruleset->summary && ruleset->version >= 1,
           "declarationIsWhole", "The id, name, summary or version is missing.");
    EXPECT(trial, ruleset->min_seats >= 1 && ruleset->max_seats <= SEATS_MAX, "declarationIsWhole",
           "The seat counts are out of range.");
    EXPECT(trial,
           ruleset->forms->action_size > 0 &&
               ruleset->forms->action_size <= sizeof(union action_space),
           "declarationIsWhole", "The action_size is missing or too large.");
    EXPECT(trial, !ruleset->begin == !ruleset->end && !ruleset->copy_state == !ruleset->empty_state,
           "declarationIsWhole", "begin needs end, and copy_state needs empty_state.");
    for (const struct option_spec *spec = ruleset->options; spec->key; spec++)
        check_option(trial, spec);
    for (int i = 0; ruleset->forms->actions[i].name; i++) {
        const char *kind = ruleset->forms->actions[i].name;
        EXPECT(trial,
               islower((unsigned char)*kind) && forms_find(ruleset->forms->actions, kind) == i,
               "declarationIsWhole", "The action kind %s is repeated, or not camelCase.", kind);
    }

    struct json_writer json = {.out = trial_buffer(trial)};
    json_object_begin(&json);
    if (ruleset->write_reference)
        ruleset->write_reference(ruleset, &json);
    json_object_end(&json);
    expect_json(trial, buffer_bytes(json.out), "The reference");
}

void check_setup(struct trial *trial)
{
    const struct seating *table = trial->table;
    cJSON *options = trial_keep(trial, json_parse(table->options, strlen(table->options), NULL));
    struct buffer *again = trial_buffer(trial);
    rules_define(trial->ruleset, options, table->seat_count, again, NULL);
    expect_same(trial, buffer_bytes(&trial->definition), buffer_bytes(again), "setupIsRepeatable",
                "A second definition");
    for (int viewer = VIEWER_ADMIN; viewer < table->seat_count; viewer++)
        expect_json(trial, trial_setup_view(trial, &trial->referee, viewer), "The setup");
}

static void use_damaged_setup(struct trial *trial, const struct referee *referee)
{
    expect_json(trial, trial_setup_view(trial, referee, VIEWER_ADMIN), "A damaged setup");
    check_harmless(trial, referee, trial_keep_state(trial, referee_start(referee, &trial->seed)));
}

void check_damaged_definitions(struct trial *trial)
{
    cJSON *sound =
        trial_keep(trial, json_parse(trial->definition.data, trial->definition.size, NULL));
    for (int i = 0; i < DAMAGED_DEFINITIONS; i++) {
        int mark = trial->scratch_used;
        cJSON *damaged = trial_keep(trial, mutate_json(sound, sound, &trial->rng));
        struct error error = {0};
        if (trial_load_other(trial, damaged, &error))
            use_damaged_setup(trial, &trial->other_referee);
        else
            expect_explained(trial, &error, "A damaged definition");
        trial_free_other(trial);
        trial->scratch_used = mark;
    }
}

static void *started(struct trial *trial, const struct seed *seed)
{
    return trial_keep_state(trial, referee_start(&trial->referee, seed));
}

void check_start(struct trial *trial)
{
    const void *state = started(trial, &trial->seed);
    expect_same(trial, trial_encode(trial, trial->state), trial_encode(trial, state),
                "startIsRepeatable", "A second start from the same seed");
    expect_invariants(trial, state, "the start");
    EXPECT(trial, trial_playing(trial, state) == trial_all_seats(trial), "seatsAreConsistent",
           "Not every seat is playing at the start.");
    EXPECT(trial, trial_to_move(trial, state), "seatsAreConsistent", "Nobody is to move at first.");
}

void check_seeds_differ(struct trial *trial)
{
    struct bytes first = trial_encode(trial, started(trial, &trial->seed));
    for (size_t i = 0; i < sizeof trial->seed.bytes; i++) {
        struct seed other = trial->seed;
        other.bytes[i] ^= 1;
        EXPECT(trial, !bytes_equal(first, trial_encode(trial, started(trial, &other))),
               "seedsDiffer", "The game has chance, but byte %zu of the seed has no effect.", i);
    }
}
