// Steps of the operations on users, which a password reset takes too.
#pragma once

#include "server/store/job.h"
#include "server/store/users.h"

void user_find(struct job *job, struct user_query *query);
void user_insert_log_in(struct job *job, const struct log_in *log_in);

// What a new password leaves as it is, since its owner has just used it. Either may be NULL.
struct spared {
    const char *token_digest;
    const char *channel_id;
};
// Whoever had the old password or a log-in may have left a way back in. So this also ends log-ins,
// API tokens and mailed links, and pauses channels.
void user_set_password(struct job *job, const char *user_id, const char *hash,
                       struct spared spared);
