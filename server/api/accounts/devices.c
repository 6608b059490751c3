// The devices that are logged in as the caller.
#include "server/store/accounts/devices.h"

#include "server/api/call/paging.h"
#include "server/api/call/sessions.h"
#include "server/api/routes.h"

static void write_device(const struct device *device, struct json_writer *json)
{
    json_object_begin(json);
    json_field_string(json, "id", device->id);
    json_field_string(json, "browser", device->kind.browser);
    json_field_string(json, "platform", device->kind.platform);
    json_field_time(json, "createdAt", device->created_at);
    json_field_time(json, "seenAt", device->seen_at);
    json_field_bool(json, "thisDevice", device->is_current);
    json_field_bool(json, "push", device->has_push);
    json_field_bool(json, "pushRemoved", device->was_push_removed);
    json_object_end(json);
}

static bool reply_with_page(struct call *call, const struct device_list *list)
{
    struct page page;
    if (!call_read_page(call, LOG_INS_MAX, LOG_INS_MAX, &page))
        return false;
    struct json_writer json = api_begin_json(call->api);
    page_begin(&json);
    int64_t next = time_max(page.cursor.key, 0);
    for (; next < list->count && page.limit > 0; page.limit--)
        write_device(&list->devices[next++], &json);
    return call_reply_page(call, &json, &(struct cursor){.key = next < list->count ? next : 0});
}

static bool list_devices(struct call *call)
{
    struct device_list *list = CALL_STATE(call, struct device_list);
    STEPS (&call->steps) {
        list->user_id = call->user.id;
        list->token_digest = call->token_digest;
        AWAIT_STORE(store_list_devices, call->api->store, list);
        return reply_with_page(call, list);
    }
}

static bool delete_device(struct call *call)
{
    struct device_ending *ending = CALL_STATE(call, struct device_ending);
    STEPS (&call->steps) {
        *ending = (struct device_ending){.user = &call->user,
                                         .device_id = call->parameters[0],
                                         .token_digest = call->token_digest};
        store_end_device(call->api->store, ending, call_then_reply(call, 204, NO_BODY));
        WAIT();
        if (ending->was_current && call->by_cookie)
            sessions_set_cookie(call, NULL);
        return true;
    }
}

const struct route device_routes[] = {
    {"GET", "/me/devices", ACCESS_USER, list_devices, .query = "limit cursor",
     .needs_log_in = true},
    {"DELETE", "/me/devices/{id}", ACCESS_USER, delete_device, .needs_log_in = true},
    {0},
};
