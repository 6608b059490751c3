#include "server/store/notices/channels.h"

#include "server/store/notices/notice_rows.h"
#include "server/store/social/social_rows.h"

const char *const channel_kinds[] = {"email", "webhook", "discord", "slack", "ntfy", "push", NULL};
const char *const notice_choices[] = {"turn", "invitation", "deadline", "end", "chat", NULL};

void channel_row_read(struct job *job, struct channel *channel)
{
    struct sql *sql = job->sql;
    ROW_COPY_TEXT(sql, channel->id);
    ROW_COPY_TEXT(sql, channel->user_id);
    channel->kind = (enum channel_kind)row_word(sql, channel_kinds, CHANNEL_WEBHOOK);
    const char *target = row_keep_text(job);
    const char *secret = row_keep_text(job);
    channel->target = target ? target : "";
    channel->secret = secret ? secret : "";
    int64_t standing = row_int(sql);
    channel->verified = standing & CHANNEL_VERIFIED;
    channel->paused = standing & CHANNEL_PAUSED;
    channel->choices = (unsigned)row_int(sql);
    channel->created_at = row_int(sql);
    channel->failures = (int)row_int(sql);
    channel->last_error = row_keep_text(job);
    ROW_COPY_TEXT(sql, channel->token_digest);
    const char *contact = row_keep_text(job);
    channel->contact = contact ? contact : "";
    int64_t attempts = row_int(sql);
    channel->test = attempts < 0 ? TEST_NONE : attempts == 0 ? TEST_WAITING : TEST_RETRYING;
}

bool channel_find(struct job *job, struct channel *channel)
{
    SQL_QUERY(job->sql, "SELECT " CHANNEL_COLUMNS " FROM channels c WHERE id = $1 AND user_id = $2",
              sql_text(channel->id), sql_text(channel->user_id));
    if (!sql_next_row(job->sql))
        return error_set(&job->error, ERROR_NOT_FOUND, "This account has no such channel.");
    channel_row_read(job, channel);
    return true;
}

STORE_READ(store_find_channel, struct channel_request)
{
    return channel_find(job, &request->channel);
}

STORE_READ(store_list_channels, struct channel_list)
{
    struct cursor start = request->cursor;
    request->cursor = (struct cursor){0};
    SQL_QUERY(job->sql,
              "SELECT " CHANNEL_COLUMNS " FROM channels c WHERE user_id = $1"
              " AND (created_at, id) > ($2, coalesce($3, '')) ORDER BY created_at, id",
              sql_text(request->user_id), sql_int(start.key), sql_text(start.id));
    for (request->count = 0; request->count < request->limit && sql_next_row(job->sql);)
        channel_row_read(job, &request->channels[request->count++]);
    if (sql_next_row(job->sql)) {
        const struct channel *last = &request->channels[request->count - 1];
        request->cursor.key = last->created_at;
        TEXT_COPY(request->cursor.id, last->id);
    }
    return true;
}

static bool check_may_add(struct job *job, const struct channel *channel)
{
    struct sql_value user_id = sql_text(channel->user_id);
    if (!user_check_exists(job, channel->user_id))
        return false;
    // For a value, PostgreSQL's lower() would follow its locale.
    const char *lower = text_to_lower((char *)arena_copy_text(job->then.arena, channel->target));
    SQL_QUERY(job->sql,
              "SELECT 1 FROM channels WHERE user_id = $1 AND kind = $2"
              " AND (target = $3 OR (kind = 'email' AND lower(target) = $4))",
              user_id, sql_text(channel_kinds[channel->kind]), sql_text(channel->target),
              sql_text(lower));
    if (sql_next_row(job->sql))
        return error_set_at(&job->error, "target", ERROR_CONFLICT,
                            "You have that channel already.");
    return channels_check_room(job, channel->user_id);
}

bool channels_check_room(struct job *job, const char *user_id)
{
    SQL_QUERY(job->sql, "SELECT count(*) FROM channels WHERE user_id = $1", sql_text(user_id));
    return sql_first_int(job->sql) < CHANNELS_MAX ||
           error_set(&job->error, ERROR_QUOTA_REACHED,
                     "You may have %d channels. Remove one first.", CHANNELS_MAX);
}

