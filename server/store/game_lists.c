// Lists of games. Each has one integer key and the id to sort by, which together are its cursor.
#include "server/store/game_rows.h"
#include "server/store/social_rows.h"

#define NEWEST_PUBLIC(status_test, ruleset_test)                                              \
    "SELECT g.created_at, " GAME_COLUMNS " FROM games g WHERE g.private = 0 AND " status_test \
    " AND " ruleset_test " AND (g.created_at, g.id) < ($3, coalesce($4, ''))"                 \
    " ORDER BY g.created_at DESC, g.id DESC LIMIT $5"

static void query_newest(struct sql *sql, const struct game_list *list)
{
    // Each has its own index, so that a search which finds little does not read every game.
    static const char *const statements[2][2] = {
        {NEWEST_PUBLIC("$1 IS NULL", "$2 IS NULL"), NEWEST_PUBLIC("$1 IS NULL", "g.ruleset = $2")},
        {NEWEST_PUBLIC("g.status = $1", "$2 IS NULL"),
         NEWEST_PUBLIC("g.status = $1", "g.ruleset = $2")},
    };
    struct sql_value status = sql_text(list->status);
    struct sql_value ruleset = sql_text(list->ruleset);
    SQL_QUERY(sql, statements[!status.is_null][!ruleset.is_null], status, ruleset,
              sql_int(list->cursor.id[0] ? list->cursor.key : NEVER), sql_text(list->cursor.id),
              sql_int(list->limit + 1));
}

#define SEARCHED                                                                                \
    " (g.status = $1 OR $1 IS NULL) AND (g.ruleset = $2 OR $2 IS NULL)"                         \
    " AND g.created_at > $3 AND g.created_at <= $4 AND g.updated_at <= $5"                      \
    " AND (g.created_at, g.id) < ($6, coalesce($7, '')) ORDER BY g.created_at DESC, g.id DESC " \
    "LIMIT $8"
#define SOUGHT_USER "(SELECT id FROM users WHERE id = $9 OR name_key = $10)"

static void query_searched(struct sql *sql, const struct game_list *list)
{
    struct sql_value values[] = {
        sql_text(list->status),       sql_text(list->ruleset),
        sql_int(list->created_after), sql_int(list->created_by),
        sql_int(list->changed_by),    sql_int(list->cursor.id[0] ? list->cursor.key : NEVER),
        sql_text(list->cursor.id),    sql_int(list->limit + 1),
        sql_text(list->player_id),    sql_text(list->player_key),
    };
    if (list->player_id)
        sql_query(sql,
                  "SELECT g.created_at, " GAME_COLUMNS " FROM games g WHERE g.id IN"
                  " (SELECT game_id FROM seats WHERE user_id IN " SOUGHT_USER
                  " UNION SELECT id FROM games WHERE host_id IN " SOUGHT_USER ") AND" SEARCHED,
                  values, COUNT_OF(values));
    else
        sql_query(sql, "SELECT g.created_at, " GAME_COLUMNS " FROM games g WHERE" SEARCHED, values,
                  COUNT_OF(values) - 2);
}

// The key has a band of size $8 for each degree of urgency: my turn by deadline, my turn by how
// long it has waited, invitations, other live games and the rest, those three by latest change.
static void query_most_urgent(struct sql *sql, const struct game_list *list)
{
    const int64_t band = INT64_C(1) << 50;
    SQL_QUERY(sql,
              "SELECT mine.urgency, " GAME_COLUMNS " FROM (SELECT id, CASE"
              "  WHEN EXISTS (SELECT 1 FROM seats s WHERE s.game_id = games.id AND s.user_id = $1"
              "               AND (waiting >> s.seat) & 1 = 1)"
              "   THEN coalesce(deadline, $8 + updated_at)"
              "  WHEN status IN ('finished', 'aborted') THEN 5 * $8 - updated_at"
              "  WHEN EXISTS (SELECT 1 FROM seats s WHERE s.game_id = games.id AND s.user_id = $1"
              "               AND s.kind = 'invite')"
              "   THEN 3 * $8 - updated_at"
              "  ELSE 4 * $8 - updated_at END AS urgency"
              " FROM games WHERE id IN (" GAMES_OF_USER ")"
              "  AND (status = $2 OR $2 IS NULL) AND (ruleset = $3 OR $3 IS NULL)) mine"
              " JOIN games g ON g.id = mine.id"
              " WHERE (mine.urgency, mine.id) > ($4, coalesce($5, '')) AND mine.urgency < $6"
              " ORDER BY mine.urgency, mine.id LIMIT $7",
              sql_text(list->viewer->id), sql_text(list->status), sql_text(list->ruleset),
              sql_int(list->cursor.key), sql_text(list->cursor.id),
              sql_int(list->only_my_turn ? 2 * band : NEVER), sql_int(list->limit + 1),
              sql_int(band));
}

static void query_played(struct sql *sql, const struct game_list *list)
{
    // The inner query sorts keys alone, however many games the player has.
    SQL_QUERY(sql,
              "SELECT g.updated_at, " GAME_COLUMNS " FROM games g WHERE g.id IN (SELECT p.id"
              "  FROM (SELECT DISTINCT game_id FROM seats WHERE user_id = $2) s"
              "  CROSS JOIN games p WHERE p.id = s.game_id AND p.status = 'finished'"
              "  AND (p.private = 0 OR $3 = 1 OR p.id IN (" GAMES_OF_USER "))"
              "  AND (p.ruleset = $4 OR $4 IS NULL)"
              "  AND (p.updated_at, p.id) < ($5, coalesce($6, ''))"
              "  ORDER BY p.updated_at DESC, p.id DESC LIMIT $7)"
              " ORDER BY g.updated_at DESC, g.id DESC",
              sql_text(list->viewer->id), sql_text(list->player_id), sql_int(list->viewer->admin),
              sql_text(list->ruleset), sql_int(list->cursor.id[0] ? list->cursor.key : NEVER),
              sql_text(list->cursor.id), sql_int(list->limit + 1));
}

STORE_SEARCH(store_list_games, struct game_list)
{
    struct sql *sql = job->sql;
    if (request->kind == LIST_MINE)
        query_most_urgent(sql, request);
    else if (request->kind == LIST_PLAYED)
        query_played(sql, request);
    else if (request->kind == LIST_ALL)
        query_searched(sql, request);
    else
        query_newest(sql, request);
    request->rows = arena_alloc(job->then.arena, (size_t)request->limit * sizeof *request->rows);
    struct cursor last = {0};
    for (request->count = 0; request->count < request->limit && sql_next_row(sql);) {
        struct game_row *row = &request->rows[request->count++];
        last.key = row_int(sql);
        game_row_read(job, row);
        TEXT_COPY(last.id, row->table.id);
    }
    request->cursor = sql_next_row(sql) ? last : (struct cursor){0};
    for (int i = 0; i < request->count; i++) {
        struct game_row *row = &request->rows[i];
        game_row_read_seats(sql, &row->table);
        row->unread = chat_count_unread(sql, &row->table, request->viewer->id);
    }
    return true;
}
