// A seat as a request asks for it: {"kind", "name", "level"}.
#pragma once

#include "server/api/call/call.h"

struct seat_plans {
    int count;
    struct seat seats[SEATS_MAX];
    bool is_list;                    // they are the body's "seats", and not the body itself
    const char *invitees[SEATS_MAX]; // names that are yet to be looked up
};

// Adds one seat.
bool seat_plans_read(struct call *call, const cJSON *object, struct seat_plans *plans);
bool seat_plans_read_list(struct call *call, const cJSON *list, struct seat_plans *plans);
// Finds the users that are invited by name. It has steps.
bool seat_plans_resolve(struct call *call, struct seat_plans *plans);
