// How a write tells its news, and the form in which it is kept.
#pragma once

#include "server/store/job.h"
#include "server/store/news/news.h"

// Gives the user's index. One who is there already is not added again; "" gives -1.
int news_add_user(struct news *news, const char *user_id);

void job_tell(struct job *job, const struct news *news);
// `text` may be NULL.
void job_tell_of_user(struct job *job, enum news_kind kind, const char *user_id, const char *text);

// A transaction's last step.
void news_insert(struct sql *sql, struct bytes items);
void news_forget_old(struct sql *sql, int64_t now);
// What cannot be understood is heard as NEWS_MISSED.
void news_deliver(struct bytes items, news_hearer *hear, void *context);
