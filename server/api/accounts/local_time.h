// A user's time zone and quiet hours, as JSON.
#pragma once

#include "server/api/call/call.h"

void local_time_write_fields(const struct user *user, struct json_writer *json);
// Sets in the change whichever of the two the body has.
bool call_read_local_time(struct call *call, struct user_change *change);
