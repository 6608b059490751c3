// The players' clocks. All times here are service time.
#pragma once

#include "server/play/draft.h"

// A faster game is played at one sitting, by someone who is plainly neither away nor asleep.
#define SLOW_ALLOWANCE_MIN HOUR

static inline bool clock_is_set(const struct clock *clock)
{
    return clock->turn > 0 || clock->bank > 0;
}

// What a seat begins with.
static inline int64_t clock_allowance(const struct clock *clock)
{
    return (clock->turn ? clock->turn : clock->bank) * SECOND;
}

// When the vacation of the seat's player ends, not in service time; or 0 if it does not count here.
int64_t clocks_vacation(const struct game *game, int seat);
// NEVER unless the seat's clock runs.
int64_t clocks_deadline(const struct game *game, int seat);
int64_t clocks_next_deadline(const struct game *game);
// When to warn a seat whose clock runs, or NEVER.
int64_t clocks_warning_time(const struct game *game, int seat);

// The night for which a clock stands still, or else the next one before its deadline.
struct clock_stop {
    struct night night;
    int64_t left; // on the clock meanwhile
};
// False if there is none.
bool clocks_next_stop(const struct game *game, int seat, int64_t now, struct clock_stop *stop);
// Whether a clock runs that does not allow for the real nights, as after an outage or an import.
// Settling the clocks mends that.
bool clocks_lack_nights(const struct game *game, struct moment now);
// What clocks_deadline will give once that has been mended.
int64_t clocks_mended_deadline(const struct game *game, int seat, struct moment now);

// For a game that starts.
void clocks_wind(struct game *game);
// For a seat that has run out of time, and plays on.
void clocks_grant_grace(struct game *game, int seat);
// Charges the time used, and stops the seat's clock until the clocks are settled.
void clocks_stop(struct game *game, int seat, int64_t now);
// After any change: charges the time used, and starts and stops clocks.
void clocks_settle(struct draft *draft);
