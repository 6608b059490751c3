// Links that log another device in, once.
#pragma once

#include "server/api/call/call.h"

// POST /tokens, when its body has "link". It has steps.
bool links_log_in(struct call *call);
