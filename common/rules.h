// A ruleset together with one setup, from which a game is played through referee.h.
#pragma once

#include "common/ruleset.h"

struct rules {
    const struct ruleset *ruleset;
    void *setup;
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

void *state_copy(const struct ruleset *ruleset, const void *state);
// Lets NULL pass.
void state_free(const struct ruleset *ruleset, void *state);

static inline size_t state_weight(const struct ruleset *ruleset, const void *state)
{
    return ruleset->state_size + (ruleset->weigh_state ? ruleset->weigh_state(state) : 0);
}

// Makes one state equal to another, in the room that it has.
static inline void state_assign(const struct ruleset *ruleset, void *target, const void *source)
{
    if (ruleset->copy_state)
        ruleset->copy_state(target, source);
    else
        memcpy(target, source, ruleset->state_size);
}
