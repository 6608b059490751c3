// Steps that every game takes alike. Only the games use these; their callers know ruleset.h alone.
#pragma once

#include "common/rulesets.h"

// Ahead of plain constructors, so that those find the games on the shelf.
#define BEFORE_MAIN __attribute__((constructor(101)))
// Lists a ruleset in any program that it is linked into.
#define SHELVE(ruleset)                            \
    BEFORE_MAIN static void shelve_##ruleset(void) \
    {                                              \
        rulesets_add(&(ruleset));                  \
    }

// The files of a game's data/, which the build gives it as ID_data. A missing one is an error.
bool data_file_find(const struct asset_set *data, const char *path, struct bytes *text,
                    struct error *error);
// For cJSON_Delete, or NULL.
struct cJSON *data_file_parse(const struct asset_set *data, const char *path, struct error *error);
// Adds the file, less its white space, as a field of an open object.
bool data_file_copy(const struct asset_set *data, const char *path, const char *key,
                    struct json_writer *json, struct error *error);

// A required string, into a setup's own array.
bool read_fixed_text(const struct cJSON *object, const char *key, char *text, size_t size,
                     struct error *error);
// The index of an action's "action" in `kinds`.
bool read_action_kind(const struct cJSON *action, const char *const *kinds, int *kind,
                      struct error *error);

static inline bool sees_secrets_of(int viewer, int seat)
{
    return viewer == VIEWER_ADMIN || (viewer >= 0 && viewer == seat);
}

typedef void event_writer(const void *setup, const struct event *event, int viewer,
                          struct json_writer *json);
// A preview's field "events": what `viewer` would be told of them. Frees the list.
void write_preview_events(event_writer *write, const void *setup, struct buffer *events, int viewer,
                          struct json_writer *json);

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

// The first and last steps of decoding a state.
bool decode_state_format(struct decoder *in, unsigned format, struct error *error);
bool decode_state_end(const struct decoder *in, struct error *error);
