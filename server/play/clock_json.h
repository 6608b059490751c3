// A table's clock, as the API and a game's file spell it.
#pragma once

#include "common/base/json_fields.h"
#include "server/store/games/games.h"

enum {
    CLOCK_SECONDS_MAX = 366 * 24 * 60 * 60
};

// `object` is NULL for no clock.
bool clock_read(const cJSON *object, struct clock *clock, struct error *error);
// The field "clock", into an open object.
void clock_write(const struct clock *clock, struct json_writer *json);
