// Serving a game's setup, which for a large board is megabytes of JSON.
#pragma once

#include "server/api/call/call.h"

// For the call's game and seat.
bool call_reply_setup(struct call *call);
