// The caller's own account: its name, password, local time, vacation and end.
#include "server/api/accounts/local_time.h"
#include "server/api/accounts/passwords.h"
#include "server/api/accounts/users.h"
#include "server/api/call/names.h"
#include "server/api/call/rate_limits.h"
#include "server/api/call/sessions.h"
#include "server/api/routes.h"
#include "server/store/admin/reports.h"

struct account_change {
    struct user_change change;
    struct vacation vacation;
    int64_t now;
    const char *new_password;
    char new_token[TOKEN_SIZE]; // for the cookie
    char new_token_digest[DIGEST_SIZE];
};

static int vacation_days_left(const struct call *call, const struct user *user, int64_t now)
{
    int used = user->vacation.year == time_year(now) ? user->vacation.days_used : 0;
    return (int)time_max(call->api->settings->games_vacation_days - used, 0);
}

static void write_profile(const struct call *call, const struct user *user, int64_t now,
                          struct json_writer *json)
{
    json_object_begin(json);
    user_write_fields(user, json);
    json_field_object(json, "vacation");
    json_field_time(json, "until", user->vacation.until > now ? user->vacation.until : NEVER);
    json_field_int(json, "daysLeft", vacation_days_left(call, user, now));
    json_field_int(json, "daysPerYear", call->api->settings->games_vacation_days);
    json_object_end(json);
    local_time_write_fields(user, json);
    json_object_end(json);
}

static bool get_me(struct call *call)
{
    struct json_writer json = api_begin_json(call->api);
    write_profile(call, &call->user, call_now(call), &json);
    return call_reply_json(call, 200, &json);
}

static void begin_change(struct call *call, struct account_change *account)
{
    account->change.user = call->user;
    account->change.kept_token_digest = call->token_digest;
    account->now = account->change.now = call_now(call);
}

WRITER(changed_reply, const struct account_change, account)
{
    write_profile(call, &account->change.changed, account->now, json);
}

// Promises the reply.
static bool store_change(struct call *call, struct account_change *account)
{
    account->vacation.set_at = play_now(call->api->play).service;
    store_change_user(call->api->store, &account->change,
                      call_then_reply(call, 200, changed_reply(account)));
    return true;
}

// Each change to an account reloads all of the user's games.
static bool rate_limit_change(struct call *call)
{
    return call_check_is_a_person(call) &&
           rate_limit(call, (struct rate){"changes to your account", 30, HOUR}, call->user.id);
}

static bool read_new_name(struct call *call, struct user_change *change)
{
    struct name name = {0};
    if (json_get(call->body, "name") && !call_require_name(call, &name))
        return false;
    change->name = name.shown;
    change->name_key = name.key;
    return true;
}

static bool patch_me(struct call *call)
{
    struct account_change *account = CALL_STATE(call, struct account_change);
    STEPS (&call->steps) {
        begin_change(call, account);
        if (!call_check_is_a_person(call) || !read_new_name(call, &account->change) ||
            !call_read_local_time(call, &account->change))
            return false;
        if (!json_get(call->body, "password"))
            return rate_limit_change(call) && store_change(call, account);
        if (!call_require_new_password(call, &account->new_password))
            return false;
        AWAIT(call_confirm_with_password(call, "currentPassword"));
        // A limit of its own, since a thief of the log-in could use up the one on other changes.
        if (!rate_limit(call, (struct rate){"new passwords", 30, HOUR}, call->user.id))
            return false;
        // Someone may have copied this very cookie, so it is replaced too.
        if (call->by_cookie) {
            token_generate(account->new_token);
            digest_text(account->new_token_digest, account->new_token);
            account->change.new_token_digest = account->new_token_digest;
        }
        AWAIT(call_hash_password(call, account->new_password, &account->change.password_hash));
        store_change(call, account);
        WAIT();
        if (call->by_cookie)
            sessions_set_cookie(call, account->new_token);
        return true;
    }
}

static bool delete_me(struct call *call)
{
    STEPS (&call->steps) {
        AWAIT(call_confirm_with_password(call, "password"));
        store_delete_user(call->api->store, &call->user, call_then_reply(call, 204, NO_BODY));
        WAIT();
        if (call->by_cookie)
            sessions_set_cookie(call, NULL);
        return true;
    }
}

// During a vacation, this makes it longer.
static bool post_vacation(struct call *call)
{
    struct account_change *account = CALL_NEW(call, struct account_change);
    begin_change(call, account);
    const struct vacation *old = &call->user.vacation;
    int left = vacation_days_left(call, &call->user, account->now);
    int days = 0;
    if (!json_require_int(call->body, "days", 1, 366, &days, &call->error) ||
        !rate_limit_change(call))
        return false;
    if (days > left)
        return error_refuse_at(&call->error, "days", "notEnoughVacation",
                               "You have %d vacation day%s left this year.", left,
                               left == 1 ? "" : "s");
    int year = time_year(account->now);
    account->vacation =
        (struct vacation){.until = time_max(old->until, account->now) + days * DAY,
                          .year = year,
                          .days_used = days + (old->year == year ? old->days_used : 0)};
    account->change.vacation = &account->vacation;
    return store_change(call, account);
}

static bool delete_vacation(struct call *call)
{
    struct account_change *account = CALL_NEW(call, struct account_change);
    begin_change(call, account);
    struct vacation *vacation = &account->vacation;
    *vacation = call->user.vacation;
    if (vacation->until <= account->now)
        return get_me(call);
    int64_t whole_days_unused = (vacation->until - account->now) / DAY;
    vacation->days_used = (int)time_max(vacation->days_used - whole_days_unused, 0);
    vacation->until = account->now;
    account->change.vacation = vacation;
    return store_change(call, account);
}

WRITER(own_data_reply, const struct personal_data, data)
{
    json_object_begin(json);
    json_field_time(json, "exportedAt", data->asked_at);
    json_key(json, "account");
    write_profile(call, &call->user, data->asked_at, json);
    json_raw(json, data->fields.data, data->fields.size);
    json_object_end(json);
}

static bool get_own_data(struct call *call)
{
    struct personal_data *data = CALL_STATE(call, struct personal_data);
    STEPS (&call->steps) {
        if (!rate_limit(call, (struct rate){"exports of your data", 10, HOUR}, call->user.id))
            return false;
        data->user_id = call->user.id;
        data->asked_at = call_now(call);
        AWAIT_STORE(store_read_personal_data, call->api->store, data);
        return call_reply_download(call, "my-data", own_data_reply(data));
    }
}

const struct route me_routes[] = {
    {"GET", "/me", ACCESS_USER, .handle = get_me},
    {"PATCH", "/me", ACCESS_USER, patch_me,
     .fields = FIELDS("name", "password", "currentPassword", "timeZone", "quietHours"),
     .needs_log_in = true},
    {"DELETE", "/me", ACCESS_USER, delete_me, .fields = FIELDS("password"), .needs_log_in = true},
    {"GET", "/me/export", ACCESS_USER, get_own_data, .needs_log_in = true},
    {"POST", "/me/vacation", ACCESS_USER, post_vacation, .fields = FIELDS("days"),
     .needs_log_in = true},
    {"DELETE", "/me/vacation", ACCESS_USER, delete_vacation, .needs_log_in = true},
    {0},
};
