#include "server/store/games/sync.h"

#include "server/store/games/game_rows.h"
#include "server/store/social/social_rows.h"

// clang-format off
// Of `player_games p`.
#define IS_LIVE "p.status IN ('open', 'active')"
#define IS_ONLY_INVITED                           \
    "(p.standing <> 'host' AND NOT "              \
    HAS_SEAT("p.game_id", "s.user_id = $1 AND s.kind = 'human'") ")"
// The columns of struct own_side.
#define OWN_SIDE                                                                        \
    "CASE WHEN " HAS_SEAT("p.game_id", "s.user_id = $1 AND s.kind = 'human'")           \
    " THEN (" COUNT_UNREAD("p.game_id", "$1") ") ELSE 0 END,"                           \
    " CASE WHEN " IS_ONLY_INVITED " THEN (SELECT count(*) FROM mutes WHERE user_id = $1" \
    "  AND muted_id = (SELECT host_id FROM games WHERE id = p.game_id)) ELSE 0 END"

// Each status and standing has its own run in the index.
#define LATEST(status, standing)                                                       \
    "SELECT * FROM (SELECT game_id, standing, recency FROM player_games WHERE user_id = $1" \
    " AND status = '" status "' AND standing = '" standing "'"                         \
    " ORDER BY recency, game_id LIMIT $3) run"
#define FOLLOWED                                                                        \
    "(SELECT * FROM (SELECT game_id, standing, recency FROM player_games p"             \
    " WHERE user_id = $1 AND " IS_LIVE                                                  \
    " ORDER BY " IS_ONLY_INVITED ", recency DESC, game_id LIMIT $2) live"               \
    " UNION ALL SELECT * FROM ("                                                        \
    LATEST("finished", "public") " UNION ALL " LATEST("aborted", "public") " UNION ALL "   \
    LATEST("finished", "private") " UNION ALL " LATEST("aborted", "private") " UNION ALL " \
    LATEST("finished", "host") " UNION ALL " LATEST("aborted", "host")                  \
    " ORDER BY 3, 1 LIMIT $3) ended) p"
// clang-format on

static bool check_marks(struct job *job, struct sync_query *query)
{
    struct sql *sql = job->sql;
    SQL_QUERY(sql,
              "SELECT number, mark, (SELECT count(*) FROM player_changes"
              "  WHERE user_id = $1 AND number = $2 AND mark = $3),"
              " (SELECT count(*) FROM player_changes WHERE user_id = $1 AND number = $4)"
              " FROM player_changes WHERE user_id = $1 ORDER BY number DESC LIMIT 1",
              sql_text(query->user_id), sql_int(query->seen.number), sql_int(query->seen.mark),
              sql_int(query->settled_up_to + 1));
    bool has_seen = query->seen.number == 0;
    bool has_next = false;
    if (sql_next_row(sql)) {
        query->latest.number = row_int(sql);
        query->latest.mark = row_int(sql);
        has_seen |= row_int(sql) > 0;
        has_next = row_int(sql) > 0;
    }
    return query->is_first || sql_has_failed(sql) ||
           (has_seen && (has_next || query->settled_up_to == query->latest.number)) ||
           error_set(&job->error, ERROR_START_OVER,
                     "The server cannot tell what has changed since then. Forget your games, and "
                     "ask again without \"since\" or \"cursor\".");
}

static struct own_side read_own_side(struct sql *sql)
{
    struct own_side own;
    own.unread = (int)row_int(sql);
    own.is_hidden = row_int(sql) > 0;
    return own;
}

static void read_settled(struct job *job, struct sync_query *query)
{
    struct sql *sql = job->sql;
    SQL_QUERY(sql,
              "SELECT changed.id, changed.number, p.status, " OWN_SIDE
              " FROM (SELECT game_id AS id, max(number) AS number FROM player_changes"
              "  WHERE user_id = $1 AND number > $2 GROUP BY game_id) changed"
              " LEFT JOIN player_games p ON p.game_id = changed.id AND p.user_id = $1"
              " WHERE p.status IS NULL OR NOT " IS_LIVE " ORDER BY changed.number LIMIT $3",
              sql_text(query->user_id), sql_int(query->settled_up_to), sql_int(query->limit + 1));
    query->settled = arena_alloc(job->then.arena, (size_t)query->limit * sizeof *query->settled);
    while (query->settled_count < query->limit && sql_next_row(sql)) {
        struct settled_game *game = &query->settled[query->settled_count++];
        ROW_COPY_TEXT(sql, game->id);
        game->number = row_int(sql);
        game->is_theirs = row_bytes(sql).size > 0;
        game->own = read_own_side(sql);
    }
    query->has_more_settled = query->settled_count == query->limit && sql_next_row(sql);
}

