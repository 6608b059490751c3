// Times are milliseconds since 1970 in UTC, and lengths of time are milliseconds.
#pragma once

#include <stdint.h>

#include "common/base/json_writer.h"

#define SECOND INT64_C(1000)
#define MINUTE (60 * SECOND)
#define HOUR (60 * MINUTE)
#define DAY (24 * HOUR)
#define NEVER INT64_MAX

enum {
    TIME_TEXT_SIZE = sizeof "0000-00-00T00:00:00.000Z"
};

// The system's clock. All but the log ask runtime_now, which a test can move.
int64_t time_real(void);

void time_write(int64_t time, char text[TIME_TEXT_SIZE]);
// In RFC 3339.
void json_time(struct json_writer *json, int64_t time);

// Null for NEVER.
static inline void json_field_time(struct json_writer *json, const char *key, int64_t time)
{
    if (time == NEVER) {
        json_field_null(json, key);
        return;
    }
    json_key(json, key);
    json_time(json, time);
}

// RFC 3339, from 1970 on, with any offset. Digits past the milliseconds are dropped.
bool time_parse(const char *text, int64_t *time);

int time_year(int64_t time);

static inline int64_t time_min(int64_t left, int64_t right)
{
    return left < right ? left : right;
}

static inline int64_t time_max(int64_t left, int64_t right)
{
    return left > right ? left : right;
}
