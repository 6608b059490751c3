// A game's options, and the setup that is made from them.
#pragma once

#include "games/hexxagon/rules/setup.h"

enum {
    HEXX_OPTION_COUNT = 3
};

// The first is the board.
extern const struct option_spec hexx_options[HEXX_OPTION_COUNT + 1];

bool hexx_define_setup(const struct ruleset *ruleset, const struct cJSON *options,
                       const struct map_document *map, int seat_count, struct json_writer *json,
                       struct error *error);
struct hexx_setup *hexx_load_setup(const struct cJSON *definition, struct error *error);
void hexx_free_setup(struct hexx_setup *setup);
