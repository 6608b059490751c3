// Idempotency-Key: a POST that has succeeded is answered from its receipt, and not done again.
#pragma once

#include "server/api/call.h"

// Answers a repeat, or goes on with `next`. A repeat that comes while the first is under way waits.
bool idempotency_begin(struct call *call, call_step *next);
// What to store with the call's write, once call->status is set. NULL without a key.
struct receipt *idempotency_receipt(struct call *call);
void idempotency_release(struct call *call);
