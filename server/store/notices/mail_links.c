// The links in mails: verifying an address, unsubscribing it, and resetting a password.
#include "server/store/accounts/user_rows.h"
#include "server/store/notices/notice_rows.h"

// A row that would outlast its whole life by more than servers' clocks differ was written under a
// clock that has since been put back.
#define CLOCKS_DIFFER_MAX (5 * MINUTE)

enum {
    RESET_ACCOUNTS_MAX = 10 // that share one address
};

struct link_owner {
    char channel_id[ID_SIZE];
    char user_id[ID_SIZE];
};

bool mail_quota_take(struct sql *sql, const struct mail_quota *quota, int64_t now)
{
    SQL_QUERY(sql,
              "SELECT count(*) FROM mail_requests WHERE digest = $1"
              " AND expires_at > $2 AND expires_at <= $3",
              sql_text(quota->digest), sql_int(now),
              sql_int(now + quota->period + CLOCKS_DIFFER_MAX));
    if (sql_first_int(sql) >= quota->count)
        return false;
    SQL_RUN(sql, "DELETE FROM mail_requests WHERE expires_at <= $1", sql_int(now));
    SQL_RUN(sql, "INSERT INTO mail_requests (digest, expires_at) VALUES ($1, $2)",
            sql_text(quota->digest), sql_int(now + quota->period));
    return true;
}

static int64_t link_life(enum notice_kind kind)
{
    return kind == NOTICE_RESET ? RESET_LIFE : VERIFICATION_LIFE;
}

// Earlier tokens stay valid, or anyone could spoil a link by asking for another.
void mail_token_issue(struct sql *sql, struct delivery *delivery, int64_t now)
{
    enum notice_kind kind = delivery->notices[0].kind;
    char digest[DIGEST_SIZE];
    token_generate(delivery->token);
    digest_text(digest, delivery->token);
    SQL_RUN(sql,
            "DELETE FROM mail_tokens WHERE digest IN"
            " (SELECT digest FROM mail_tokens WHERE expires_at <= $1" SQL_LOCKING_IF_FREE ")",
            sql_int(now));
    SQL_RUN(sql,
            "INSERT INTO mail_tokens (digest, channel_id, kind, expires_at)"
            " VALUES ($1, $2, $3, $4)",
            sql_text(digest), sql_text(delivery->channel.id), sql_text(notice_kinds[kind]),
            sql_int(now + link_life(kind)));
}

static bool find_owner(struct job *job, const struct mail_link *link, enum notice_kind kind,
                       struct link_owner *owner)
{
    char digest[DIGEST_SIZE];
    digest_text(digest, link->token);
    SQL_QUERY(job->sql,
              "SELECT c.id, c.user_id FROM mail_tokens t JOIN channels c ON c.id = t.channel_id"
              " WHERE t.digest = $1 AND t.kind = $2 AND t.expires_at > $3 AND t.expires_at <= $4"
              " AND c.verified & $5 = 0",
              sql_text(digest), sql_text(notice_kinds[kind]), sql_int(link->now),
              sql_int(link->now + link_life(kind) + CLOCKS_DIFFER_MAX), sql_int(CHANNEL_PAUSED));
    if (!sql_next_row(job->sql))
        return error_set(&job->error, ERROR_NOT_FOUND,
                         "This link has expired, or has been used. Ask for a new one.");
    ROW_COPY_TEXT(job->sql, owner->channel_id);
    ROW_COPY_TEXT(job->sql, owner->user_id);
    return true;
}

STORE_WRITE(store_verify_address, struct mail_link)
{
    struct link_owner owner;
    if (!find_owner(job, request, NOTICE_VERIFICATION, &owner))
        return false;
    struct sql_value id = sql_text(owner.channel_id);
    SQL_RUN(job->sql, "UPDATE channels SET verified = 1 WHERE id = $1", id);
    SQL_RUN(job->sql, "DELETE FROM mail_tokens WHERE channel_id = $1", id);
    return true;
}

STORE_WRITE(store_unsubscribe, struct mail_link)
{
    SQL_QUERY(job->sql, "UPDATE channels SET choices = 0 WHERE kind = 'email' AND secret = $1",
              sql_text(request->token));
    return sql_changes(job->sql) > 0 ||
           error_set(&job->error, ERROR_NOT_FOUND,
                     "This link is incomplete, or its address has been removed already.");
}

STORE_WRITE(store_request_reset, struct reset_request)
{
    char ids[RESET_ACCOUNTS_MAX][ID_SIZE];
    int count = 0;
    if (!mail_quota_take(job->sql, &request->quota, request->now))
        return true;
    SQL_QUERY(job->sql,
              "SELECT id FROM channels WHERE kind = 'email' AND lower(target) = $1"
              " AND verified = 1 ORDER BY created_at DESC",
              sql_text(request->address));
    for (; count < RESET_ACCOUNTS_MAX && sql_next_row(job->sql); count++)
        ROW_COPY_TEXT(job->sql, ids[count]);
    for (int i = 0; i < count; i++)
        outbox_add_urgent(job, ids[i], NOTICE_RESET, request->now);
    return true;
}

STORE_WRITE(store_reset_password, struct password_reset)
{
    struct log_in *log_in = request->log_in;
    struct link_owner owner;
    if (!find_owner(job, &(struct mail_link){request->token, log_in->at}, NOTICE_RESET, &owner))
        return false;
    struct user_query query = {.id = owner.user_id};
    user_find(job, &query);
    if (!user_check_not_banned(&query, &job->error))
        return false;
    user_set_password(job, owner.user_id, log_in->password_hash,
                      (struct spared){.channel_id = owner.channel_id});
    log_in->user = query.user;
    log_in->user.guest = false;
    user_insert_log_in(job, log_in);
    return true;
}
