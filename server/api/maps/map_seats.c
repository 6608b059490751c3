// How many can play on a saved map. The rules are asked by setting a game up for each number.
#include "common/maps.h"
#include "common/rules.h"
#include "common/rulesets.h"
#include "server/api/maps/map_calls.h"
#include "server/api/routes.h"

struct counting {
    struct map_work work;
    const struct ruleset *ruleset;
    struct map_query query;
};

static bool has_room(const struct counting *counting, const cJSON *options, int seat_count)
{
    struct buffer definition = {0};
    struct rules rules = {0};
    struct error error;
    bool is_playable = rules_define_on_map(counting->ruleset, options, &counting->work.map,
                                           seat_count, &definition, &error) &&
                       rules_load(&rules, counting->ruleset, buffer_bytes(&definition), &error);
    rules_free(&rules);
    buffer_free(&definition);
    return is_playable;
}

static bool count_seats(struct map_work *work)
{
    const struct counting *counting = CONTAINER_OF(work, struct counting, work);
    const struct ruleset *ruleset = counting->ruleset;
    if (!map_work_read_saved(&work->map, &counting->query.map, &work->call->error))
        return false;
    bool is_sound = maps_check(ruleset, &work->map);
    cJSON *options = memory_require(cJSON_CreateObject());
    memory_require(cJSON_AddStringToObject(options, "map", counting->query.map.id));
    struct json_writer json = {.out = &work->output.bytes};
    json_object_begin(&json);
    json_field_array(&json, "seatCounts");
    for (int count = ruleset->min_seats; is_sound && count <= ruleset->max_seats; count++) {
        if (has_room(counting, options, count))
            json_int(&json, count);
    }
    json_array_end(&json);
    json_object_end(&json);
    cJSON_Delete(options);
    return true;
}

static bool get_seat_counts(struct call *call)
{
    struct counting *counting = CALL_STATE(call, struct counting);
    STEPS (&call->steps) {
        counting->ruleset = rulesets_find(call->parameters[0]);
        counting->query.id = call->parameters[1];
        if (!counting->ruleset || !counting->ruleset->maps)
            return call_fail(call, ERROR_NOT_FOUND,
                             "There is no ruleset \"%.60s\" that takes maps.", call->parameters[0]);
        AWAIT_STORE(store_find_map, call->api->store, &counting->query);
        if (!counting->query.found)
            return call_fail(call, ERROR_NOT_FOUND, NO_SUCH_MAP);
        AWAIT(call_reply_by_map_work(call, &counting->work, count_seats));
        return true;
    }
}

const struct route map_seat_routes[] = {
    {"GET", "/rulesets/{id}/maps/{mapId}", ACCESS_ANYONE, get_seat_counts, .needs_rulesets = true},
    {0},
};
