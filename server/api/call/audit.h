// Putting what an admin does, and sees, in the audit log.
//
// A route with an `act` needs nothing more. A write's note is stored in the write's transaction,
// and a GET is recorded before its handler runs, so nothing is shown that could not be recorded.
#pragma once

#include "server/api/call/call.h"
#include "server/store/admin/audit.h"

// The act of a route that shows a game's secrets. It is left out once the game is over.
#define ACT_LOOK "look"

// Makes call->audit, with the body's "reason". It has steps.
bool audit_route(struct call *call);

// Makes call->audit, for a route that only some callers use as admins.
struct audit_note *audit_begin(struct call *call, const char *act);
// The format gives a JSON object, so none of the values may be a user's text.
__attribute__((format(printf, 2, 3))) void audit_describe(struct call *call, const char *format,
                                                          ...);
// The same for one id that the caller gave.
void audit_describe_id(struct call *call, const char *key, const char *id);
// Stores call->audit by itself. WAIT for it.
void audit_store(struct call *call);
