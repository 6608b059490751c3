// Finding the games in which something is due, and sharing them out among the servers.
#include "server/store/games/game_rows.h"

// A longer one was taken by a clock that was ahead.
#define LEASE_BELIEVED_MAX (4 * GAME_LEASE)

static void renew_leases(struct sql *sql, const struct due_games *due, const bool *is_needed)
{
    for (int i = 0; i < due->count; i++) {
        if (is_needed[i])
            SQL_RUN(sql, "UPDATE games SET lessee = $2, leased_until = $3 WHERE id = $1",
                    sql_text(due->games[i].id), sql_text(due->lessee),
                    sql_int(due->wall + GAME_LEASE));
    }
}

static bool claim_due_games(struct job *job)
{
    struct sql *sql = job->sql;
    struct due_games *due = job->request;
    bool needs_lease[DUE_GAMES_MAX];
    SQL_QUERY(sql,
              "SELECT due_at, id, revision, CASE WHEN lessee = $4 THEN leased_until END FROM games"
              " WHERE due_at IS NOT NULL AND (due_at, id) > ($1, coalesce($2, '')) AND due_at <= $3"
              " AND ($4 IS NULL OR lessee = $4 OR leased_until <= $5 OR leased_until > $7)"
              " ORDER BY due_at, id LIMIT $6" SQL_LOCKING_IF_FREE,
              sql_int(due->start.key), sql_text(due->start.id), sql_int(due->now),
              sql_text(due->lessee), sql_int(due->wall), sql_int(DUE_GAMES_MAX),
              sql_int(due->wall + LEASE_BELIEVED_MAX));
    for (due->count = 0; sql_next_row(sql); due->count++) {
        due->end.key = row_int(sql);
        ROW_COPY_TEXT(sql, due->end.id);
        TEXT_COPY(due->games[due->count].id, due->end.id);
        due->games[due->count].revision = row_int(sql);
        needs_lease[due->count] = due->lessee[0] && row_int(sql) < due->wall + GAME_LEASE / 2;
    }
    renew_leases(sql, due, needs_lease);
    SQL_QUERY(sql, "SELECT min(due_at) FROM games WHERE due_at IS NOT NULL AND due_at > $1",
              sql_int(due->now));
    due->next_due_at = sql_next_row(sql) ? row_time(sql) : NEVER;
    return true;
}

void store_claim_due_games(struct store *store, struct due_games *request, struct then then)
{
    job_submit(store, request->lessee[0] ? LANE_WRITE_ROWS : LANE_READ, NULL, claim_due_games,
               request, then);
}

STORE_WRITE(store_release_due_games, struct due_games)
{
    SQL_RUN(job->sql,
            "UPDATE games SET leased_until = 0 WHERE id IN (SELECT id FROM games"
            " WHERE due_at IS NOT NULL AND due_at <= $1 AND lessee = $2" SQL_LOCKING_IF_FREE ")",
            sql_int(request->now), sql_text(request->lessee));
    return true;
}
