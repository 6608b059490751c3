// What a server has besides under `turnkeep game dev`: the author sees faults and prints, and every
// caller is an admin. A process has at most one, since a script's `print` has no context.
#pragma once

#include "server/api/call/call.h"

// On the loop, before any game is played. The id is kept.
void workbench_open(struct api *api, const char *id);
void workbench_close(struct api *api);

// The folder has been read again. `ruleset` is offered if it is new, and is NULL after `error`.
void workbench_take(struct api *api, const struct ruleset *ruleset, const struct error *error);
// For a script's `print`.
void workbench_print(const char *line);

// These do nothing, or give NULL, on a server that has none.

// The newest version that has loaded.
const struct ruleset *workbench_ruleset(const struct api *api);
// True if the request names a host other than loopback, and has been answered.
bool workbench_refuse_other_host(const struct api *api, struct exchange *exchange);
// Adds "dev" to the session's open object.
void workbench_write_session(const struct api *api, struct json_writer *json);
// Gives a fault in the rules its real cause.
void workbench_explain(const struct api *api, struct error *error);
