// One whole game between bots, with the invariants checked at every step.
#pragma once

#include "common/bots/bot.h"

enum {
    MATCH_STEPS_MAX = 1000000 // a game this long is taken never to end
};

// Hears each action after it has been applied, with its events.
typedef void match_observer(void *context, const struct referee *referee, int seat,
                            const void *action, struct bytes events);

struct match {
    const struct rules *rules;
    struct seed seed; // decides the bots' choices too
    enum bot_level levels[SEATS_MAX];
    int effort_percent;      // of the bots' usual budgets; 0 is all
    int opening;             // so many first actions are random, to vary the games
    match_observer *observe; // may be NULL
    void *context;

    int steps; // the actions tried, the failed one included
    struct result result;
};

// False if the ruleset or a bot is at fault.
bool match_play(struct match *match, struct error *error);
