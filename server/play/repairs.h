// An admin's changes to who plays a game under way, and to how long they have. Rewinding is in
// undo.h, and aborting in tables.h. A `reason` may be NULL.
#pragma once

#include "server/play/draft.h"

enum {
    REASON_LENGTH_MAX = 300 // in characters
};

// Gives a seat to a person or a bot. The game is then unrated.
bool repair_replace(struct draft *draft, int index, const struct seat *seat, const char *reason,
                    struct error *error);
// Adds to a seat's time, or with -1 to that of all who are to move, or to an open table's life.
// For a seat that is overdue, it counts from now.
bool repair_extend(struct draft *draft, int seat, int seconds, const char *reason,
                   struct error *error);
