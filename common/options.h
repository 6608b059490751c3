// A game's options, checked against what its ruleset declares.
#pragma once

#include "common/ruleset.h"

// Appends the options as JSON, with every default filled in, in the declared order.
// `given` may be NULL.
bool options_resolve(const struct ruleset *ruleset, const struct cJSON *given,
                     struct buffer *resolved, struct error *error);

// The value of the option "map" if it names a player's own map, such as by its id. Else NULL.
const char *options_own_map(const struct ruleset *ruleset, const struct cJSON *given);
// Whether the host has made up the board or the position, and so could have tilted it.
bool options_are_home_made(const struct ruleset *ruleset, const struct cJSON *given);
// For when there is no such map. `otherwise` says how a player's own is named. Gives false.
bool options_refuse_map(const struct ruleset *ruleset, const struct cJSON *given,
                        const char *otherwise, struct error *error);

// The declarations, as a list that a form can be drawn from.
void options_write_specs(const struct ruleset *ruleset, struct json_writer *json);
