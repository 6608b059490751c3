#include "server/api/tables/saved_map_setup.h"

#include "common/options.h"
#include "common/rulesets.h"
#include "server/api/maps/map_work.h"
#include "server/play/setup_cache.h"

struct defining {
    struct map_work work;
    struct setup_request request;
    struct map_query query;
    struct setup *made;
    void *callers_data;
};

static bool define(struct map_work *work)
{
    struct defining *defining = CONTAINER_OF(work, struct defining, work);
    const struct setup_request *request = &defining->request;
    if (!map_work_read_saved(work, &defining->query.map))
        return false;
    maps_check(request->ruleset, &work->map);
    bool defined =
        map_work_require_sound(work, "invalidMap") &&
        setups_describe(request->ruleset, request->options, &work->map, request->seat_count,
                        request->stored, &work->call->arena, &work->call->error);
    if (defined)
        defining->made = setup_make(request->ruleset, request->stored, &work->call->error);
    // A problem's place could give away a hidden element.
    if (!text_equal(defining->query.map.owner_id, work->call->user.id)) {
        problems_free(&work->map.problems);
        work->map.problems = (struct problems){0};
    }
    return defining->made != NULL;
}

static bool on_defined(struct call *call)
{
    struct defining *defining = call->data;
    call->data = defining->callers_data;
    call->setup =
        setup_cache_add(play_setups(call->api->play), defining->made, call->user.id, &call->error);
    return call->setup && defining->request.next(call);
}

static bool on_map_found(struct call *call)
{
    struct defining *defining = call->data;
    const struct setup_request *request = &defining->request;
    const char *meant_for = defining->query.map.ruleset;
    if (!defining->query.found)
        return options_refuse_map(request->ruleset, request->options, "the id of a saved map",
                                  &call->error);
    const struct ruleset *its_game = meant_for ? rulesets_find(meant_for) : NULL;
    if (meant_for && (!its_game || its_game->maps != request->ruleset->maps))
        return error_refuse_at(&call->error, "options.map", "wrongMap",
                               "That map is for %s, not for %s.",
                               its_game ? its_game->name : meant_for, request->ruleset->name);
    defining->work = (struct map_work){.run = define, .next = on_defined};
    return call_work_on_map(call, &defining->work);
}

bool call_define_on_saved_map(struct call *call, struct setup_request request)
{
    void *callers_data = call->data;
    struct defining *defining = CALL_DATA(call, struct defining);
    defining->callers_data = callers_data;
    defining->request = request;
    defining->query.id = options_own_map(request.ruleset, request.options);
    store_find_map(call->api->store, &defining->query, call_then(call, on_map_found));
    return true;
}
