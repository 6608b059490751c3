// A ruleset together with one setup, and the steps that every user of a ruleset takes.
#pragma once

#include "common/ruleset.h"

struct rules {
    const struct ruleset *ruleset;
    void *setup;
    size_t state_size;
};

bool rules_check_seat_count(const struct ruleset *ruleset, int seat_count, struct error *error);
bool rules_check_new_table(const struct ruleset *ruleset, const struct cJSON *options,
                           int seat_count, struct error *error);
// Checks the seat count and options (which may be NULL), and appends the definition to store.
bool rules_define(const struct ruleset *ruleset, const struct cJSON *options, int seat_count,
                  struct buffer *definition, struct error *error);
// The same, with the player's own map that the options name, if they do.
bool rules_define_on_map(const struct ruleset *ruleset, const struct cJSON *options,
                         const struct map_document *map, int seat_count, struct buffer *definition,
                         struct error *error);
bool rules_load(struct rules *rules, const struct ruleset *ruleset, struct bytes definition,
                struct error *error);
// Both of the above, for a game that will not be stored.
bool rules_make(struct rules *rules, const struct ruleset *ruleset, const struct cJSON *options,
                int seat_count, struct error *error);
void rules_free(struct rules *rules);

bool rules_parse_action(const struct rules *rules, struct bytes text, union action_space *action,
                        struct error *error);

// Whether seeing the seat play this in `state` may tell the onlooker what they could not know, as a
// card from a hand does. `text` is the action as it is stored.
bool rules_action_tells_secret(const struct rules *rules, const void *state, int seat,
                               struct bytes text, int onlooker);

// A stored event list, as a JSON list of what the viewer may know.
void rules_write_events(const struct rules *rules, struct bytes events, int viewer,
                        struct json_writer *json);
