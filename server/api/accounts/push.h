// What a browser's push subscription has beyond a webhook's URL.
#pragma once

#include "server/api/call/call.h"
#include "server/store/notices/push.h"

// For a channel whose target has been read.
bool call_read_subscription(struct call *call, struct channel *channel);
