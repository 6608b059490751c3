// Taking notices out of the outbox: those that are still true go into deliveries.
#include "server/store/notices/outbox.h"

#include "server/store/notices/notice_rows.h"

// The delivery_lane of `channels c`, and whether it is among those that $1 has a bit for.
#define LANE "CASE WHEN c.kind = 'email' THEN 0 WHEN c.failures = 0 THEN 1 ELSE 2 END"
#define LANE_HAS_ROOM "(($1 >> " LANE ") & 1) = 1"

void delivery_free(struct delivery *delivery)
{
    arena_free(&delivery->arena);
    free(delivery);
}

void delivery_identify(const struct delivery *delivery, char id[DIGEST_SIZE])
{
    struct bytes notice_ids[DELIVERY_NOTICES_MAX];
    for (int i = 0; i < delivery->count; i++)
        notice_ids[i] = text_bytes(delivery->notices[i].id);
    digest_parts(id, notice_ids, (size_t)delivery->count);
}

static void read_notices(struct sql *sql, struct delivery *delivery)
{
    SQL_QUERY(sql,
              "SELECT id, kind, game_id, seat, version, created_at, ready_at FROM outbox"
              " WHERE channel_id = $1"
              " ORDER BY CASE WHEN game_id = '' THEN 0 ELSE 1 END, ready_at, version, game_id",
              sql_text(delivery->channel.id));
    while (delivery->count < DELIVERY_NOTICES_MAX && sql_next_row(sql)) {
        struct queued_notice *notice = &delivery->notices[delivery->count++];
        ROW_COPY_TEXT(sql, notice->id);
        notice->kind = (enum notice_kind)row_word(sql, notice_kinds, NOTICE_TURN);
        ROW_COPY_TEXT(sql, notice->game_id);
        notice->seat = (int)row_int(sql);
        notice->version = (int)row_int(sql);
        notice->created_at = row_int(sql);
        notice->ready_at = row_int(sql);
        if (!notice->game_id[0])
            break;
    }
}

static void remove_notice(struct sql *sql, const struct delivery *delivery, int index)
{
    SQL_RUN(sql, "DELETE FROM outbox WHERE channel_id = $1 AND id = $2",
            sql_text(delivery->channel.id), sql_text(delivery->notices[index].id));
}

static void drop_stale_notices(struct job *job, struct delivery *delivery, int64_t now)
{
    int kept = 0;
    for (int i = 0; i < delivery->count; i++) {
        if (notice_is_worth_sending(job, &delivery->channel, &delivery->notices[i], now))
            delivery->notices[kept++] = delivery->notices[i];
        else
            remove_notice(job->sql, delivery, i);
    }
    delivery->count = kept;
}

static void hold_channel(struct sql *sql, const char *id, int64_t due_at, int64_t held_until)
{
    SQL_RUN(sql, "UPDATE channels SET due_at = $2, held_until = $3 WHERE id = $1", sql_text(id),
            sql_int(due_at), sql_int(held_until));
}

static void release_channel(struct sql *sql, const char *id)
{
    SQL_RUN(sql,
            "UPDATE channels SET held_until = 0,"
            " due_at = (SELECT min(ready_at) FROM outbox WHERE channel_id = $1) WHERE id = $1",
            sql_text(id));
}

// From the current row. Once one notice is ready, the later ones go with it.
static bool fill_delivery(struct job *job, struct delivery *delivery, int64_t now)
{
    delivery->lane = (enum delivery_lane)row_int(job->sql);
    const char *name = row_keep_text(job);
    delivery->user_name = name ? name : "";
    channel_row_read(job, &delivery->channel);
    read_notices(job->sql, delivery);
    drop_stale_notices(job, delivery, now);
    if (delivery->count == 0 || delivery->notices[0].ready_at > now) {
        release_channel(job->sql, delivery->channel.id);
        host_give_up_place(job->sql, &delivery->channel);
        return false;
    }
    if (!host_admit(job->sql, delivery, now))
        return false;
    enum notice_kind kind = delivery->notices[0].kind;
    if (kind == NOTICE_VERIFICATION || kind == NOTICE_RESET)
        mail_token_issue(job->sql, delivery, now);
    hold_channel(job->sql, delivery->channel.id, now + DELIVERY_LEASE, now + DELIVERY_LEASE);
    return true;
}

