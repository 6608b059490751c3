#pragma once

#include "server/api/call/call.h"

// Points call->data at the user that the path names, and goes on with `next`, or refuses with 404.
bool call_load_user(struct call *call, call_step *next);

// Refuses the admin token.
bool call_check_is_a_person(struct call *call);
// Goes on with `next` if the body's field is the caller's password, or they are a guest. A stolen
// token alone must not be enough to take or destroy an account.
bool call_confirm_with_password(struct call *call, const char *field, call_step *next);

// Into an open object.
void user_write_fields(const struct user *user, struct json_writer *json);

// What a request that logs someone in keeps in call->data.
struct new_session {
    struct log_in log_in;
    char token[TOKEN_SIZE];
};

// Makes the token. The `then` is for the write that stores it, and replies 201 with the cookie.
struct then call_then_log_in(struct call *call);
