// `turnkeep user` changes accounts from another process. This finds its notes in the audit log,
// once a second, and has the server forget what it had cached of those users.
#pragma once

#include "server/api/call.h"

struct outside_watch *outside_watch_start(struct api *api);
// Once the runtime is no longer busy.
void outside_watch_stop(struct outside_watch *watch);
