// A new game's setup, on a player's saved map.
#pragma once

#include "server/api/call.h"

struct setup_request {
    const struct ruleset *ruleset;
    const cJSON *options; // which name the map
    int seat_count;
    struct stored_setup *stored; // is filled
    call_step *next;
};

bool call_define_on_saved_map(struct call *call, struct setup_request request);
