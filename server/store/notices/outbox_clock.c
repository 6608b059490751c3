// After the clock has been set back, what was stored before lies far in the future, and would wait
// for it. No true time can lie so far ahead, so such rows are found by that alone, and any number
// of servers may mend them.
#include "server/store/notices/notice_rows.h"

// By which the clocks of several servers may differ.
#define CLOCK_LEEWAY (5 * MINUTE)
// Of a Retry-After, and of a quota of mails.
#define LONGEST_WAIT DAY

static void shorten_links(struct sql *sql, enum notice_kind kind, int64_t latest_expiry)
{
    SQL_RUN(sql, "UPDATE mail_tokens SET expires_at = $2 WHERE kind = $1 AND expires_at > $3",
            sql_text(notice_kinds[kind]), sql_int(latest_expiry),
            sql_int(latest_expiry + CLOCK_LEEWAY));
}

void outbox_mend_future_times(struct sql *sql, int64_t now)
{
    struct sql_value future = sql_int(now + CLOCK_LEEWAY);
    struct sql_value far_future = sql_int(now + CLOCK_LEEWAY + LONGEST_WAIT);
    // For the length of a lease, in case a delivery is under way.
    struct sql_value soon = sql_int(now + DELIVERY_LEASE);
    SQL_RUN(sql,
            "UPDATE channels SET due_at = $1, held_until = $1 WHERE due_at > $1 AND (due_at > $3"
            " OR id IN (SELECT channel_id FROM outbox WHERE created_at > $2))",
            soon, future, far_future);
    SQL_RUN(sql, "UPDATE outbox SET created_at = $1, ready_at = $1 WHERE created_at > $2",
            sql_int(now), future);
    SQL_RUN(sql, "UPDATE held_hosts SET held_until = $1 WHERE held_until > $2", soon, far_future);
    SQL_RUN(sql, "DELETE FROM mail_requests WHERE expires_at > $1", far_future);
    shorten_links(sql, NOTICE_RESET, now + RESET_LIFE);
    shorten_links(sql, NOTICE_VERIFICATION, now + VERIFICATION_LIFE);
}
