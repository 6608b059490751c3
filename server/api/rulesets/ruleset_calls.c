#include "server/api/rulesets/ruleset_calls.h"

#include "common/rulesets.h"
#include "server/store/news/news.h"

bool call_catch_up_with_rulesets(struct call *call)
{
    struct store *store = call->api->store;
    STEPS (&call->steps) {
        // A shared store's news has been read for this call already.
        if (!store_is_shared(store))
            store_catch_up(store, call_then(call));
        TRY(steps_wait(&call->steps));
        call->steps.has_failed = false;
        catalogue_catch_up(&call->steps, play_catalogue(call->api->play));
        WAIT();
        return true;
    }
}

bool call_find_ruleset(struct call *call, struct rules_search *search)
{
    const char *id = call->parameters[0];
    STEPS (&call->steps) {
        *search = (struct rules_search){id, .ruleset = rulesets_find(id)};
        if (!query_read_int(&call->query, "version", 1, INT32_MAX, &search->version, &call->error))
            return false;
        if (!search->version)
            return search->ruleset ||
                   call_fail(call, ERROR_NOT_FOUND, "There is no ruleset \"%.60s\".", id);
        AWAIT(catalogue_find(&call->steps, play_catalogue(call->api->play), search));
        return search->ruleset ||
               call_fail(call, ERROR_NOT_FOUND, "There is no version %d of the ruleset \"%.60s\".",
                         search->version, id);
    }
}
