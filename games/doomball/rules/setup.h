// From options to a definition, which is stored with the game, and from that to a setup.
#pragma once

#include "common/ruleset.h"

extern const struct option_spec doom_options[];
bool doom_define_setup(const struct ruleset *ruleset, const struct cJSON *options,
                       const struct map_document *map, int seat_count, struct json_writer *json,
                       struct error *error);
// Released with free().
void *doom_load_setup(const struct ruleset *ruleset, const struct cJSON *definition,
                      struct error *error);
