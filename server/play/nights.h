// A player's nights, from 23:00 to 08:00 on their local clock, and sums with the daytime between
// them. Times here are real time. No sum costs more for spanning more days.
#pragma once

#include "server/runtime/zones.h"

struct nights {
    char zone[ZONE_SIZE];
    int64_t first_at; // all before it is daytime
};

struct night {
    int64_t from;
    int64_t until;
};

// The one that holds `at`, or else the next.
struct night nights_next(const struct nights *nights, int64_t at);
// The last moment of night up to `at`, which may be from before `first_at`.
int64_t nights_last_moment(const struct nights *nights, int64_t at);

int64_t nights_daytime_between(const struct nights *nights, int64_t from, int64_t to);
// The first time by which so much daytime has passed. With none to pass, it is `from + daytime`.
int64_t nights_add_daytime(const struct nights *nights, int64_t from, int64_t daytime);

// A whole day must pass after `slept_until` before a night of the new zone counts. Otherwise a
// player could follow the night round the world.
void nights_move(struct nights *nights, const char *zone, int64_t slept_until);
