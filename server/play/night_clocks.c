#include "server/play/night_clocks.h"

#include <stdlib.h>

#include "server/runtime/text.h"

int64_t night_clock_left(const struct night_clock *night, int64_t at, int64_t deadline)
{
    if (!night->has_zone)
        return deadline - at;
    return nights_daytime_between(&night->nights, at + night->downtime, deadline + night->downtime);
}

void night_clock_note_sleep(struct night_clock *night, int64_t from, int64_t to)
{
    if (!night->has_zone || to <= from)
        return;
    int64_t last = nights_last_moment(&night->nights, to + night->downtime);
    if (last > time_max(from + night->downtime, night->nights.first_at))
        night->slept_until = last;
}

void night_clock_take_zone(struct night_clock *night, const struct seat *player, struct moment now)
{
    night->has_zone = true;
    night->downtime = now.wall - now.service;
    if (!text_equal(night->nights.zone, player->time_zone))
        nights_move(&night->nights, zone_is_known(player->time_zone) ? player->time_zone : "",
                    night->slept_until);
}

// A restart's few seconds are not worth a new version.
bool night_clock_is_adrift(const struct night_clock *night, struct moment now)
{
    return llabs(now.wall - now.service - night->downtime) > MINUTE;
}

int64_t night_clock_add(const struct night_clock *night, int64_t from, int64_t span)
{
    if (!night->has_zone)
        return from + span;
    return nights_add_daytime(&night->nights, from + night->downtime, span) - night->downtime;
}

struct night night_clock_next(const struct night_clock *night, int64_t at)
{
    struct night real = nights_next(&night->nights, at + night->downtime);
    return (struct night){real.from - night->downtime, real.until - night->downtime};
}

void night_clock_plan(struct seat_clock *own, int64_t lead, struct moment now)
{
    struct night_clock *night = &own->night;
    if (night_clock_is_adrift(night, now))
        night->downtime = now.wall - now.service;
    night->stops = night_clock_add(night, own->since, own->left) - own->since - own->left;
    int64_t warning = night_clock_add(night, own->since, time_max(own->left - lead, 0));
    struct night next = night_clock_next(night, warning);
    night->warning = warning < next.from ? warning : next.until;
}
