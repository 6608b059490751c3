// The players' clocks. All times here are service time.
#pragma once

#include "server/play/draft.h"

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

// For a game that starts.
void clocks_wind(struct game *game);
// For a seat that has run out of time, and plays on.
void clocks_grant_grace(struct game *game, int seat);
// After any change: charges the time used, and starts and stops clocks.
void clocks_settle(struct draft *draft);
