#include "server/runtime/zones.h"

#include <string.h>
#include <unicode/ucal.h>
#include <unicode/ustring.h>

#include "common/base/memory.h"

bool zone_is_known(const char *zone)
{
    UChar name[ZONE_SIZE];
    UChar canonical[ZONE_SIZE];
    UBool is_listed = false;
    UErrorCode status = U_ZERO_ERROR;
    if (strlen(zone) >= ZONE_SIZE)
        return false;
    u_strFromUTF8(name, ZONE_SIZE, NULL, zone, -1, &status);
    ucal_getCanonicalTimeZoneID(name, -1, canonical, ZONE_SIZE, &is_listed, &status);
    return U_SUCCESS(status) && is_listed;
}

static UCalendar *open_calendar(const char *zone, int64_t at, UErrorCode *status)
{
    UChar name[ZONE_SIZE] = u"UTC";
    if (zone[0])
        u_strFromUTF8(name, ZONE_SIZE, NULL, zone, -1, status);
    UCalendar *calendar = memory_require(ucal_open(name, -1, "", UCAL_GREGORIAN, status));
    ucal_setMillis(calendar, (UDate)at, status);
    return calendar;
}

int64_t zone_offset(const char *zone, int64_t at)
{
    if (!zone[0])
        return 0;
    UErrorCode status = U_ZERO_ERROR;
    UCalendar *calendar = open_calendar(zone, at, &status);
    int64_t offset = (int64_t)ucal_get(calendar, UCAL_ZONE_OFFSET, &status) +
                     ucal_get(calendar, UCAL_DST_OFFSET, &status);
    ucal_close(calendar);
    return offset;
}

static int64_t minute_of_day(UCalendar *calendar, int day, int minute, UErrorCode *status)
{
    ucal_clear(calendar);
    ucal_set(calendar, UCAL_JULIAN_DAY, day);
    ucal_set(calendar, UCAL_MILLISECONDS_IN_DAY, minute * (int)MINUTE);
    return (int64_t)ucal_getMillis(calendar, status);
}

int64_t zone_next_minute(const char *zone, int64_t after, int minute)
{
    UErrorCode status = U_ZERO_ERROR;
    UCalendar *calendar = open_calendar(zone, after, &status);
    ucal_setAttribute(calendar, UCAL_REPEATED_WALL_TIME, UCAL_WALLTIME_FIRST);
    ucal_setAttribute(calendar, UCAL_SKIPPED_WALL_TIME, UCAL_WALLTIME_NEXT_VALID);
    int today = ucal_get(calendar, UCAL_JULIAN_DAY, &status);
    int64_t next = minute_of_day(calendar, today, minute, &status);
    if (next <= after)
        next = minute_of_day(calendar, today + 1, minute, &status);
    ucal_close(calendar);
    return next;
}

int64_t hours_end(const char *zone, struct hours hours, int64_t at)
{
    if (hours.from == hours.to)
        return 0;
    int64_t end = zone_next_minute(zone, at, hours.to);
    return end < zone_next_minute(zone, at, hours.from) ? end : 0;
}
