// The admin's lists and counts.
#include "server/store/admin/reports.h"
#include "server/api/call/names.h"
#include "server/api/call/paging.h"
#include "server/api/routes.h"

enum {
    ROWS_PER_PAGE = 50,
    ROWS_PER_PAGE_MAX = 200
};

static bool reply_with_page(struct call *call)
{
    const struct report *report = call->data;
    struct json_writer json = api_begin_json(call->api);
    page_begin(&json);
    buffer_append(json.out, report->items.data, report->items.size);
    return call_reply_page(call, &json, &report->cursor);
}

// `report` has the kind, and the filters that are its own.
static bool read_report(struct call *call, struct report report, call_step *reply)
{
    struct page page;
    if (!call_read_page(call, ROWS_PER_PAGE, ROWS_PER_PAGE_MAX, &page))
        return false;
    if (!report.user_id)
        report.user_id = query_get(&call->query, "user");
    report.now = call_now(call);
    report.limit = page.limit;
    report.cursor = page.cursor;
    *CALL_DATA(call, struct report) = report;
    store_read_report(call->api->store, call->data, call_then(call, reply));
    return true;
}

static bool list_users(struct call *call)
{
    const char *name = query_get(&call->query, "name");
    int sort = -1;
    return query_read_choice(&call->query, "only", user_sorts, &sort, &call->error) &&
           read_report(call,
                       (struct report){REPORT_USERS,
                                       .name_part = name ? call_name_key(call, name) : NULL,
                                       .word = sort < 0 ? NULL : user_sorts[sort]},
                       reply_with_page);
}

static bool reply_with_user(struct call *call)
{
    struct bytes user = ((const struct report *)call->data)->items;
    return user.size > 0 ? call_reply_file(call, "application/json", user)
                         : call_fail(call, ERROR_NOT_FOUND, NO_SUCH_USER);
}

static bool get_user(struct call *call)
{
    return read_report(call, (struct report){REPORT_USERS, .user_id = call->parameters[0]},
                       reply_with_user);
}

static bool list_audit(struct call *call)
{
    return read_report(call,
                       (struct report){REPORT_AUDIT, .game_id = query_get(&call->query, "game"),
                                       .word = query_get(&call->query, "act")},
                       reply_with_page);
}

static bool list_chat(struct call *call)
{
    return read_report(call, (struct report){REPORT_CHAT, .game_id = call->game->table.id},
                       reply_with_page);
}

static bool list_maps(struct call *call)
{
    return read_report(call, (struct report){.kind = REPORT_MAPS}, reply_with_page);
}

static bool list_outbox(struct call *call)
{
    return read_report(call, (struct report){.kind = REPORT_OUTBOX}, reply_with_page);
}

static bool list_invitations(struct call *call)
{
    return read_report(call, (struct report){.kind = REPORT_INVITATIONS}, reply_with_page);
}

static void write_statistics(const struct call *call, struct json_writer *json)
{
    const struct statistics *statistics = call->data;
    json_object_begin(json);
    json_field_time(json, "now", statistics->now);
    json_field_string(json, "registration", call->api->settings->accounts_registration);
    json_raw(json, statistics->fields.data, statistics->fields.size);
    json_object_end(json);
}

static bool reply_with_statistics(struct call *call)
{
    return call_reply(call, 200, write_statistics);
}

static bool get_statistics(struct call *call)
{
    CALL_DATA(call, struct statistics)->now = call_now(call);
    store_read_statistics(call->api->store, call->data, call_then(call, reply_with_statistics));
    return true;
}

static bool list_routes_and_rules(struct call *call)
{
    struct json_writer json = api_begin_json(call->api);
    page_begin(&json);
    routes_write(&json);
    return call_reply_page(call, &json, NULL);
}

const struct route admin_report_routes[] = {
    {"GET", "/admin/stats", ACCESS_ADMIN, .handle = get_statistics},
    {"GET", "/admin/users", ACCESS_ADMIN, list_users, .query = "name only limit cursor"},
    {"GET", "/admin/users/{id}", ACCESS_ADMIN, .handle = get_user},
    {"GET", "/admin/audit", ACCESS_ADMIN, list_audit, .query = "user game act limit cursor"},
    {"GET", "/admin/games/{id}/chat", ACCESS_GAME_ADMIN, list_chat, .query = "limit cursor",
     .act = "readChat"},
    {"GET", "/admin/maps", ACCESS_ADMIN, list_maps, .query = "user limit cursor"},
    {"GET", "/admin/outbox", ACCESS_ADMIN, list_outbox, .query = "user limit cursor"},
    {"GET", "/admin/invitations", ACCESS_ADMIN, list_invitations, .query = "limit cursor"},
    {"GET", "/admin/routes", ACCESS_ADMIN, .handle = list_routes_and_rules},
    {0},
};
