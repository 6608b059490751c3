// Signing up, and logging in and out.
#include "server/api/accounts/users.h"

#include "server/api/accounts/passwords.h"
#include "server/api/call/names.h"
#include "server/api/call/rate_limits.h"
#include "server/api/call/sessions.h"
#include "server/api/routes.h"

struct log_in_attempt {
    struct user_query query;
    struct guess guess;
    call_step *once_checked;
};

struct confirmation {
    struct log_in_attempt attempt; // first, for check_password
    const char *field;
    void *callers_data;
    call_step *next;
};

struct user_load {
    struct user_query query;
    call_step *next;
};

static bool on_user_loaded(struct call *call)
{
    struct user_load *load = call->data;
    if (!load->query.found)
        return call_fail(call, ERROR_NOT_FOUND, NO_SUCH_USER);
    call->data = &load->query.user;
    return load->next(call);
}

bool call_load_user(struct call *call, call_step *next)
{
    struct user_load *load = CALL_DATA(call, struct user_load);
    load->query.id = call->parameters[0];
    load->next = next;
    store_find_user(call->api->store, &load->query, call_then(call, on_user_loaded));
    return true;
}

void user_write_fields(const struct user *user, struct json_writer *json)
{
    json_field_string(json, "id", user->id);
    json_field_string(json, "name", user->name);
    json_field_bool(json, "guest", user->guest);
    json_field_bool(json, "admin", user->admin);
    json_field_time(json, "createdAt", user->created_at);
}

static void write_new_session(const struct call *call, struct json_writer *json)
{
    const struct new_session *session = call->data;
    json_object_begin(json);
    json_field_object(json, "user");
    user_write_fields(&session->log_in.user, json);
    json_object_end(json);
    json_field_string(json, "token", session->token);
    json_object_end(json);
}

static void after_log_in(struct call *call)
{
    const struct new_session *session = call->data;
    sessions_set_cookie(call, session->token);
}

struct then call_then_log_in(struct call *call)
{
    struct new_session *session = call->data;
    token_generate(session->token);
    digest_text(session->log_in.token_digest, session->token);
    session->log_in.at = call_now(call);
    return call_then_reply(call, 201, write_new_session, after_log_in);
}

// A wrong invitation stays counted, since it is a guess.
static void on_user_added(void *context, const struct error *error)
{
    struct call *call = context;
    if (error && error->kind != ERROR_NOT_INVITED)
        rate_refund_sign_up(call);
    if (error)
        call_refuse(call, error);
    else
        call_run(call, call->next);
}

static bool add_user(struct call *call)
{
    struct log_in *log_in = &((struct new_session *)call->data)->log_in;
    if (!rate_limit_sign_up(call))
        return false;
    log_in->user.guest = !log_in->password_hash;
    struct then then = call_then_log_in(call);
    then.run = on_user_added;
    store_add_user(call->api->store, log_in, then);
    return true;
}

static bool check_registration(struct call *call, struct log_in *log_in)
{
    const char *registration = call->api->settings->accounts_registration;
    const char *code = "";
    if (!json_read_string(call->body, "invitation", &code, &call->error))
        return false;
    if (text_equal(registration, "open"))
        return true;
    if (text_equal(registration, "closed"))
        return call_fail(call, ERROR_REGISTRATION_CLOSED,
                         "This server takes no new players. Ask its admin for an account.");
    code = text_trim((char *)arena_copy_text(&call->arena, code));
    if (!code[0])
        return error_set_at(&call->error, "invitation", ERROR_NOT_INVITED,
                            "New players need an \"invitation\" from this server's admin.");
    char *digest = arena_alloc(&call->arena, DIGEST_SIZE);
    digest_text(digest, code);
    log_in->invitation = digest;
    return true;
}

static bool prepare_user(struct call *call, struct log_in *log_in)
{
    struct name name;
    if (!check_registration(call, log_in) || !call_require_name(call, &name))
        return false;
    id_generate(log_in->user.id);
    TEXT_COPY(log_in->user.name, name.shown);
    log_in->user.created_at = call_now(call);
    log_in->name_key = name.key;
    return true;
}

static bool post_user(struct call *call)
{
    struct log_in *log_in = &CALL_DATA(call, struct new_session)->log_in;
    const char *password = NULL;
    return prepare_user(call, log_in) && call_require_new_password(call, &password) &&
           call_hash_password(call, password, &log_in->password_hash, add_user);
}

static bool post_guest(struct call *call)
{
    return prepare_user(call, &CALL_DATA(call, struct new_session)->log_in) && add_user(call);
}