// Gives their rows, for the caller to free.
static struct game_row *read_followed(struct job *job, struct sync_query *query)
{
    struct sql *sql = job->sql;
    struct game_row *rows = NULL;
    SQL_QUERY(sql,
              "SELECT count(*) OVER (), " GAME_COLUMNS ", " COUNT_REPLACEMENTS ", " OWN_SIDE
              " FROM " FOLLOWED " CROSS JOIN games g WHERE g.id = p.game_id ORDER BY g.id",
              sql_text(query->user_id), sql_int(SYNC_LIVE_MAX), sql_int(SYNC_ENDED_MAX));
    while (sql_next_row(sql)) {
        size_t total = (size_t)row_int(sql);
        if (!rows) {
            rows = memory_zeroed(total * sizeof *rows);
            query->followed = arena_alloc(job->then.arena, total * sizeof *query->followed);
        }
        struct game_row *row = &rows[query->followed_count];
        struct followed_game *game = &query->followed[query->followed_count++];
        game_row_read(job, row);
        row->table.has_replacement = row_int(sql);
        TEXT_COPY(game->id, row->table.id);
        game->is_over = row->status == GAME_FINISHED || row->status == GAME_ABORTED;
        game->own = read_own_side(sql);
    }
    return rows;
}

// In one query, since a database across a network would make each game a wait.
static void read_seats(struct sql *sql, const struct sync_query *query, struct game_row *rows)
{
    SQL_QUERY(sql,
              "SELECT s.game_id, " SEAT_COLUMNS " FROM " FOLLOWED
              " CROSS JOIN seats s LEFT JOIN users u ON u.id = s.user_id"
              " WHERE s.game_id = p.game_id ORDER BY s.game_id, s.seat",
              sql_text(query->user_id), sql_int(SYNC_LIVE_MAX), sql_int(SYNC_ENDED_MAX));
    for (int at = 0; sql_next_row(sql);) {
        char id[ID_SIZE];
        ROW_COPY_TEXT(sql, id);
        while (at < query->followed_count && strcmp(rows[at].table.id, id) < 0)
            at++;
        struct table *table = at < query->followed_count ? &rows[at].table : NULL;
        if (table && text_equal(table->id, id) && table->seat_count < SEATS_MAX)
            seat_row_read(sql, &table->seats[table->seat_count++]);
    }
}

static bool check_room(struct job *job, const struct sync_query *query)
{
    if (query->followed_count < SYNC_LIVE_MAX)
        return true;
    SQL_QUERY(job->sql,
              "SELECT count(*) FROM player_games p WHERE user_id = $1 AND " IS_LIVE
              " AND NOT " IS_ONLY_INVITED,
              sql_text(query->user_id));
    return sql_first_int(job->sql) <= SYNC_LIVE_MAX ||
           error_set(&job->error, ERROR_NOT_AVAILABLE,
                     "You are in more than the %d games that can be synced. Use /me/games.",
                     SYNC_LIVE_MAX);
}

STORE_SEARCH(store_read_sync, struct sync_query)
{
    request->latest = (struct change_mark){0};
    request->followed_count = request->settled_count = 0;
    request->has_more_settled = false;
    if (!check_marks(job, request))
        return false;
    if (!request->is_first && request->settled_up_to < request->latest.number)
        read_settled(job, request);
    struct game_row *rows = read_followed(job, request);
    read_seats(job->sql, request, rows);
    for (int i = 0; i < request->followed_count; i++) {
        struct followed_game *game = &request->followed[i];
        game->fingerprint = request->take_fingerprint(request, &rows[i], game->own);
    }
    free(rows);
    return check_room(job, request);
}
