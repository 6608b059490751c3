// What the server does to a game unasked: timeouts, warnings, expiry, and catching up with a
// player's vacation or deleted account. It follows from the stored game and the time alone, so
// looking twice, or after a crash, does each thing once.
#pragma once

#include "server/play/draft.h"

// The seat that a bot should move for now, or -1.
int upkeep_bot_seat(const struct game *game);

// When the game next needs looking at, in service time.
int64_t upkeep_due_at(const struct game *game, struct moment now);
bool upkeep_is_needed(const struct game *game, struct moment now);
// Does the first thing that is needed.
bool upkeep_perform(struct draft *draft, struct error *error);
