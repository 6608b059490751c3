// Whether a game's people are playing it, as it is stored. attendance.h has the rules.
#pragma once

#include "server/play/progress.h"

// Its times are service time.
struct attendance {
    seat_set absent;           // have resigned, or missed a deadline and done nothing since
    seat_set never_acted;      // the server's actions for them do not count
    seat_set banned;           // as far as the game has heard
    int64_t ban_deadline;      // when those resign
    uint8_t missed[SEATS_MAX]; // deadlines, since their own last action
    // Undos and requests to pause, since another seat last acted for good.
    uint8_t reversals[SEATS_MAX];
    int64_t vacation_ends[SEATS_MAX]; // 0 until it has been worked out
};

// All but `never_acted`, which has a column.
void encode_attendance(struct buffer *out, const struct attendance *attendance, int version,
                       int seat_count);
// False if the row's is damaged, or not of its version: a server that keeps none has moved it on.
bool decode_attendance(const struct game_row *row, struct attendance *attendance);
