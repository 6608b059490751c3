// The sums are done in local time, where every day is alike. A change to or from summer time comes
// at night, so it makes that night shorter or longer and leaves the daytime alone. Where one comes
// by day, as on Easter Island, the player gets the longer of the two readings.
#include "server/play/nights.h"

#include "server/runtime/text.h"

#define MORNING (8 * HOUR)
#define DAYTIME (15 * HOUR)

static int64_t local_time(const struct nights *nights, int64_t at)
{
    return at + zone_offset(nights->zone, at);
}

// The first guess is out by at most the hour of a change, so it has the right offset by day.
static int64_t real_time(const struct nights *nights, int64_t local)
{
    int64_t guess = local - zone_offset(nights->zone, local);
    return local - zone_offset(nights->zone, guess - 1);
}

// In local time, as are the next two.
static int64_t last_morning(int64_t local)
{
    return local - ((local - MORNING) % DAY + DAY) % DAY;
}

// Since the first morning of 1970.
static int64_t daytime_up_to(int64_t local)
{
    int64_t morning = last_morning(local);
    return (morning - MORNING) / DAY * DAYTIME + time_min(local - morning, DAYTIME);
}

// Daytime that is used up with the day ends that evening, and not on the next morning.
static int64_t end_of_daytime(int64_t daytime)
{
    int64_t days = (daytime - 1) / DAYTIME;
    return MORNING + days * DAY + (daytime - days * DAYTIME);
}

struct night nights_next(const struct nights *nights, int64_t at)
{
    int64_t morning = last_morning(local_time(nights, time_max(at, nights->first_at)));
    return (struct night){time_max(real_time(nights, morning + DAYTIME), nights->first_at),
                          real_time(nights, morning + DAY)};
}

int64_t nights_last_moment(const struct nights *nights, int64_t at)
{
    int64_t local = local_time(nights, at);
    int64_t morning = last_morning(local);
    return local - morning >= DAYTIME ? at : real_time(nights, morning);
}

int64_t nights_daytime_between(const struct nights *nights, int64_t from, int64_t to)
{
    int64_t start = time_max(from, nights->first_at);
    if (to <= start)
        return to - from;
    int64_t daytime =
        daytime_up_to(local_time(nights, to)) - daytime_up_to(local_time(nights, start));
    return start - from + time_min(time_max(daytime, 0), to - start);
}

int64_t nights_add_daytime(const struct nights *nights, int64_t from, int64_t daytime)
{
    int64_t start = time_max(from, nights->first_at);
    int64_t rest = from + daytime - start;
    if (rest <= 0)
        return from + daytime;
    int64_t end = end_of_daytime(daytime_up_to(local_time(nights, start)) + rest);
    return time_max(real_time(nights, end), from + daytime);
}

void nights_move(struct nights *nights, const char *zone, int64_t slept_until)
{
    TEXT_COPY(nights->zone, zone);
    nights->first_at = slept_until ? slept_until + DAYTIME : 0;
}
