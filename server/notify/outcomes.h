// What a receiver's answer means for a delivery.
#pragma once

#include "server/notify/transfer.h"
#include "server/store/notices/outbox.h"

// Fills in all that settling the delivery needs.
void delivery_judge(struct delivery *delivery, const struct reply *reply, int64_t now);

// The wait that a Retry-After header asks for, in seconds or as a date. 0 if it is neither, and at
// most a day.
int64_t retry_after_parse(const char *value, int64_t now);
