// Going back to an earlier position: a player's undo, and an admin's rewind. Both are new entries.
// `past` comes from play_replay.
//
// In a game with no other person, an undo also takes back what the bots have played since.
#pragma once

#include "server/play/draft.h"

// The version that an undo by this seat would bring back, or 0 with the reason.
int undo_target(const struct game *game, int seat, struct moment now, struct error *error);
bool undo_apply(struct draft *draft, int seat, const struct game *past, struct error *error);

// The players have seen what came next, so the future is dealt anew from `seed`.
bool rewind_apply(struct draft *draft, const struct game *past, const struct seed *seed,
                  const char *reason, struct error *error);

// After any change: keeps what may still be undone.
void undo_settle(struct draft *draft);