static bool on_password_checked(struct call *call)
{
    const struct log_in_attempt *attempt = call->data;
    if (!attempt->guess.is_right)
        return call_fail(call, ERROR_WRONG_CREDENTIALS, "The name or the password is wrong.");
    if (!user_check_not_banned(&attempt->query, &call->error))
        return false;
    struct log_in *log_in = &CALL_DATA(call, struct new_session)->log_in;
    log_in->user = attempt->query.user;
    log_in->password_hash = attempt->query.password_hash;
    store_add_log_in(call->api->store, log_in, call_then_log_in(call));
    return true;
}

static bool check_password(struct call *call)
{
    struct log_in_attempt *attempt = call->data;
    return call_check_password(call, &attempt->guess, attempt->query.password_hash,
                               attempt->once_checked);
}

static bool post_token(struct call *call)
{
    struct log_in_attempt *attempt = CALL_DATA(call, struct log_in_attempt);
    const char *name = NULL;
    if (!json_require_string(call->body, "name", &name, &call->error) ||
        !json_require_string(call->body, "password", &attempt->guess.password, &call->error))
        return false;
    attempt->query.name_key = call_name_key(call, name);
    attempt->guess.account = attempt->query.name_key;
    attempt->once_checked = on_password_checked;
    store_find_user(call->api->store, &attempt->query, call_then(call, check_password));
    return true;
}

bool call_check_is_a_person(struct call *call)
{
    return !text_equal(call->user.id, SERVER_ADMIN_ID) ||
           call_fail(call, ERROR_NOT_AVAILABLE, "The admin token has no account to change.");
}

static bool on_confirmation_checked(struct call *call)
{
    const struct confirmation *confirmation = call->data;
    if (!confirmation->attempt.guess.is_right)
        return error_set_at(&call->error, confirmation->field, ERROR_WRONG_PASSWORD,
                            "That is not your current password.");
    call->data = confirmation->callers_data;
    return confirmation->next(call);
}

bool call_confirm_with_password(struct call *call, const char *field, call_step *next)
{
    const char *password = NULL;
    if (call->user.guest)
        return next(call);
    if (!call_check_is_a_person(call) ||
        !json_require_string(call->body, field, &password, &call->error))
        return false;
    void *callers_data = call->data;
    struct confirmation *confirmation = CALL_DATA(call, struct confirmation);
    *confirmation = (struct confirmation){
        .attempt = {.query.id = call->user.id,
                    .guess = {.account = call->user.id, .password = password},
                    .once_checked = on_confirmation_checked},
        .field = field,
        .callers_data = callers_data,
        .next = next,
    };
    store_find_user(call->api->store, &confirmation->attempt.query,
                    call_then(call, check_password));
    return true;
}

static void after_log_out(struct call *call)
{
    if (call->by_cookie)
        sessions_set_cookie(call, NULL);
}

static bool delete_current_token(struct call *call)
{
    if (text_equal(call->user.id, SERVER_ADMIN_ID))
        return call_fail(call, ERROR_NOT_AVAILABLE,
                         "The admin token lasts for as long as it is in the server's settings.");
    struct log_out *log_out = CALL_DATA(call, struct log_out);
    log_out->token_digest = call->token_digest;
    store_remove_token(call->api->store, log_out, call_then_reply(call, 204, NULL, after_log_out));
    return true;
}

static void write_session(const struct call *call, struct json_writer *json)
{
    json_object_begin(json);
    if (call->user.id[0]) {
        json_field_object(json, "user");
        user_write_fields(&call->user, json);
        json_object_end(json);
    } else {
        json_field_null(json, "user");
    }
    json_field_object(json, "features");
    json_field_bool(json, "email", call->api->settings->smtp_url[0]);
    json_field_string(json, "registration", call->api->settings->accounts_registration);
    json_object_end(json);
    json_object_end(json);
}

static bool get_session(struct call *call)
{
    // Renewed on each visit, since it is all that a guest has.
    if (call->by_cookie)
        sessions_set_cookie(call, call->token);
    return call_reply(call, 200, write_session);
}

const struct route user_routes[] = {
    {"POST", "/users", ACCESS_ANYONE, post_user, .fields = FIELDS("name", "password", "invitation"),
     .has_secrets = true},
    {"POST", "/guests", ACCESS_ANYONE, post_guest, .fields = FIELDS("name", "invitation"),
     .has_secrets = true},
    {"POST", "/tokens", ACCESS_ANYONE, post_token, .fields = FIELDS("name", "password"),
     .has_secrets = true},
    {"DELETE", "/tokens/current", ACCESS_USER, delete_current_token, .needs_log_in = true},
    {"GET", "/session", ACCESS_ANYONE, .handle = get_session},
    {0},
};
