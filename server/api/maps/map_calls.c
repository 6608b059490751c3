#include "server/api/maps/map_calls.h"

#include "server/api/call/rate_limits.h"
#include "server/api/call/replies.h"

static bool run_work(struct offload *offload)
{
    struct map_work *work = CONTAINER_OF(offload, struct map_work, offload);
    bool succeeded = work->run(work);
    if (succeeded) {
        http_pack(&work->output, work->accepts_gzip);
    } else {
        map_work_tell_problems(&work->map, offload->steps);
        buffer_free(&work->output.bytes);
    }
    map_document_free(&work->map);
    return succeeded;
}

bool call_work_on_map(struct call *call, struct map_work *work, bool (*run)(struct map_work *work))
{
    STEPS (&call->steps) {
        *work = (struct map_work){.offload.run = run_work,
                                  .call = call,
                                  .run = run,
                                  .accepts_gzip = http_accepts_gzip(call->exchange)};
        if (!rate_limit_map_work(call) ||
            !map_work_start(&call->steps, call->api->play, &work->offload))
            return false;
        WAIT();
        return true;
    }
}

bool call_reply_by_map_work(struct call *call, struct map_work *work,
                            bool (*run)(struct map_work *work))
{
    return call_work_on_map(call, work, run) &&
           call_reply_packed(call, work->output_type ? work->output_type : "application/json",
                             &work->output);
}
