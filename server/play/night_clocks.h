// Clocks that stop during their players' nights. Times here are service time.
//
// A seat takes its player's time zone as a turn begins, and keeps it for that turn. Whenever the
// clocks are settled, the nights that lie ahead are summed up and stored. So a deadline follows
// from the stored game alone, and costs nothing to read.
#pragma once

#include "server/play/draft.h"

// What a clock that has this deadline shows at that time.
int64_t night_clock_left(const struct night_clock *night, int64_t at, int64_t deadline);
// For a clock that has run between the two times.
void night_clock_note_sleep(struct night_clock *night, int64_t from, int64_t to);
// For a turn that begins.
void night_clock_take_zone(struct night_clock *night, const struct seat *player, struct moment now);
// For a clock that runs from its `since`. The warning comes when `lead` is left on it.
void night_clock_plan(struct seat_clock *own, int64_t lead, struct moment now);

// When a clock that started at `from` would have used so much.
int64_t night_clock_add(const struct night_clock *night, int64_t from, int64_t span);
// The night that holds `at`, or else the next.
struct night night_clock_next(const struct night_clock *night, int64_t at);

// Whether an outage has moved service time, and so the stored nights, away from the real ones.
bool night_clock_is_adrift(const struct night_clock *night, struct moment now);
