#include "server/runtime/times.h"

#include <ctype.h>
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

void time_write(int64_t time, char text[TIME_TEXT_SIZE])
{
    struct tm parts = calendar(time);
    memcpy(text, "0000-00-00T00:00:00.000Z", TIME_TEXT_SIZE);
    put_digits(text + 3, (parts.tm_year + 1900) % 10000);
    put_digits(text + 6, parts.tm_mon + 1);
    put_digits(text + 9, parts.tm_mday);
    put_digits(text + 12, parts.tm_hour);
    put_digits(text + 15, parts.tm_min);
    put_digits(text + 18, parts.tm_sec);
    put_digits(text + 22, (int)(time % SECOND));
}

void json_time(struct json_writer *json, int64_t time)
{
    char *at = json_begin_piece(json, TIME_TEXT_SIZE + 1);
    time_write(time, at + 1);
    at[0] = at[TIME_TEXT_SIZE] = '"';
    json_end_piece(json, at + TIME_TEXT_SIZE + 1, true);
}

int64_t time_real(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return now.tv_sec * SECOND + now.tv_nsec / 1000000;
}

bool time_parse(const char *text, int64_t *time)
{
    struct tm parts = {0};
    struct tm zone = {0};
    const char *rest = strptime(text, "%Y-%m-%dT%H:%M:%S", &parts);
    int64_t fraction = 0;
    if (rest && *rest == '.') {
        for (int64_t worth = SECOND / 10; isdigit((unsigned char)*++rest); worth /= 10)
            fraction += (*rest - '0') * worth;
    }
    rest = rest ? strptime(rest, "%z", &zone) : NULL;
    int day = parts.tm_mday;
    *time = (timegm(&parts) - zone.tm_gmtoff) * SECOND + fraction;
    // timegm has moved a day that its month lacks.
    return rest && !*rest && parts.tm_mday == day && *time >= 0;
}

int time_year(int64_t time)
{
    return calendar(time).tm_year + 1900;
}
