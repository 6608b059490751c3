#pragma once

#include "games/mythotopia/rules/state.h"

// In hundredths of a point: the score, and a guess at what the position will bring.
void myth_evaluate(const struct myth_setup *setup, const struct state *state,
                   int scores[SEATS_MAX]);
