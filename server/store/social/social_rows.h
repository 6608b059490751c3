// Where chat and ratings take part in other operations, inside their transactions.
#pragma once

#include "server/store/news/news_items.h"

// ERROR_NOT_FOUND. Even a caller's own account may be deleted while their request is on its way.
bool user_check_exists(struct job *job, const char *user_id);

// Tells those who sit at it and have not muted the author, who may be NULL.
void chat_tell_table(struct job *job, enum news_kind kind, const char *game_id,
                     const char *author_id, struct bytes data);
int chat_count_unread_in(struct sql *sql, const char *game_id, const char *user_id);
// 0 unless the user has a seat at the table.
int chat_count_unread(struct sql *sql, const struct table *table, const char *user_id);

// Counts the result of a rated game that the commit finishes, or takes back one that it reopens.
void ratings_follow_commit(struct sql *sql, const struct game_commit *commit);
