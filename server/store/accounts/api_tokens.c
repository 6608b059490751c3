#include "server/store/accounts/api_tokens.h"

#include "server/store/social/social_rows.h"

STORE_WRITE(store_add_api_token, struct new_api_token)
{
    const struct api_token *token = &request->token;
    if (!user_check_exists(job, request->user_id))
        return false;
    SQL_QUERY(job->sql, "SELECT count(id) FROM tokens WHERE user_id = $1",
              sql_text(request->user_id));
    if (sql_first_int(job->sql) >= request->tokens_max)
        return error_set(&job->error, ERROR_QUOTA_REACHED,
                         "You may have %d API tokens. Revoke one first.", (int)request->tokens_max);
    SQL_RUN(job->sql,
            "INSERT INTO tokens (digest, user_id, id, name, created_at)"
            " VALUES ($1, $2, $3, $4, $5)",
            sql_text(request->digest), sql_text(request->user_id), sql_text(token->id),
            sql_text(token->name), sql_int(token->created_at));
    return true;
}

STORE_WRITE(store_revoke_api_token, struct revocation)
{
    SQL_QUERY(job->sql, "DELETE FROM tokens WHERE user_id = $1 AND id = $2 RETURNING digest",
              sql_text(request->user_id), sql_text(request->token_id));
    if (!sql_next_row(job->sql))
        return error_set(&job->error, ERROR_NOT_FOUND, "You have no such API token.");
    char digest[DIGEST_SIZE];
    ROW_COPY_TEXT(job->sql, digest);
    job_tell_of_user(job, NEWS_LOG_IN_ENDED, request->user_id, digest);
    return true;
}

STORE_READ(store_list_api_tokens, struct api_token_list)
{
    struct sql *sql = job->sql;
    SQL_QUERY(sql,
              "SELECT id, name, created_at FROM tokens WHERE user_id = $1 AND id IS NOT NULL"
              " AND (created_at, id) > ($2, coalesce($3, '')) ORDER BY created_at, id LIMIT $4",
              sql_text(request->user_id), sql_int(request->cursor.key),
              sql_text(request->cursor.id), sql_int(request->limit + 1));
    request->tokens =
        arena_alloc(job->then.arena, (size_t)request->limit * sizeof *request->tokens);
    struct cursor last = {0};
    for (request->count = 0; request->count < request->limit && sql_next_row(sql);) {
        struct api_token *token = &request->tokens[request->count++];
        ROW_COPY_TEXT(sql, token->id);
        token->name = row_keep_text(job);
        last.key = token->created_at = row_int(sql);
        TEXT_COPY(last.id, token->id);
    }
    request->cursor = sql_next_row(sql) ? last : (struct cursor){0};
    return true;
}
