// What the routes for maps and tilings share. Reading, laying out and checking a map may take
// tenths of a second, so all of it is done on threads of its own.
#pragma once

#include "common/maps.h"
#include "server/api/call/call.h"
#include "server/runtime/pool.h"
#include "server/store/games/maps.h"

struct map_work {
    struct task task;
    struct call *call;
    // On a map thread, where it may use the call's body, data, arena and error. It refuses with
    // call->error set, and what is in `map.problems` then goes with the refusal.
    bool (*run)(struct map_work *work);
    call_step *next;         // NULL to answer 200 with `output`
    const char *output_type; // NULL for JSON

    // These two are gone once `run` returns. Unless it is the reply, `output` is first copied to
    // the arena, as `kept`.
    struct map_document map;
    struct buffer output;
    struct bytes kept;
    struct packed_body reply;
    bool accepts_gzip;
    bool succeeded;
};

struct pool *map_work_start(struct runtime *runtime);
// Counts against the caller's rate. `work` must last as long as the call.
bool call_work_on_map(struct call *call, struct map_work *work);

// These three are for `run`, and give false if they refuse.
bool map_work_read_saved(struct map_work *work, const struct saved_map *saved);
// With `code`, if there is an error among the problems.
bool map_work_require_sound(struct map_work *work, const char *code);
bool map_work_write_csv(struct map_work *work);
