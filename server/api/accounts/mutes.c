// The players whose chat the caller does not want to see.
#include "server/api/call/paging.h"
#include "server/api/call/rate_limits.h"
#include "server/api/routes.h"
#include "server/store/social/chat.h"

enum {
    MUTES_PER_PAGE = 200
};

static bool list_mutes(struct call *call)
{
    struct mute_list *list = CALL_STATE(call, struct mute_list);
    struct page page;
    STEPS (&call->steps) {
        if (!call_read_page(call, MUTES_PER_PAGE, MUTES_PER_PAGE, &page))
            return false;
        *list = (struct mute_list){
            .user_id = call->user.id, .limit = page.limit, .cursor = page.cursor};
        AWAIT_STORE(store_list_mutes, call->api->store, list);
        struct json_writer json = api_begin_json(call->api);
        page_begin(&json);
        for (int i = 0; i < list->count; i++) {
            json_object_begin(&json);
            json_field_string(&json, "userId", list->users[i].id);
            json_field_string(&json, "name", list->users[i].name);
            json_object_end(&json);
        }
        return call_reply_page(call, &json, &list->cursor);
    }
}

static struct mute *prepare_mute(struct call *call)
{
    struct mute *mute = CALL_NEW(call, struct mute);
    *mute =
        (struct mute){.user_id = call->user.id,
                      .muted_id = call->parameters[0],
                      .at = call_now(call),
                      .mutes_max = call_quota(call, call->api->settings->limits_mutes_per_user)};
    return mute;
}

static bool put_mute(struct call *call)
{
    if (text_equal(call->parameters[0], call->user.id))
        return call_fail(call, ERROR_NOT_AVAILABLE, "You cannot mute yourself.");
    store_add_mute(call->api->store, prepare_mute(call), call_then_reply(call, 204, NO_BODY));
    return true;
}

static bool delete_mute(struct call *call)
{
    store_remove_mute(call->api->store, prepare_mute(call), call_then_reply(call, 204, NO_BODY));
    return true;
}

const struct route mute_routes[] = {
    {"GET", "/me/mutes", ACCESS_USER, list_mutes, .query = "limit cursor"},
    {"PUT", "/me/mutes/{id}", ACCESS_USER, .handle = put_mute},
    {"DELETE", "/me/mutes/{id}", ACCESS_USER, .handle = delete_mute},
    {0},
};
