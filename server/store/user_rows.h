// Steps of the operations on users, which a password reset takes too.
#pragma once

#include "server/store/job.h"
#include "server/store/users.h"

void user_find(struct job *job, struct user_query *query);
void user_insert_log_in(struct job *job, const struct log_in *log_in);
// Also ends the links that would reset it, and every token but the kept one, which may be NULL.
// That includes API tokens, since whoever had the old password or a log-in may have made one.
void user_set_password(struct job *job, const char *user_id, const char *hash,
                       const char *kept_token_digest);
