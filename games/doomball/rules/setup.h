// From options to a definition, which is stored with the game, and from that to a setup.
#pragma once

#include "common/game_kit.h"

extern const struct option_spec doom_options[];
IMPLEMENTS(define_setup) doom_define_setup;
// Released with free().
IMPLEMENTS(load_setup) doom_load_setup;
