#include "server/store/notes.h"

#include "server/store/social_rows.h"

STORE_READ(store_read_notes, struct notes)
{
    SQL_QUERY(job->sql, "SELECT text, updated_at FROM notes WHERE user_id = $1 AND game_id = $2",
              sql_text(request->user_id), sql_text(request->game_id));
    bool found = sql_next_row(job->sql);
    const char *text = found ? row_keep_text(job) : NULL;
    request->text = text ? text : "";
    request->updated_at = found ? row_int(job->sql) : NEVER;
    return true;
}

STORE_WRITE(store_write_notes, struct notes)
{
    if (!user_check_exists(job, request->user_id))
        return false;
    SQL_RUN(job->sql,
            "INSERT INTO notes (user_id, game_id, text, updated_at) VALUES ($1, $2, $3, $4)"
            " ON CONFLICT (user_id, game_id) DO UPDATE SET text = $3, updated_at = $4",
            sql_text(request->user_id), sql_text(request->game_id), sql_text(request->text),
            sql_int(request->updated_at));
    return true;
}
