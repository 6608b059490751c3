// From options to a definition, which is stored with the game, and from that to a setup.
#pragma once

#include "games/zoo/rules/state.h"

extern const struct option_spec zoo_options[];

bool zoo_check_new_table(const struct ruleset *ruleset, const cJSON *options, int seat_count,
                         struct error *error);
bool zoo_define_setup(const struct ruleset *ruleset, const cJSON *options,
                      const struct map_document *map, int seat_count, struct json_writer *json,
                      struct error *error);
void *zoo_load_setup(const struct ruleset *ruleset, const cJSON *definition, struct error *error);
void *zoo_load_version_1_setup(const struct ruleset *ruleset, const cJSON *definition,
                               struct error *error);
void zoo_free_setup(void *any_setup);
// The cards that a new game gets.
bool zoo_read_default_cards(struct catalogue *catalogue, struct error *error);
