// Doomball's own bots: judge.c says how good a position is, and bots.c looks for a better one.
#pragma once

#include "common/bots/bot.h"
#include "games/doomball/rules/rules.h"

// One seat's opinion, with its constants worked out.
struct judge {
    const struct doom_setup *setup;
    int seat;
    double caution; // how much of what the enemy could destroy next turn counts as lost
    double urge;    // the worth of a step towards the enemy
    double worth[TYPES_MAX];
};

void doom_prepare_judge(struct judge *judge, const struct doom_setup *setup,
                        const struct state *state, int seat, bool minds_danger);
// For a position in the seat's own turn, or at the end of the round.
double doom_judge(const struct judge *judge, const struct state *state);
IMPLEMENTS(evaluate) doom_evaluate;

extern const struct own_bots doom_bots;
