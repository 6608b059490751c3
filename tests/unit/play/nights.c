#include "server/play/nights.h"

#include "server/runtime/text.h"
#include "tests/unit/support/test.h"

#define YEAR_2022 INT64_C(1640995200000)
#define STEP (30 * MINUTE)

// Their clocks change by half an hour, and at midnight on either side of UTC.
static const char *const zones[] = {"Australia/Lord_Howe", "America/Santiago", "Asia/Beirut"};

static struct nights nights_in(const char *zone)
{
    struct nights nights = {0};
    TEXT_COPY(nights.zone, zone);
    return nights;
}

static bool is_night(const char *zone, int64_t at)
{
    int64_t hour = (at + zone_offset(zone, at)) % DAY / HOUR;
    return hour >= 23 || hour < 8;
}

TEST_EACH(the_sums_agree_with_a_walk_through_a_year, 3)
{
    struct nights nights = nights_in(zones[row]);
    int64_t daytime = 0;
    int faults = 0;
    for (int64_t at = YEAR_2022; at < YEAR_2022 + 320 * DAY; at += STEP) {
        bool is_day = !is_night(nights.zone, at);
        daytime += is_day ? STEP : 0;
        // Only the steps at the edges of a night can go wrong on their own.
        if (is_day != is_night(nights.zone, at + STEP) &&
            is_day != is_night(nights.zone, at - STEP))
            continue;
        struct night night = nights_next(&nights, at);
        faults += is_day != (at < night.from) || night.until <= at;
        faults += nights_daytime_between(&nights, YEAR_2022, at + STEP) != daytime;
        faults += is_day && nights_add_daytime(&nights, YEAR_2022, daytime) != at + STEP;
    }
    ck_assert_int_eq(faults, 0);
}

// Easter Island's clocks went back from 22:00 to 21:00, on 2 April 2022.
TEST(a_change_by_day_takes_no_time_and_puts_no_deadline_off_for_ever)
{
    struct nights nights = nights_in("Pacific/Easter");
    int64_t change = YEAR_2022 + 92 * DAY + 3 * HOUR;
    ck_assert(zone_offset(nights.zone, change - 1) != zone_offset(nights.zone, change));
    for (int64_t from = change - 2 * HOUR; from < change + 2 * HOUR; from += 10 * MINUTE) {
        int64_t deadline = nights_add_daytime(&nights, from, 25 * MINUTE);
        ck_assert_int_ge(deadline, from + 25 * MINUTE);
        int64_t left = nights_daytime_between(&nights, from, deadline);
        ck_assert_int_eq(nights_add_daytime(&nights, from, left), deadline);
    }
}

TEST(a_night_counts_only_from_a_day_after_the_last)
{
    struct nights nights = nights_in("Asia/Tokyo");
    nights_move(&nights, "", YEAR_2022 + 10 * HOUR);
    struct night night = nights_next(&nights, YEAR_2022);
    ck_assert(night.from == YEAR_2022 + 25 * HOUR && night.until == YEAR_2022 + 32 * HOUR);
    ck_assert_int_eq(nights_add_daytime(&nights, YEAR_2022, 26 * HOUR), YEAR_2022 + 33 * HOUR);
    ck_assert_int_eq(nights_daytime_between(&nights, YEAR_2022, YEAR_2022 + 33 * HOUR), 26 * HOUR);
}
