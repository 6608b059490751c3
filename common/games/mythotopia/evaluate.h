#pragma once

#include "common/games/mythotopia/state.h"

// In hundredths of a point: the score, and a guess at what the position will bring.
void myth_evaluate(const struct setup *setup, const struct state *state, int scores[SEATS_MAX]);
