#include "server/runtime/times.h"

#include <time.h>

static struct tm calendar(int64_t time)
{
    time_t seconds = (time_t)(time / SECOND);
    struct tm parts = {0};
    gmtime_r(&seconds, &parts);
    return parts;
}

// Fills digits leftwards from `last`. Every view has several times, and strftime is slow.
static void put_digits(char *last, int value)
{
    for (; value > 0; value /= 10)
        *last-- = (char)('0' + value % 10);
}

void json_field_time(struct json_writer *json, const char *key, int64_t time)
{
    if (time == NEVER) {
        json_field_null(json, key);
        return;
    }
    struct tm parts = calendar(time);
    char text[] = "\"0000-00-00T00:00:00.000Z\"";
    put_digits(text + 4, (parts.tm_year + 1900) % 10000);
    put_digits(text + 7, parts.tm_mon + 1);
    put_digits(text + 10, parts.tm_mday);
    put_digits(text + 13, parts.tm_hour);
    put_digits(text + 16, parts.tm_min);
    put_digits(text + 19, parts.tm_sec);
    put_digits(text + 23, (int)(time % SECOND));
    json_key(json, key);
    json_raw(json, text, sizeof text - 1);
}

int time_year(int64_t time)
{
    return calendar(time).tm_year + 1900;
}