static bool take_verification(struct job *job, const struct channel_request *request)
{
    return request->channel.verified || mail_quota_take(job->sql, &request->quota, request->now) ||
           error_set(
               &job->error, ERROR_QUOTA_REACHED,
               "That address may be sent %d links in a day. Use one if it came, or try tomorrow.",
               (int)request->quota.count);
}

void channel_insert(struct sql *sql, const struct channel *channel)
{
    SQL_RUN(sql,
            "INSERT INTO channels (id, user_id, kind, target, secret, verified, choices,"
            " created_at, token_digest, contact) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)",
            sql_text(channel->id), sql_text(channel->user_id),
            sql_text(channel_kinds[channel->kind]), sql_text(channel->target),
            sql_text(channel->secret), sql_int(channel->verified), sql_int(channel->choices),
            sql_int(channel->created_at), sql_text(channel->token_digest),
            sql_text(channel->contact));
}

STORE_WRITE(store_add_channel, struct channel_request)
{
    const struct channel *channel = &request->channel;
    if (!check_may_add(job, channel) || !take_verification(job, request))
        return false;
    channel_insert(job->sql, channel);
    if (!channel->verified)
        outbox_add_urgent(job, channel->id, NOTICE_VERIFICATION, request->now);
    return true;
}

STORE_WRITE(store_choose_notices, struct channel_request)
{
    struct channel *channel = &request->channel;
    SQL_RUN(job->sql, "UPDATE channels SET choices = $3 WHERE id = $1 AND user_id = $2",
            sql_text(channel->id), sql_text(channel->user_id), sql_int(channel->choices));
    return channel_find(job, channel);
}

void channels_pause(struct sql *sql, const char *user_id, const char *spared_id)
{
    struct sql_value user = sql_text(user_id);
    // First, since it waits for whoever is adding a notice or making a link for one of them.
    SQL_RUN(sql,
            "UPDATE channels SET verified = CASE WHEN id = $2 THEN verified ELSE verified | $3 END"
            " WHERE user_id = $1",
            user, sql_text(spared_id), sql_int(CHANNEL_PAUSED));
    SQL_RUN(sql,
            "DELETE FROM outbox WHERE channel_id IN (SELECT id FROM channels WHERE user_id = $1)"
            " AND (channel_id <> coalesce($2, '') OR kind = 'reset')",
            user, sql_text(spared_id));
    SQL_RUN(sql,
            "DELETE FROM mail_tokens"
            " WHERE channel_id IN (SELECT id FROM channels WHERE user_id = $1)",
            user);
}

STORE_WRITE(store_keep_channel, struct channel_request)
{
    struct channel *channel = &request->channel;
    SQL_RUN(job->sql, "UPDATE channels SET verified = verified & $3 WHERE id = $1 AND user_id = $2",
            sql_text(channel->id), sql_text(channel->user_id), sql_int(CHANNEL_VERIFIED));
    return channel_find(job, channel);
}

static bool check_not_paused(struct job *job, const struct channel *channel)
{
    return !channel->paused ||
           error_set(&job->error, ERROR_CONFLICT,
                     "This channel has been paused since the password changed. Keep it first.");
}

STORE_WRITE(store_test_channel, struct channel_request)
{
    struct channel *channel = &request->channel;
    if (!channel_find(job, channel) || !check_not_paused(job, channel) ||
        !take_verification(job, request))
        return false;
    outbox_add_urgent(job, channel->id, channel->verified ? NOTICE_TEST : NOTICE_VERIFICATION,
                      request->now);
    return true;
}

void channel_remove(struct sql *sql, const char *id)
{
    SQL_RUN(sql,
            "UPDATE tokens SET push_removed = 1"
            " WHERE digest = (SELECT token_digest FROM channels WHERE id = $1)",
            sql_text(id));
    SQL_RUN(sql, "DELETE FROM channels WHERE id = $1", sql_text(id));
}

STORE_WRITE(store_remove_channel, struct channel_request)
{
    if (!channel_find(job, &request->channel))
        return false;
    channel_remove(job->sql, request->channel.id);
    job_audit_user(job, request->channel.user_id);
    return true;
}
