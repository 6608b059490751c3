#include "server/store/social/notes.h"

#include "server/store/social/social_rows.h"

void notes_revision(const char *text, char revision[DIGEST_SIZE])
{
    digest_parts(revision, (struct bytes[]){text_bytes(text)}, 1);
}

// True if the seat has a text of its own.
static bool find_notes(struct job *job, struct notes *notes)
{
    SQL_QUERY(job->sql,
              "SELECT 1, text, updated_at FROM seat_notes"
              " WHERE user_id = $1 AND game_id = $2 AND seat = $3"
              " UNION ALL SELECT 0, text, updated_at FROM notes WHERE user_id = $1 AND game_id = $2"
              " ORDER BY 1 DESC",
              sql_text(notes->user_id), sql_text(notes->game_id), sql_int(notes->seat));
    bool found = sql_next_row(job->sql);
    bool is_seats_own = found && row_int(job->sql);
    const char *text = found ? row_keep_text(job) : NULL;
    notes->text = text ? text : "";
    notes->updated_at = found ? row_int(job->sql) : NEVER;
    return is_seats_own;
}

STORE_READ(store_read_notes, struct notes)
{
    find_notes(job, request);
    return true;
}

// A write that has landed already may be repeated, since its reply may have been lost.
static bool check_fresh(struct job *job, const struct notes *request, const char *stored)
{
    char revision[DIGEST_SIZE];
    notes_revision(stored, revision);
    return !request->if_revision || text_equal(request->if_revision, revision) ||
           text_equal(request->text, stored) ||
           error_set(&job->error, ERROR_STALE, "These notes have changed since you read them.");
}

STORE_WRITE(store_write_notes, struct notes)
{
    struct notes stored = *request;
    bool is_seats_own = find_notes(job, &stored) || request->has_other_seats;
    if (!user_check_exists(job, request->user_id) || !check_fresh(job, request, stored.text))
        return false;
    if (is_seats_own)
        SQL_RUN(job->sql,
                "INSERT INTO seat_notes (user_id, game_id, text, updated_at, seat)"
                " VALUES ($1, $2, $3, $4, $5)"
                " ON CONFLICT (user_id, game_id, seat) DO UPDATE SET text = $3, updated_at = $4",
                sql_text(request->user_id), sql_text(request->game_id), sql_text(request->text),
                sql_int(request->updated_at), sql_int(request->seat));
    else
        SQL_RUN(job->sql,
                "INSERT INTO notes (user_id, game_id, text, updated_at) VALUES ($1, $2, $3, $4)"
                " ON CONFLICT (user_id, game_id) DO UPDATE SET text = $3, updated_at = $4",
                sql_text(request->user_id), sql_text(request->game_id), sql_text(request->text),
                sql_int(request->updated_at));
    return true;
}
