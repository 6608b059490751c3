// Nobody gains by being absent, and no game plays itself.
//
// A seat is absent from a missed deadline until its player does something. A game from which all
// its people are absent is deserted: its clocks and bots stand still, and it is soon called off.
#pragma once

#include "server/play/draft.h"

enum {
    MISSES_TO_FORFEIT = 3,
    REVERSALS_MAX = 100,            // by one seat, before another acts for good
    VERSIONS_WITH_REVERSALS = 10000 // far more than any game has that is played in earnest
};

// What a missed deadline does to the seat, once the miss has been counted.
enum timeout_policy attendance_penalty(const struct game *game, int seat);

// When the seat resigns because its player is banned, or NEVER.
int64_t attendance_ban_deadline(const struct game *game, int seat);
// The entry for a ban of the seat's player, or for its end.
void attendance_note_ban(struct draft *draft, int seat);

// An undo or a request to pause gets a game no further, so only so many are allowed.
bool attendance_check_reversal(const struct game *game, int seat, struct error *error);
bool attendance_count_reversal(struct game *game, int seat, struct error *error);

// After any change, before the clocks are settled: notes who came and who stayed away.
void attendance_settle(struct draft *draft);
