// A new game's setup, on a player's saved map.
#pragma once

#include "server/api/call/call.h"

struct setup_request {
    const struct ruleset *ruleset;
    const cJSON *options; // which name the map
    int seat_count;
    struct stored_setup *stored; // is filled
    call_step *next;             // finds it loaded, in call->setup
};

bool call_define_on_saved_map(struct call *call, struct setup_request request);
