#include "server/store/whole/inspection.h"

#include "server/store/job.h"

static void keep_fault(void *context, const char *fault)
{
    struct job *job = context;
    struct integrity *request = job->request;
    if (request->count < FAULTS_MAX)
        request->faults[request->count++] = arena_copy_text(job->then.arena, fault);
}

STORE_SEARCH(store_check_integrity, struct integrity)
{
    request->count = 0;
    sql_check_integrity(job->sql, keep_fault, job);
    sql_query(job->sql, "SELECT count(*) FROM service", NULL, 0);
    if (sql_first_int(job->sql) != 1)
        keep_fault(job, "The table service has lost its row.");
    // For speed, entries have no foreign key.
    sql_query(job->sql,
              "SELECT count(*) FROM (SELECT DISTINCT game_id FROM entries) e"
              " WHERE NOT EXISTS (SELECT 1 FROM games WHERE id = e.game_id)",
              NULL, 0);
    if (sql_first_int(job->sql) > 0)
        keep_fault(job, "There is history of a game that is missing.");
    return true;
}

STORE_SEARCH(store_list_game_ids, struct game_ids)
{
    SQL_QUERY(job->sql,
              "SELECT id, version, (SELECT count(*) FROM entries WHERE game_id = games.id)"
              " FROM games WHERE id > coalesce($1, '') ORDER BY id LIMIT $2",
              sql_text(request->after), sql_int(GAME_IDS_MAX));
    for (request->count = 0; sql_next_row(job->sql); request->count++) {
        ROW_COPY_TEXT(job->sql, request->games[request->count].id);
        request->games[request->count].version = row_int(job->sql);
        request->games[request->count].entry_count = row_int(job->sql);
    }
    if (request->count > 0)
        TEXT_COPY(request->after, request->games[request->count - 1].id);
    return true;
}

STORE_SEARCH(store_count_totals, struct totals)
{
    struct sql *sql = job->sql;
    *request = (struct totals){.oldest_notice_at = NEVER};
    sql_query(sql, "SELECT status, count(*) FROM games GROUP BY status", NULL, 0);
    while (sql_next_row(sql)) {
        int status = row_word(sql, game_statuses, GAME_ACTIVE);
        request->games[status] += row_int(sql);
    }
    sql_query(sql, "SELECT count(*) FROM users WHERE deleted = 0 AND id <> 'admin'", NULL, 0);
    request->users = sql_first_int(sql);
    sql_query(sql,
              "SELECT count(*), count(CASE WHEN attempts > 0 THEN 1 END), min(CASE"
              // One that was held for quiet hours is late only from their end.
              " WHEN ready_at > created_at + 3600000 THEN ready_at ELSE created_at END)"
              " FROM outbox",
              NULL, 0);
    if (sql_next_row(sql)) {
        request->notices = row_int(sql);
        request->notices_retried = row_int(sql);
        request->oldest_notice_at = row_time(sql);
    }
    return true;
}
