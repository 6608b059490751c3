// Playing again with the same people. The first who asks opens a table, with the others invited.
// Whoever asks later joins it, or as its host invites again those who have turned it down.
#pragma once

#include "server/play/play.h"

struct rematch {
    const struct game *old; // which has been played
    const struct user *user;
    int seat;             // theirs, in that game
    struct change change; // to the new table
};

// It has steps. Under newer rules the setup is made again, which is work on a map.
bool rematch_ask(struct steps *steps, struct play *play, struct rematch *rematch);
