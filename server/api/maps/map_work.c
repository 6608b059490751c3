#include "server/api/maps/map_work.h"

#include "common/base/json_reader.h"
#include "server/api/call/rate_limits.h"

static void write_problems(struct map_work *work)
{
    struct json_writer json = {.out = &work->output};
    work->output.size = 0;
    if (work->map.problems.count == 0)
        return;
    json_key(&json, "problems");
    problems_write(&work->map.problems, &json);
}

static void run_one(void *context, int thread, struct task *task)
{
    (void)context;
    (void)thread;
    struct map_work *work = CONTAINER_OF(task, struct map_work, task);
    work->succeeded = work->run(work);
    if (!work->succeeded)
        write_problems(work);
    map_document_free(&work->map);
    if (work->succeeded && !work->next) {
        work->reply.bytes = work->output;
        http_pack(&work->reply, work->accepts_gzip);
    } else {
        work->kept = arena_copy(&work->call->arena, buffer_bytes(&work->output));
        buffer_free(&work->output);
    }
}

static bool refuse_as_busy(struct call *call)
{
    return call_fail(call, ERROR_BUSY, "Too many maps are being checked. Try again shortly.");
}

static void on_done(struct task *task)
{
    struct map_work *work = CONTAINER_OF(task, struct map_work, task);
    struct call *call = work->call;
    if (task->was_dropped)
        call_run(call, refuse_as_busy);
    else if (!work->succeeded)
        call_refuse_with(call, work->kept);
    else if (work->next)
        call_run(call, work->next);
    else
        call_reply_packed(call, work->output_type ? work->output_type : "application/json",
                          &work->reply);
}

struct pool *map_work_start(struct runtime *runtime)
{
    return pool_start(runtime, (struct pool_config){.name = "maps",
                                                    .threads = 2,
                                                    .queue_max = 64,
                                                    .low_priority = true,
                                                    .is_fair = true,
                                                    .run = run_one});
}

bool call_work_on_map(struct call *call, struct map_work *work)
{
    struct rate rate = {"requests about maps",
                        call_allowance(call, call->api->settings->limits_map_requests_per_minute),
                        MINUTE};
    if (!rate_limit(call, rate, call->user.id[0] ? call->user.id : call_address(call)))
        return false;
    work->call = call;
    work->task.done = on_done;
    work->task.patron = call_patron(call);
    work->accepts_gzip = http_accepts_gzip(call->exchange);
    return pool_submit(call->api->mappers, &work->task) || refuse_as_busy(call);
}

bool map_work_read_saved(struct map_work *work, const struct saved_map *saved)
{
    // Not as a file, which has a limit of size that the canonical form may pass.
    cJSON *tree = json_parse(saved->content.data, saved->content.size, NULL);
    bool is_sound = tree && map_document_read_json(&work->map, tree);
    cJSON_Delete(tree);
    problems_free(&work->map.problems);
    work->map.problems = (struct problems){0};
    return is_sound || call_fail(work->call, ERROR_DAMAGED, "That map is damaged.");
}

bool map_work_require_sound(struct map_work *work, const char *code)
{
    struct error *error = &work->call->error;
    problems_sort(&work->map.problems);
    if (problems_pass(&work->map.problems, error))
        return true;
    error->kind = ERROR_AGAINST_RULES;
    error_recode(error, code);
    return false;
}

bool map_work_write_csv(struct map_work *work)
{
    if (!work->map.provinces)
        return call_fail(work->call, ERROR_NOT_AVAILABLE,
                         "Only a map of provinces can be written as CSV.");
    province_map_write_csv(work->map.provinces, &work->output);
    work->output_type = "text/csv; charset=utf-8";
    return true;
}
