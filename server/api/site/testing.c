// Moving the fake clock of a server under test.
#include "server/api/routes.h"
#include "server/store/news/news.h"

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

static void write_now(const struct call *call, struct json_writer *json)
{
    json_object_begin(json);
    json_field_time(json, "now", call_now(call));
    json_object_end(json);
}

static void on_timer_closed(uv_handle_t *timer)
{
    call_reply(CONTAINER_OF(timer, struct settling, timer)->call, 200, write_now);
}

// All has happened once a tick sets nothing off.
static void check_settled(uv_timer_t *timer)
{
    struct settling *settling = CONTAINER_OF(timer, struct settling, timer);
    struct runtime *runtime = settling->call->api->runtime;
    if (runtime->busy == 0)
        runtime_advance(runtime, 0);
    if (runtime->busy == 0 || ++settling->checks == SETTLING_CHECKS_MAX)
        uv_close((uv_handle_t *)timer, on_timer_closed);
}

// Even if the database is away, so that a test can let time pass in an outage.
static void on_caught_up(void *context, const struct error *error)
{
    (void)error;
    struct settling *settling = context;
    struct runtime *runtime = settling->call->api->runtime;
    runtime_advance(runtime, settling->seconds * SECOND);
    uv_timer_init(&runtime->loop, &settling->timer);
    uv_timer_start(&settling->timer, check_settled, 0, 1);
}

static bool post_clock(struct call *call)
{
    int seconds = 0;
    int jump = 0;
    if (!call->api->runtime->fake_now)
        return call_fail(call, ERROR_NOT_FOUND, "This server runs on the real clock.");
    if (!json_read_int(call->body, "seconds", 0, ADVANCE_SECONDS_MAX, &seconds, &call->error) ||
        !json_read_int(call->body, "jumpSeconds", -ADVANCE_SECONDS_MAX, ADVANCE_SECONDS_MAX, &jump,
                       &call->error))
        return false;
    call->api->runtime->fake_jump += jump * SECOND;
    struct settling *settling = CALL_DATA(call, struct settling);
    settling->call = call;
    settling->seconds = seconds;
    store_catch_up(call->api->store, (struct then){.run = on_caught_up, .context = settling});
    return true;
}

const struct route testing_routes[] = {
    {"POST", "/admin/clock", ACCESS_ADMIN, post_clock, .fields = FIELDS("seconds", "jumpSeconds"),
     .outlasts_store = true},
    {0},
};
