// Zoo's own bots. Choosing an action card shows no gain until its decisions are made, so they judge
// whole turns, where the general bots judge single actions.
#pragma once

#include "common/bots/bot.h"
#include "games/zoo/rules/rules.h"

extern const struct own_bots zoo_bots;

// evaluate.c
// A guess at how many more turns the seat will get after its present one.
int zoo_turns_left(const struct zoo_setup *setup, const struct state *state, int seat);
// In points: the score, and what the rest of the zoo should yet bring in so many turns.
float zoo_worth(const struct zoo_setup *setup, const struct state *state, int seat, int turns_left);
IMPLEMENTS(evaluate) zoo_evaluate;
