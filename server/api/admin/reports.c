// The admin's lists and counts.
#include "server/store/admin/reports.h"
#include "server/api/call/names.h"
#include "server/api/call/paging.h"
#include "server/api/routes.h"

enum {
    ROWS_PER_PAGE = 50,
    ROWS_PER_PAGE_MAX = 200
};

// `report` has the kind, and the filters that are its own.
static bool read_report(struct call *call, struct report *report)
{
    struct page page;
    STEPS (&call->steps) {
        if (!call_read_page(call, ROWS_PER_PAGE, ROWS_PER_PAGE_MAX, &page))
            return false;
        if (!report->user_id)
            report->user_id = query_get(&call->query, "user");
        report->now = call_now(call);
        report->limit = page.limit;
        report->cursor = page.cursor;
        AWAIT_STORE(store_read_report, call->api->store, report);
        return true;
    }
}

static bool list_report(struct call *call, struct report filters)
{
    struct report *report = CALL_STATE(call, struct report);
    STEPS (&call->steps) {
        *report = filters;
        AWAIT(read_report(call, report));
        struct json_writer json = api_begin_json(call->api);
        page_begin(&json);
        buffer_append(json.out, report->items.data, report->items.size);
        return call_reply_page(call, &json, &report->cursor);
    }
}

static bool list_users(struct call *call)
{
    const char *name = query_get(&call->query, "name");
    int sort = -1;
    return query_read_choice(&call->query, "only", user_sorts, &sort, &call->error) &&
           list_report(call, (struct report){REPORT_USERS,
                                             .name_part = name ? call_name_key(call, name) : NULL,
                                             .word = sort < 0 ? NULL : user_sorts[sort]});
}

static bool get_user(struct call *call)
{
    struct report *report = CALL_STATE(call, struct report);
    STEPS (&call->steps) {
        *report = (struct report){REPORT_USERS, .user_id = call->parameters[0]};
        AWAIT(read_report(call, report));
        return report->items.size > 0 ? call_reply_file(call, "application/json", report->items)
                                      : call_fail(call, ERROR_NOT_FOUND, NO_SUCH_USER);
    }
}

static bool list_audit(struct call *call)
{
    return list_report(call,
                       (struct report){REPORT_AUDIT, .game_id = query_get(&call->query, "game"),
                                       .word = query_get(&call->query, "act")});
}

static bool list_chat(struct call *call)
{
    return list_report(call, (struct report){REPORT_CHAT, .game_id = call->game->table.id});
}

static bool list_maps(struct call *call)
{
    return list_report(call, (struct report){.kind = REPORT_MAPS});
}

static bool list_outbox(struct call *call)
{
    return list_report(call, (struct report){.kind = REPORT_OUTBOX});
}

static bool list_invitations(struct call *call)
{
    return list_report(call, (struct report){.kind = REPORT_INVITATIONS});
}

WRITER(statistics_reply, const struct statistics, statistics)
{
    json_object_begin(json);
    json_field_time(json, "now", statistics->now);
    json_field_string(json, "registration", call->api->settings->accounts_registration);
    json_raw(json, statistics->fields.data, statistics->fields.size);
    json_object_end(json);
}

static bool get_statistics(struct call *call)
{
    struct statistics *statistics = CALL_STATE(call, struct statistics);
    STEPS (&call->steps) {
        statistics->now = call_now(call);
        AWAIT_STORE(store_read_statistics, call->api->store, statistics);
        return call_reply(call, 200, statistics_reply(statistics));
    }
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
