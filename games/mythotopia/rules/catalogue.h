// The cards, victory cards and actions of a definition: what the rules need, and what players read.
#pragma once

#include "games/mythotopia/rules/setup.h"

// For a setup that has its map and amounts.
bool myth_catalogue_load(struct myth_setup *setup, const struct cJSON *definition,
                         struct error *error);
// Adds amounts, cards, victoryCards and actions to an open object, from a definition that loaded.
void myth_catalogue_write(const struct myth_setup *setup, const struct cJSON *definition,
                          struct set cards, struct json_writer *json);
