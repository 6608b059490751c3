// Idempotency-Key: a POST that has succeeded is answered from its receipt, and not done again.
#pragma once

#include "server/api/call/call.h"

bool idempotency_has_key(const struct call *call);
// Answers a repeat, or else runs the handler. A repeat that comes while the first is under way
// waits for it. It has steps.
bool idempotency_run_once(struct call *call, call_handler *handler);
