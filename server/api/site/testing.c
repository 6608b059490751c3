// Moving the fake clock of a server under test.
#include "server/api/routes.h"

enum {
    ADVANCE_SECONDS_MAX = 10 * 366 * 24 * 60 * 60,
    SETTLING_CHECKS_MAX = 30000 // a millisecond apart
};

struct settling {
    uv_timer_t timer;
    struct call *call;
    int seconds;
    int checks;
};

static void on_timer_closed(uv_handle_t *timer)
{
    steps_resume(&CONTAINER_OF(timer, struct settling, timer)->call->steps, NULL);
}

// The server has settled once it is idle, and a further tick starts no new work.
static void check_settled(uv_timer_t *timer)
{
    struct settling *settling = CONTAINER_OF(timer, struct settling, timer);
    struct runtime *runtime = settling->call->api->runtime;
    if (runtime->busy == 0)
        runtime_advance(runtime, 0);
    if (runtime->busy == 0 || ++settling->checks == SETTLING_CHECKS_MAX)
        uv_close((uv_handle_t *)timer, on_timer_closed);
}

static bool post_clock(struct call *call)
{
    struct settling *settling = CALL_STATE(call, struct settling);
    struct runtime *runtime = call->api->runtime;
    int jump = 0;
    STEPS (&call->steps) {
        if (!runtime->fake_now)
            return call_fail(call, ERROR_NOT_FOUND, "This server runs on the real clock.");
        if (!json_read_int(call->body, "seconds", 0, ADVANCE_SECONDS_MAX, &settling->seconds,
                           &call->error) ||
            !json_read_int(call->body, "jumpSeconds", -ADVANCE_SECONDS_MAX, ADVANCE_SECONDS_MAX,
                           &jump, &call->error))
            return false;
        runtime->fake_jump += jump * SECOND;
        // It goes on if the database is away, so that a test can let time pass in an outage.
        call_catch_up(call);
        TRY(steps_wait(&call->steps));
        runtime_advance(runtime, settling->seconds * SECOND);
        settling->call = call;
        uv_timer_init(&runtime->loop, &settling->timer);
        uv_timer_start(&settling->timer, check_settled, 0, 1);
        steps_expect(&call->steps);
        WAIT();
        struct json_writer json = api_begin_json(call->api);
        json_object_begin(&json);
        json_field_time(&json, "now", call_now(call));
        json_object_end(&json);
        return call_reply_json(call, 200, &json);
    }
}

const struct route testing_routes[] = {
    {"POST", "/admin/clock", ACCESS_ADMIN, post_clock, .fields = FIELDS("seconds", "jumpSeconds"),
     .outlasts_store = true},
    {0},
};
