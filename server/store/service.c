// The server's own records: its heartbeat, and the receipts of Idempotency-Keys.
#include "server/store/games/game_rows.h"
#include "server/store/news/news_items.h"

// A day more than the seven that are promised.
#define RECEIPT_LIFE (8 * DAY)

static bool read_heartbeat(struct job *job, struct heartbeat *heartbeat)
{
    sql_query(job->sql, "SELECT seen_at, downtime FROM service", NULL, 0);
    if (!sql_next_row(job->sql))
        return error_set(&job->error, ERROR_DAMAGED, "The table \"service\" has lost its row.");
    heartbeat->seen_at = row_int(job->sql);
    heartbeat->downtime = row_int(job->sql);
    return true;
}

STORE_READ(store_read_heartbeat, struct heartbeat)
{
    return read_heartbeat(job, request);
}

STORE_WRITE(store_beat, struct beat)
{
    struct heartbeat *stored = &request->stored;
    if (!read_heartbeat(job, stored))
        return false;
    int64_t silence = heartbeat_silence(stored, request->absent_until);
    bool is_shared = store_is_shared(job->store);
    request->outage = !is_shared || silence > SHARED_SILENCE_MAX ? silence : 0;
    // As of the beat before, so that after an outage the others can still catch up.
    news_forget_old(job->sql, stored->seen_at);
    stored->downtime += request->outage;
    // Deadlines move with an outage, but nights do not.
    if (request->outage > MINUTE)
        games_make_nights_due(job->sql);
    // A beat that comes late must not hide the beats of others since.
    stored->seen_at = is_shared ? time_max(stored->seen_at, request->now) : request->now;
    SQL_RUN(job->sql, "UPDATE service SET seen_at = $1, downtime = $2", sql_int(stored->seen_at),
            sql_int(stored->downtime));
    // A bounded share at a time, so that no commit waits long behind it.
    SQL_RUN(job->sql,
            "DELETE FROM receipts WHERE (user_id, key_digest) IN"
            " (SELECT user_id, key_digest FROM receipts WHERE created_at < $1 LIMIT 5000)",
            sql_int(request->now - stored->downtime - RECEIPT_LIFE));
    return true;
}

// The key's digest covers its user too.
static void ask_for_receipt(sql_sender *send, struct job *job)
{
    static const char statement[] = "SELECT request_digest, status, game_id, version, reply"
                                    " FROM receipts WHERE key_digest = $1 AND user_id = $2";
    const struct receipt *receipt = &((const struct receipt_query *)job->request)->receipt;
    send(job->sql, statement,
         SQL_VALUES(sql_text(receipt->key_digest), sql_text(receipt->user_id)));
}

static void ask_for_receipt_ahead(struct job *job)
{
    ask_for_receipt(sql_ahead, job);
}

STORE_OPERATION(LANE_READ, ask_for_receipt_ahead, store_find_receipt, struct receipt_query)
{
    struct receipt *receipt = &request->receipt;
    ask_for_receipt(sql_query, job);
    request->found = sql_next_row(job->sql);
    if (request->found) {
        ROW_COPY_TEXT(job->sql, receipt->request_digest);
        receipt->status = (int)row_int(job->sql);
        ROW_COPY_TEXT(job->sql, receipt->game_id);
        receipt->version = (int)row_int(job->sql);
        receipt->reply = row_keep_bytes(job);
    }
    return true;
}

void receipt_insert(struct sql *sql, struct receipt *receipt)
{
    if (receipt->compose)
        receipt->compose(receipt);
    SQL_RUN(sql,
            "INSERT INTO receipts (user_id, key_digest, request_digest, status, game_id, version,"
            " reply, created_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
            sql_text(receipt->user_id), sql_text(receipt->key_digest),
            sql_text(receipt->request_digest), sql_int(receipt->status), sql_text(receipt->game_id),
            sql_int(receipt->version), sql_blob(receipt->reply), sql_int(receipt->created_at));
}
