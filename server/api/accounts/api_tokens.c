// Named tokens, for a user's own bots and apps.
#include "server/store/accounts/api_tokens.h"

#include "server/api/call/names.h"
#include "server/api/call/paging.h"
#include "server/api/call/rate_limits.h"
#include "server/api/routes.h"

enum {
    TOKEN_NAME_LENGTH_MAX = 80, // in characters
    NEW_TOKENS_PER_HOUR = 100,
    TOKENS_PER_PAGE = 200
};

struct issue {
    struct new_api_token stored;
    char secret[TOKEN_SIZE];
};

static void write_fields(const struct api_token *token, struct json_writer *json)
{
    json_field_string(json, "id", token->id);
    json_field_string(json, "name", token->name);
    json_field_time(json, "createdAt", token->created_at);
}

static bool list_tokens(struct call *call)
{
    struct api_token_list *list = CALL_STATE(call, struct api_token_list);
    struct page page;
    STEPS (&call->steps) {
        if (!call_read_page(call, TOKENS_PER_PAGE, TOKENS_PER_PAGE, &page))
            return false;
        *list = (struct api_token_list){
            .user_id = call->user.id, .limit = page.limit, .cursor = page.cursor};
        AWAIT_STORE(store_list_api_tokens, call->api->store, list);
        struct json_writer json = api_begin_json(call->api);
        page_begin(&json);
        for (int i = 0; i < list->count; i++) {
            json_object_begin(&json);
            write_fields(&list->tokens[i], &json);
            json_object_end(&json);
        }
        return call_reply_page(call, &json, &list->cursor);
    }
}

WRITER(issue_reply, const struct issue, issue)
{
    json_object_begin(json);
    write_fields(&issue->stored.token, json);
    json_field_string(json, "token", issue->secret);
    json_object_end(json);
}

static bool post_token(struct call *call)
{
    // They would outlive a change of the admin token.
    if (text_equal(call->user.id, SERVER_ADMIN_ID))
        return call_fail(call, ERROR_NOT_AVAILABLE, "The admin token cannot make API tokens.");
    struct issue *issue = CALL_NEW(call, struct issue);
    struct new_api_token *stored = &issue->stored;
    if (!call_require_line(call, "name", TOKEN_NAME_LENGTH_MAX, &stored->token.name) ||
        !rate_limit(call, (struct rate){"new API tokens", NEW_TOKENS_PER_HOUR, HOUR},
                    call->user.id))
        return false;
    token_generate(issue->secret);
    digest_text(stored->digest, issue->secret);
    id_generate(stored->token.id);
    stored->token.created_at = call_now(call);
    stored->user_id = call->user.id;
    stored->tokens_max = call_quota(call, call->api->settings->limits_api_tokens_per_user);
    store_add_api_token(call->api->store, stored, call_then_reply(call, 201, issue_reply(issue)));
    return true;
}

static bool delete_token(struct call *call)
{
    struct revocation *revocation = CALL_NEW(call, struct revocation);
    revocation->user_id = call->user.id;
    revocation->token_id = call->parameters[0];
    store_revoke_api_token(call->api->store, revocation, call_then_reply(call, 204, NO_BODY));
    return true;
}

const struct route api_token_routes[] = {
    {"GET", "/me/tokens", ACCESS_USER, list_tokens, .query = "limit cursor"},
    {"POST", "/me/tokens", ACCESS_USER, post_token, .fields = FIELDS("name"), .has_secrets = true,
     .needs_log_in = true},
    {"DELETE", "/me/tokens/{id}", ACCESS_USER, delete_token, .needs_log_in = true},
    {0},
};
