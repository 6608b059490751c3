// From options to a definition, which is stored with the game, and from that to a setup.
#pragma once

#include "games/zoo/rules/state.h"

extern const struct option_spec zoo_options[];

IMPLEMENTS(check_new_table) zoo_check_new_table;
IMPLEMENTS(define_setup) zoo_define_setup;
IMPLEMENTS(load_setup) zoo_load_setup;
IMPLEMENTS(load_setup) zoo_load_version_1_setup;
IMPLEMENTS(free_setup) zoo_free_setup;
// The cards that a new game gets.
bool zoo_read_default_cards(struct catalogue *catalogue, struct error *error);