static struct sql_value lanes_with_room(const struct claim *claim)
{
    int room[DELIVERY_LANES];
    memcpy(room, claim->room, sizeof room);
    for (int i = 0; i < claim->count; i++)
        room[claim->deliveries[i]->lane]--;
    int lanes = 0;
    for (int lane = 0; lane < DELIVERY_LANES; lane++)
        lanes |= room[lane] > 0 ? 1 << lane : 0;
    return sql_int(lanes);
}

STORE_OPERATION(LANE_WRITE_ROWS, NULL, store_claim_deliveries, struct claim)
{
    while (request->count > 0)
        delivery_free(request->deliveries[--request->count]);
    if (request->clock_may_be_back)
        outbox_mend_future_times(job->sql, request->now);
    for (request->looked_at = 0; request->looked_at < CLAIM_DELIVERIES_MAX; request->looked_at++) {
        SQL_QUERY(
            job->sql,
            "SELECT " LANE ", (SELECT name FROM users WHERE id = c.user_id), " CHANNEL_COLUMNS
            " FROM channels c WHERE c.due_at IS NOT NULL AND c.due_at <= $2 AND " LANE_HAS_ROOM
            " ORDER BY c.due_at LIMIT 1" SQL_LOCKING_IF_FREE,
            lanes_with_room(request), sql_int(request->now));
        if (!sql_next_row(job->sql))
            break;
        struct delivery *delivery = memory_zeroed(sizeof *delivery);
        job->then.arena = &delivery->arena; // each outlives the claim by its own time
        if (fill_delivery(job, delivery, request->now))
            request->deliveries[request->count++] = delivery;
        else
            delivery_free(delivery);
    }
    SQL_QUERY(job->sql,
              "SELECT c.due_at FROM channels c WHERE c.due_at IS NOT NULL AND " LANE_HAS_ROOM
              " ORDER BY c.due_at LIMIT 1",
              lanes_with_room(request));
    request->next_due_at = sql_next_row(job->sql) ? row_int(job->sql) : NEVER;
    return true;
}

static void lock_channel(struct job *job)
{
    channels_lock_ahead(job->sql, ((const struct delivery *)job->request)->channel.user_id);
}

STORE_OPERATION(LANE_WRITE_ROWS, lock_channel, store_settle_delivery, struct delivery)
{
    struct sql *sql = job->sql;
    struct sql_value id = sql_text(request->channel.id);
    host_settle(sql, &request->host);
    if (request->outcome == DELIVERY_INTERRUPTED) {
        release_channel(sql, request->channel.id);
        return true;
    }
    SQL_RUN(sql, "UPDATE channels SET failures = $2, last_error = $3 WHERE id = $1", id,
            sql_int(request->outcome == DELIVERY_SENT ? 0 : request->channel.failures + 1),
            sql_text(request->error));
    if (request->outcome == DELIVERY_FAILED) {
        SQL_RUN(sql, "UPDATE outbox SET attempts = attempts + 1 WHERE channel_id = $1", id);
        SQL_RUN(sql, "DELETE FROM outbox WHERE channel_id = $1 AND attempts >= $2", id,
                sql_int(NOTICE_ATTEMPTS_MAX));
        hold_channel(sql, request->channel.id, request->retry_at, request->held_until);
        return true;
    }
    if (request->outcome == DELIVERY_GONE)
        SQL_RUN(sql, "UPDATE channels SET choices = 0 WHERE id = $1", id);
    for (int i = 0; i < request->count; i++)
        remove_notice(sql, request, i);
    release_channel(sql, request->channel.id);
    return true;
}
