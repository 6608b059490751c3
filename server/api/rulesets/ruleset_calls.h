// Finding the ruleset that a call names. Both have steps.
#pragma once

#include "server/api/call/call.h"
#include "server/play/catalogue.h"

// So that `turnkeep game add` and `remove` count from when they return. It does not fail: while the
// store is away, the shelf serves as it is.
bool call_catch_up_with_rulesets(struct call *call);

// The one in the path, as ?version= says, or else the newest.
bool call_find_ruleset(struct call *call, struct rules_search *search);
