// Quiet hours. They are judged when a notice is about to go, so a retry keeps them too.
#include "server/store/notices/notice_rows.h"

// A deadline that comes sooner after the morning would be missed all the same.
#define TIME_TO_WAKE (30 * MINUTE)

static bool can_wait(const struct queued_notice *notice, const struct claim *claim, int64_t morning)
{
    if (!notice->game)
        return false;
    int64_t deadline = claim->deadline_of(notice, claim->now, claim->downtime);
    bool has_passed = deadline <= claim->now - claim->downtime;
    return has_passed || deadline >= morning + TIME_TO_WAKE - claim->downtime;
}

void outbox_hold_until_morning(struct sql *sql, struct delivery *delivery,
                               const struct claim *claim)
{
    // A program does not sleep.
    if (delivery->channel.kind == CHANNEL_WEBHOOK)
        return;
    int64_t morning = hours_end(delivery->time_zone, delivery->quiet_hours, claim->now);
    if (!morning)
        return;
    int kept = 0;
    for (int i = 0; i < delivery->count; i++) {
        const struct queued_notice *notice = &delivery->notices[i];
        if (can_wait(notice, claim, morning))
            SQL_RUN(sql, "UPDATE outbox SET ready_at = $3 WHERE channel_id = $1 AND id = $2",
                    sql_text(delivery->channel.id), sql_text(notice->id), sql_int(morning));
        else
            delivery->notices[kept++] = *notice;
    }
    delivery->count = kept;
}

void outbox_wake(struct job *job, const char *user_id, int64_t now)
{
    SQL_RUN(job->sql,
            "UPDATE channels SET due_at = $2 WHERE user_id = $1 AND held_until = 0 AND due_at > $2",
            sql_text(user_id), sql_int(now));
    SQL_RUN(job->sql,
            "UPDATE outbox SET ready_at = $2 WHERE ready_at > $2"
            " AND channel_id IN (SELECT id FROM channels WHERE user_id = $1)",
            sql_text(user_id), sql_int(now));
    job->outbox_due_at = now;
}
