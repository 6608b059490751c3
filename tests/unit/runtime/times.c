#include "server/runtime/times.h"

#include <stdlib.h>
#include <time.h>

#include "common/base/memory.h"
#include "tests/unit/support/test.h"

static const struct {
    int64_t time;
    const char *field;
    int year;
} times[] = {
    {0, "\"at\":\"1970-01-01T00:00:00.000Z\"", 1970},
    {951782400007, "\"at\":\"2000-02-29T00:00:00.007Z\"", 2000},
    {1704067199999, "\"at\":\"2023-12-31T23:59:59.999Z\"", 2023},
    {2147483648050, "\"at\":\"2038-01-19T03:14:08.050Z\"", 2038},
};

TEST_EACH(a_time_is_written_in_utc_whatever_the_zone, COUNT_OF(times))
{
    setenv("TZ", "EAST-13", 1);
    tzset();
    struct buffer out = {0};
    json_field_time(&(struct json_writer){.out = &out}, "at", times[row].time);
    ck_assert_str_eq(buffer_text(&out), times[row].field);
    ck_assert_int_eq(time_year(times[row].time), times[row].year);
    buffer_free(&out);
}

TEST(never_is_null)
{
    struct buffer out = {0};
    json_field_time(&(struct json_writer){.out = &out}, "at", NEVER);
    ck_assert_str_eq(buffer_text(&out), "\"at\":null");
    buffer_free(&out);
}
