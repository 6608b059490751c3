// Playing a game again from its seed, to see whether its record holds together.
#pragma once

#include "server/play/game.h"

struct verdict {
    int mended_at;      // the last rewind that went back to before some damage, or 0
    struct error cause; // the damage, whether mended or not
};

// `game` is as stored, with its setup, and `entries` are all its versions, with their snapshots.
// Every snapshot, turn and result must be what the rules give, and so must the game's own state.
bool verify_game(const struct game *game, const struct entry *entries, int count,
                 struct verdict *verdict);
