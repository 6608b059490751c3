#include "server/store/notices/push.h"

#include "server/store/notices/notice_rows.h"

static void read_key(struct sql *sql, struct push_key *key)
{
    sql_query(sql, "SELECT value FROM server_keys WHERE name = 'push'", NULL, 0);
    key->value[0] = '\0';
    if (sql_next_row(sql))
        ROW_COPY_TEXT(sql, key->value);
}

STORE_READ(store_read_push_key, struct push_key)
{
    read_key(job->sql, request);
    return true;
}

STORE_WRITE(store_offer_push_key, struct push_key)
{
    struct push_key found;
    read_key(job->sql, &found);
    if (!found.value[0] || text_equal(found.value, request->replaced))
        SQL_RUN(job->sql,
                "INSERT INTO server_keys (name, value) VALUES ('push', $1)"
                " ON CONFLICT (name) DO UPDATE SET value = $1",
                sql_text(request->offered));
    read_key(job->sql, request);
    return true;
}

static void renew(struct job *job, const struct subscription *subscription)
{
    const struct channel *given = &subscription->given;
    struct sql_value id = sql_text(subscription->channel.id);
    // What the old address failed to take need not wait.
    SQL_RUN(job->sql,
            "UPDATE channels SET failures = 0, last_error = NULL, held_until = 0,"
            " due_at = (SELECT min(ready_at) FROM outbox WHERE channel_id = $1)"
            " WHERE id = $1 AND target <> $2",
            id, sql_text(given->target));
    SQL_RUN(job->sql,
            "UPDATE channels SET target = $2, secret = $3, contact = $4, verified = 1,"
            " choices = CASE WHEN $5 = 1 THEN $6 ELSE choices END WHERE id = $1",
            id, sql_text(given->target), sql_text(given->secret), sql_text(given->contact),
            sql_int(subscription->has_choices), sql_int(given->choices));
    job->outbox_due_at = given->created_at;
}

// A browser that was cleared leaves its channel behind, and says nothing.
static void make_room(struct sql *sql, const char *user_id)
{
    SQL_QUERY(sql,
              "SELECT id FROM channels WHERE user_id = $1 AND kind = 'push'"
              " AND (SELECT count(*) FROM channels WHERE user_id = $1) >= $2"
              " ORDER BY created_at, id LIMIT 1",
              sql_text(user_id), sql_int(CHANNELS_MAX));
    if (!sql_next_row(sql))
        return;
    char id[ID_SIZE];
    ROW_COPY_TEXT(sql, id);
    channel_remove(sql, id);
}

static bool check_has_a_place(struct job *job, const char *user_id)
{
    SQL_QUERY(job->sql, "SELECT 1 FROM channels WHERE user_id = $1 AND kind = 'push'",
              sql_text(user_id));
    return sql_next_row(job->sql) || channels_check_room(job, user_id);
}

STORE_WRITE(store_subscribe, struct subscription)
{
    struct sql *sql = job->sql;
    const struct channel *given = &request->given;
    // It would take the channel for a webhook, and send the notices in the clear.
    if (sql_has_server_before(sql, SCHEMA_WITH_PHONES))
        return error_set(&job->error, ERROR_BUSY,
                         "The server is being upgraded. Turn on notices again in a few minutes.");
    if (!check_has_a_place(job, given->user_id))
        return false;
    // Whoever was logged in on this browser before must not be heard of on it any more.
    SQL_RUN(sql,
            "DELETE FROM channels WHERE target = $1 AND secret = $2"
            " AND token_digest <> $3",
            sql_text(given->target), sql_text(given->secret), sql_text(given->token_digest));
    request->channel = *given;
    SQL_QUERY(sql, "SELECT id FROM channels WHERE token_digest = $1",
              sql_text(given->token_digest));
    request->is_renewed = sql_next_row(sql);
    if (request->is_renewed) {
        ROW_COPY_TEXT(sql, request->channel.id);
        renew(job, request);
    } else {
        make_room(sql, given->user_id);
        channel_insert(sql, given);
        SQL_RUN(sql, "UPDATE tokens SET push_removed = NULL WHERE digest = $1",
                sql_text(given->token_digest));
    }
    return channel_find(job, &request->channel);
}

static void lock_sighted_channel(struct job *job)
{
    channels_lock_ahead(job->sql, ((const struct sighting *)job->request)->channel.user_id);
}

STORE_OPERATION(LANE_WRITE, lock_sighted_channel, store_note_sighting, struct sighting)
{
    if (!channel_find(job, &request->channel))
        return false;
    SQL_RUN(job->sql, "DELETE FROM outbox WHERE channel_id = $1 AND game_id = $2 AND version <= $3",
            sql_text(request->channel.id), sql_text(request->game_id), sql_int(request->version));
    return true;
}
