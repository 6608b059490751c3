// What the links in mails lead to: verifying an address, unsubscribing, and resetting a password.
#include "server/api/accounts/mail.h"

#include "server/api/accounts/passwords.h"
#include "server/api/accounts/users.h"
#include "server/api/call/rate_limits.h"
#include "server/api/call/sessions.h"
#include "server/api/routes.h"
#include "server/notify/addresses.h"
#include "server/store/notices/outbox.h"

enum {
    VERIFICATIONS_PER_ADDRESS = 3, // in a day
    // In the life of one link. So whoever is refused a further link still has one that works.
    RESETS_PER_ADDRESS = 3
};

struct new_password {
    const char *password;
    struct new_session session;
    struct password_reset reset;
};

bool call_check_mail_is_set_up(struct call *call)
{
    return call->api->settings->smtp_url[0] ||
           call_fail(call, ERROR_NOT_AVAILABLE, "This server has no email set up.");
}

bool call_require_mail_address(struct call *call, const char *field, const char **address)
{
    if (!json_require_string(call->body, field, address, &call->error))
        return false;
    *address = text_trim((char *)arena_copy_text(&call->arena, *address));
    return mail_address_is_valid(*address) ||
           error_invalid(&call->error, field,
                         "\"%s\" must be one email address without accents or other scripts, such "
                         "as ann@example.org.",
                         field);
}

static struct mail_quota make_quota(const struct call *call, struct rate rate, struct bytes address)
{
    struct mail_quota quota = {.count = call->api->settings->limits_rate ? rate.count : INT64_MAX,
                               .period = rate.period};
    digest_parts(quota.digest, (struct bytes[]){text_bytes(rate.what), address}, 2);
    return quota;
}

bool call_allow_verification(struct call *call, const char *address, struct mail_quota *quota)
{
    struct buffer mailbox = {0};
    mail_address_fold(&mailbox, address);
    *quota = make_quota(call, (struct rate){"verification", VERIFICATIONS_PER_ADDRESS, DAY},
                        buffer_bytes(&mailbox));
    buffer_free(&mailbox);
    // By the caller's address too, since accounts cost nothing.
    return rate_limit(call, (struct rate){"verification mails", 10, DAY}, call->user.id) &&
           rate_limit(call, (struct rate){"verification mails from here", 150, DAY},
                      call_address(call));
}

static bool post_verification(struct call *call)
{
    struct mail_link *link = CALL_NEW(call, struct mail_link);
    link->now = call_now(call);
    if (!json_require_string(call->body, "token", &link->token, &call->error))
        return false;
    store_verify_address(call->api->store, link, call_then_reply(call, 204, NO_BODY));
    return true;
}

static bool post_unsubscription(struct call *call)
{
    struct mail_link *link = CALL_NEW(call, struct mail_link);
    link->token = query_get(&call->query, "token");
    if (!link->token && !json_require_string(call->body, "token", &link->token, &call->error))
        return false;
    store_unsubscribe(call->api->store, link, call_then_reply(call, 204, NO_BODY));
    return true;
}

static bool post_reset(struct call *call)
{
    struct reset_request *request = CALL_NEW(call, struct reset_request);
    if (!call_check_mail_is_set_up(call) ||
        !call_require_mail_address(call, "email", &request->address) ||
        !rate_limit(call, (struct rate){"password resets", 60, HOUR}, call_address(call)))
        return false;
    // Only its case is folded. Or another spelling, which gets no mail, could use up the quota.
    text_to_lower((char *)request->address);
    request->quota = make_quota(call, (struct rate){"reset", RESETS_PER_ADDRESS, RESET_LIFE},
                                text_bytes(request->address));
    request->now = call_now(call);
    store_request_reset(call->api->store, request, call_then_reply(call, 202, NO_BODY));
    return true;
}

static bool post_new_password(struct call *call)
{
    struct new_password *change = CALL_STATE(call, struct new_password);
    struct new_session *session = &change->session;
    STEPS (&call->steps) {
        if (!json_require_string(call->body, "token", &change->reset.token, &call->error) ||
            !call_require_new_password(call, &change->password))
            return false;
        AWAIT(call_hash_password(call, change->password, &session->log_in.password_hash));
        change->reset.log_in = &session->log_in;
        store_reset_password(call->api->store, &change->reset, call_then_log_in(call, session));
        WAIT();
        sessions_set_cookie(call, session->token);
        return true;
    }
}

const struct route mail_routes[] = {
    {"POST", "/email/verify", ACCESS_ANYONE, post_verification, .fields = FIELDS("token"),
     .has_secrets = true},
    {"POST", "/email/unsubscribe", ACCESS_ANYONE, post_unsubscription, .query = "token",
     .fields = FIELDS("token"), .query_replaces_body = true},
    {"POST", "/password-resets", ACCESS_ANYONE, post_reset, .fields = FIELDS("email")},
    {"POST", "/password-resets/confirm", ACCESS_ANYONE, post_new_password,
     .fields = FIELDS("token", "password"), .has_secrets = true},
    {0},
};
