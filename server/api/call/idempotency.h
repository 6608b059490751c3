// Idempotency-Key: a POST that has succeeded is answered from its receipt, and not done again.
#pragma once

#include "server/api/call/call.h"

// Answers a repeat, or goes on with `next`. A repeat that comes while the first is under way waits.
bool idempotency_begin(struct call *call, call_step *next);
// What to store with the call's write, once call->status is set. NULL without a key.
struct receipt *idempotency_receipt(struct call *call);
// A call may be refused because another server has just done it, or because the answer to its own
// commit was lost. True if this takes it over, to look for the receipt once more.
bool idempotency_reconsider(struct call *call, const struct error *refusal);
void idempotency_release(struct call *call);
