#include "server/api/accounts/links.h"

#include <qrencode.h>

#include "server/api/accounts/users.h"
#include "server/api/call/origins.h"
#include "server/api/call/rate_limits.h"
#include "server/api/call/sessions.h"
#include "server/api/routes.h"
#include "server/store/accounts/devices.h"

enum {
    NEW_LINKS_PER_HOUR = 30,
    QR_ROW_MAX = 177 // of the largest version
};

struct issue {
    struct new_link stored;
    char secret[TOKEN_SIZE];
    const char *url;
};

struct link_log_in {
    struct link_use use;
    struct new_session session;
};

// No rows, if the text is too long for any QR code.
static void write_qr_rows(const char *text, struct json_writer *json)
{
    QRcode *code = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_M);
    for (int y = 0; code && y < code->width; y++) {
        char row[QR_ROW_MAX + 1] = "";
        for (int x = 0; x < code->width; x++)
            row[x] = code->data[y * code->width + x] & 1 ? '1' : '0';
        json_string(json, row);
    }
    QRcode_free(code);
}

WRITER(issue_reply, const struct issue, issue)
{
    json_object_begin(json);
    json_field_string(json, "link", issue->secret);
    json_field_string(json, "url", issue->url);
    json_field_time(json, "expiresAt", issue->stored.now + LINK_LIFETIME);
    json_field_array(json, "qr");
    write_qr_rows(issue->url, json);
    json_array_end(json);
    json_object_end(json);
}

// A browser sends no fragment to any server, so the secret is in no proxy's log and no Referer.
static const char *make_url(struct call *call, const char *secret)
{
    struct buffer url = {0};
    origins_append_own(call->api->settings, call->exchange, &url);
    buffer_printf(&url, "/link#%s", secret);
    const char *kept = arena_copy_text(&call->arena, buffer_text(&url));
    buffer_free(&url);
    return kept;
}

static bool post_link(struct call *call)
{
    if (text_equal(call->user.id, SERVER_ADMIN_ID))
        return call_fail(call, ERROR_NOT_AVAILABLE, "The admin token cannot log a device in.");
    if (!rate_limit(call, (struct rate){"log-in links", NEW_LINKS_PER_HOUR, HOUR}, call->user.id))
        return false;
    struct issue *issue = CALL_NEW(call, struct issue);
    token_generate(issue->secret);
    issue->url = make_url(call, issue->secret);
    issue->stored = (struct new_link){.token_digest = call->token_digest, .now = call_now(call)};
    digest_text(issue->stored.digest, issue->secret);
    store_add_link(call->api->store, &issue->stored,
                   call_then_reply(call, 201, issue_reply(issue)));
    return true;
}

static bool read_link(struct call *call, struct link_query *query)
{
    const char *secret = NULL;
    if (!json_require_string(call->body, "link", &secret, &call->error))
        return false;
    digest_text(query->digest, secret);
    query->now = call_now(call);
    return true;
}

WRITER(check_reply, const struct link_query, link)
{
    json_object_begin(json);
    json_field_string(json, "userId", link->user.id);
    json_field_string(json, "name", link->user.name);
    json_field_time(json, "expiresAt", link->expires_at);
    json_object_end(json);
}

static bool check_link(struct call *call)
{
    struct link_query *query = CALL_STATE(call, struct link_query);
    STEPS (&call->steps) {
        if (!read_link(call, query))
            return false;
        AWAIT_STORE(store_find_link, call->api->store, query);
        return call_reply(call, 200, check_reply(query));
    }
}

bool links_log_in(struct call *call)
{
    struct link_log_in *attempt = CALL_STATE(call, struct link_log_in);
    struct link_use *use = &attempt->use;
    STEPS (&call->steps) {
        if (json_get(call->body, "name") || json_get(call->body, "password"))
            return error_invalid(&call->error, "link",
                                 "Send either \"link\", or \"name\" and \"password\".");
        if (!read_link(call, &use->link))
            return false;
        // So that a stranger's guesses take no turn of the writer.
        AWAIT_STORE(store_find_link, call->api->store, &use->link);
        use->log_in = &attempt->session.log_in;
        store_use_link(call->api->store, use, call_then_log_in(call, &attempt->session));
        WAIT();
        sessions_set_cookie(call, attempt->session.token);
        return true;
    }
}

const struct route link_routes[] = {
    {"POST", "/me/links", ACCESS_USER, post_link, .has_secrets = true, .needs_log_in = true},
    {"POST", "/links/check", ACCESS_ANYONE, check_link, .fields = FIELDS("link"),
     .has_secrets = true},
    {0},
};
