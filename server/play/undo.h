// Going back to an earlier position: a player's undo, and an admin's rewind. Both are new entries.
// `past` comes from play_replay.
//
// In a game with no other person, an undo also takes back what the bots have played since.
//
// A sealed choice can be taken back until all are in. Its undo voids all that came after it, as any
// undo does, so the choices that others have made since follow as new entries, in the same commit.
#pragma once

#include "server/play/draft.h"

// The version that an undo by this seat would bring back, or 0 with the reason.
int undo_target(const struct game *game, int seat, struct moment now, struct error *error);
// Whether `past`, if it is of this version, must be given each later entry by undo_note_later.
bool undo_needs_later(const struct game *game, int version);
void undo_note_later(struct game *past, const struct entry *entry);
bool undo_apply(struct draft *draft, int seat, const struct game *past, struct error *error);

// The players have seen what came next, so the future is dealt anew from `seed`.
bool rewind_apply(struct draft *draft, const struct game *past, const struct seed *seed,
                  const char *reason, struct error *error);

// Those whose sealed choices are waiting for the rest.
seat_set undo_sealed_seats(const struct game *game);
void undo_close(struct game *game);

// The rest is for draft.c. After any change, this keeps what may still be undone.
void undo_settle(struct draft *draft);
// Once the draft's own entry is filled: gives that, and then the repeated choices.
const struct entry *undo_fill_repeats(struct draft *draft);
