// A game's options, and the setup that is made from them.
#pragma once

#include "common/game_kit.h"
#include "games/hexxagon/rules/setup.h"

enum {
    HEXX_OPTION_COUNT = 3
};

// The first is the board.
extern const struct option_spec hexx_options[HEXX_OPTION_COUNT + 1];

IMPLEMENTS(define_setup) hexx_define_setup;
IMPLEMENTS(load_setup) hexx_load_setup;
IMPLEMENTS(free_setup) hexx_free_setup;
