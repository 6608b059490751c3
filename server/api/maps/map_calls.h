// What the routes for maps and tilings share: doing their work on the threads for maps.
#pragma once

#include "server/api/call/call.h"
#include "server/play/map_work.h"

struct map_work {
    struct offload offload;
    struct call *call;
    // On a map thread, where it may use the call's body, arena and error. It refuses with
    // call->error set, and what is in `map.problems` then goes with the refusal.
    bool (*run)(struct map_work *work);
    bool accepts_gzip;

    struct map_document map;   // gone once `run` returns
    struct packed_body output; // for the reply
    const char *output_type;   // NULL for JSON
};

// Both have steps, and count against the caller's rate. The first is for work with no output.
bool call_work_on_map(struct call *call, struct map_work *work, bool (*run)(struct map_work *work));
bool call_reply_by_map_work(struct call *call, struct map_work *work,
                            bool (*run)(struct map_work *work));
