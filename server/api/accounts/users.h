#pragma once

#include "server/api/call/call.h"

// The user that the path names, or 404. `user` may be NULL. It has steps.
bool call_load_user(struct call *call, struct user *user);

// Refuses the admin token.
bool call_check_is_a_person(struct call *call);
// Refuses unless the body's field is the caller's password, or they are a guest. A stolen token
// alone must not be enough to take or destroy an account. It has steps.
bool call_confirm_with_password(struct call *call, const char *field);

// Into an open object.
void user_write_fields(const struct user *user, struct json_writer *json);

struct new_session {
    struct log_in log_in;
    char token[TOKEN_SIZE];
};

// Makes the token. The `then` is for the write that stores it, and promises the reply. WAIT for it,
// and then set the cookie.
struct then call_then_log_in(struct call *call, struct new_session *session);
