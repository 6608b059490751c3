#include "server/store/admin/audit.h"

#include "server/store/job.h"

void audit_insert(struct sql *sql, const struct audit_note *note)
{
    SQL_RUN(sql,
            "INSERT INTO audit (id, at, admin_id, act, game_id, user_id, reason, detail)"
            " SELECT coalesce(max(id), 0) + 1, $1, $2, $3, $4, $5, $6, $7 FROM audit",
            sql_int(note->at), sql_text(note->admin_id), sql_text(note->act),
            sql_text(note->game_id), sql_text(note->user_id), sql_text(note->reason),
            sql_text_bytes(note->detail));
}

void job_audit_user(struct job *job, const char *user_id)
{
    if (job->then.audit)
        TEXT_COPY(job->then.audit->user_id, user_id);
}

static bool write_nothing(struct job *job)
{
    (void)job;
    return true;
}

void store_add_audit_note(struct store *store, struct then then)
{
    job_submit(store, LANE_WRITE, NULL, write_nothing, NULL, then);
}
