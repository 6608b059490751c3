// Steps that every game takes alike. Only the games use these; their callers know ruleset.h alone.
#pragma once

#include "common/forms.h"
#include "common/rulesets.h"

// Ahead of plain constructors, so that those find the games on the shelf.
#define BEFORE_MAIN __attribute__((constructor(101)))
// Lists a ruleset in any program that it is linked into.
#define SHELVE(ruleset)                            \
    BEFORE_MAIN static void shelve_##ruleset(void) \
    {                                              \
        rulesets_add(&(ruleset));                  \
    }

// Declares a function that is to be that member of a ruleset: IMPLEMENTS(apply) maze_apply;
#define IMPLEMENTS(member) __typeof__(*((struct ruleset *)0)->member)

// The files of a game's data/, which the build gives it as ID_data. A missing one is an error.
bool data_file_find(const struct asset_set *data, const char *path, struct bytes *text,
                    struct error *error);
// For cJSON_Delete, or NULL.
struct cJSON *data_file_parse(const struct asset_set *data, const char *path, struct error *error);
// Adds the file, less its white space, as a field of an open object.
bool data_file_copy(const struct asset_set *data, const char *path, const char *key,
                    struct json_writer *json, struct error *error);

// A preview's field "events": what `viewer` would be told of them. Frees the list.
void write_preview_events(const struct forms *forms, const void *setup, struct buffer *events,
                          int viewer, struct json_writer *json);

// An empty result, with its reason.
struct result result_for(const char *reason);
// Those of `contenders` whose standing is the highest among them.
seat_set seats_in_the_lead(seat_set contenders, const int standings[SEATS_MAX]);

// Draws one of many by weight, with no list: keep each entrant for which lottery_enter is true.
struct lottery {
    struct quick_rng *rng;
    int total_weight;
};

static inline bool lottery_enter(struct lottery *lottery, int weight)
{
    lottery->total_weight += weight;
    return quick_below(lottery->rng, lottery->total_weight) < weight;
}
