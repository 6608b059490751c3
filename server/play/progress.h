// All that changes in a game apart from the rules' own state. Each version stores one.
#pragma once

#include "server/play/nights.h"
#include "server/store/games/games.h"

// Beyond any real time, and small enough that sums cannot overflow.
#define STORED_TIME_MAX (INT64_C(1) << 50)

enum {
    UNDO_DEPTH_MAX = 32
};

// Zeroed unless the table's clocks stop at night: see night_clocks.h.
struct night_clock {
    bool has_zone; // not before its player's first turn
    struct nights nights;
    int64_t slept_until; // real time: when the clock last stood still for a night; or 0
    int64_t downtime;    // turned service time into real time when the next two were worked out
    int64_t stops;       // all the night between `since` and the deadline
    int64_t warning;
};

// While it runs, the deadline is `since + left + night.stops`, in service time.
struct seat_clock {
    int64_t left;       // below zero once overdue
    int64_t since;      // in the future during a vacation
    int64_t away_until; // the vacation that `since` allows for
    struct night_clock night;
};

struct clocks {
    seat_set running;
    seat_set warned;  // of the deadline that it now has
    seat_set overdue; // in this turn
    struct seat_clock seats[SEATS_MAX];
};

// The versions that one seat may go back to, the latest last.
struct undo_stack {
    int seat;
    int depth;
    int64_t until; // service time: the seat's deadline at the latest, as undo gives no time back
    int versions[UNDO_DEPTH_MAX];
};

struct progress {
    enum game_status status;
    bool started;
    bool paused;
    seat_set to_move;
    seat_set playing;
    seat_set covered; // played by a bot since a timeout
    seat_set wants_pause;
    int64_t expires_at;         // of an open table or a deserted game, in service time; or 0
    int fresh_since[SEATS_MAX]; // the oldest version on which a seat may base an action
    struct clocks clocks;
    struct undo_stack undo;
    // For a seat whose sealed choice is not yet shown, the service time until which it may be taken
    // back; else 0. The choice is the entry of version `fresh_since`.
    int64_t sealed_until[SEATS_MAX];
    seat_set winners; // with the next two, once finished
    int scores[SEATS_MAX];
    char reason[32];
};

void encode_progress(struct buffer *out, const struct progress *progress, int seat_count);
// On failure it is left zeroed.
bool decode_progress(struct bytes encoded, struct progress *progress, int seat_count);
