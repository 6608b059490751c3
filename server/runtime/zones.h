// Local time, by the system's copy of the IANA database. A zone that is "" or unknown is UTC.
#pragma once

#include <stdbool.h>

#include "server/runtime/times.h"

enum {
    ZONE_SIZE = 48
};

// A part of every day, in minutes after midnight. It may run past midnight, and is empty if the two
// are equal.
struct hours {
    int from;
    int to;
};

bool zone_is_known(const char *zone);
// By how much its clocks are ahead of UTC at that time.
int64_t zone_offset(const char *zone, int64_t at);
// When its clocks next show that minute. One that a change to summer time skips comes with the
// change, and one that is repeated comes the first time.
int64_t zone_next_minute(const char *zone, int64_t after, int minute);
// When the hours that hold `at` end, or 0 if it is outside them.
int64_t hours_end(const char *zone, struct hours hours, int64_t at);
