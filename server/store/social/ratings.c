#include "server/store/social/ratings.h"

#include <math.h>

#include "server/store/social/social_rows.h"

#define UNITS_PER_POINT 1e9

#define SELECT_STANDINGS                                                            \
    "SELECT r.rating, r.user_id, u.name, r.ruleset, r.mu, r.sigma, r.games, r.wins" \
    " FROM ratings r JOIN users u ON u.id = r.user_id"

// Of `ratings r`. A banned player keeps their rating, but has no place on the leaderboard.
#define IS_RANKED " AND r.user_id NOT IN (SELECT id FROM users WHERE banned_at IS NOT NULL)"

// A rating as it is stored, or a change to one.
struct tally {
    int64_t mu;
    int64_t sigma;
    int64_t games;
    int64_t wins;
};

static int64_t to_units(double points)
{
    return llround(points * UNITS_PER_POINT);
}

static double to_points(int64_t units)
{
    return (double)units / UNITS_PER_POINT;
}

static struct skill skill_of(struct tally tally)
{
    return (struct skill){to_points(tally.mu), to_points(tally.sigma)};
}

static struct tally row_tally(struct sql *sql)
{
    struct tally tally;
    tally.mu = row_int(sql);
    tally.sigma = row_int(sql);
    tally.games = row_int(sql);
    tally.wins = row_int(sql);
    return tally;
}

static struct tally read_tally(struct sql *sql, const char *user_id, const char *ruleset)
{
    SQL_QUERY(sql, "SELECT mu, sigma, games, wins FROM ratings WHERE user_id = $1 AND ruleset = $2",
              sql_text(user_id), sql_text(ruleset));
    if (sql_next_row(sql))
        return row_tally(sql);
    return (struct tally){.mu = to_units(NEWCOMER_SKILL.mu),
                          .sigma = to_units(NEWCOMER_SKILL.sigma)};
}

static void add_to_rating(struct sql *sql, const char *user_id, const char *ruleset,
                          struct tally change)
{
    struct tally old = read_tally(sql, user_id, ruleset);
    struct tally sum = {old.mu + change.mu, old.sigma + change.sigma, old.games + change.games,
                        old.wins + change.wins};
    if (sum.games <= 0) {
        SQL_RUN(sql, "DELETE FROM ratings WHERE user_id = $1 AND ruleset = $2", sql_text(user_id),
                sql_text(ruleset));
        return;
    }
    SQL_RUN(sql,
            "INSERT INTO ratings (user_id, ruleset, mu, sigma, rating, games, wins)"
            " VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (user_id, ruleset)"
            " DO UPDATE SET mu = $3, sigma = $4, rating = $5, games = $6, wins = $7",
            sql_text(user_id), sql_text(ruleset), sql_int(sum.mu), sql_int(sum.sigma),
            sql_int(to_units(skill_rating(skill_of(sum)))), sql_int(sum.games), sql_int(sum.wins));
}

// False for a deleted user, and for one whose result in this game counts already.
static bool record_change(struct sql *sql, const char *user_id, const char *game_id,
                          struct tally change)
{
    SQL_QUERY(sql,
              "INSERT INTO rating_changes (user_id, game_id, mu, sigma, won)"
              " SELECT id, $2, $3, $4, $5 FROM users WHERE id = $1 AND deleted = 0"
              " ON CONFLICT DO NOTHING",
              sql_text(user_id), sql_text(game_id), sql_int(change.mu), sql_int(change.sigma),
              sql_int(change.wins));
    return sql_changes(sql) > 0;
}

static void count_result(struct sql *sql, const struct game_commit *commit)
{
    const struct table *table = commit->table;
    struct tally before[SEATS_MAX];
    struct skill skills[SEATS_MAX] = {0};
    for (int seat = 0; seat < table->seat_count; seat++) {
        before[seat] = read_tally(sql, table->seats[seat].user_id, table->ruleset);
        skills[seat] = skill_of(before[seat]);
    }
    skills_update(skills, commit->places, table->seat_count);
    for (int seat = 0; seat < table->seat_count; seat++) {
        const char *user_id = table->seats[seat].user_id;
        struct tally change = {.mu = to_units(skills[seat].mu) - before[seat].mu,
                               .sigma = to_units(skills[seat].sigma) - before[seat].sigma,
                               .games = 1,
                               .wins = commit->winners == seat_bit(seat)};
        if (record_change(sql, user_id, table->id, change))
            add_to_rating(sql, user_id, table->ruleset, change);
    }
}

// Games that have been rated since keep the changes that they made.
static void take_back_result(struct sql *sql, const struct table *table)
{
    for (int seat = 0; seat < table->seat_count; seat++) {
        const char *user_id = table->seats[seat].user_id;
        SQL_QUERY(sql,
                  "DELETE FROM rating_changes WHERE user_id = $1 AND game_id = $2"
                  " RETURNING -mu, -sigma, -1, -won",
                  sql_text(user_id), sql_text(table->id));
        if (sql_next_row(sql))
            add_to_rating(sql, user_id, table->ruleset, row_tally(sql));
    }
}

void ratings_follow_commit(struct sql *sql, const struct game_commit *commit)
{
    if (!commit->table->rated || commit->status == commit->read_status)
        return;
    if (commit->status == GAME_FINISHED && commit->is_rated)
        count_result(sql, commit);
    else if (commit->read_status == GAME_FINISHED)
        take_back_result(sql, commit->table);
}

static void read_standings(struct job *job, struct standings *list)
{
    struct sql *sql = job->sql;
    list->rows = arena_alloc(job->then.arena, (size_t)list->limit * sizeof *list->rows);
    struct cursor last = {0};
    for (list->count = 0; list->count < list->limit && sql_next_row(sql);) {
        struct standing *row = &list->rows[list->count++];
        last.key = row_int(sql);
        ROW_COPY_TEXT(sql, row->user_id);
        ROW_COPY_TEXT(sql, row->name);
        ROW_COPY_TEXT(sql, row->ruleset);
        struct tally tally = row_tally(sql);
        row->rating = to_points(last.key);
        row->skill = skill_of(tally);
        row->games = (int)tally.games;
        row->wins = (int)tally.wins;
        TEXT_COPY(last.id, row->user_id);
    }
    list->cursor = sql_next_row(sql) ? last : (struct cursor){0};
}

STORE_READ(store_read_ratings, struct standings)
{
    struct sql_value user = sql_text(request->user_id);
    SQL_QUERY(job->sql, "SELECT count(*) FROM ratings WHERE user_id = $1", user);
    request->limit = (int)sql_first_int(job->sql);
    SQL_QUERY(job->sql, SELECT_STANDINGS " WHERE r.user_id = $1 ORDER BY r.ruleset", user);
    read_standings(job, request);
    return true;
}

// How many come before this place in the leaderboard's order. With no id, how many rate higher.
static int count_ahead(struct sql *sql, const char *ruleset, int64_t rating, const char *user_id)
{
    SQL_QUERY(sql,
              "SELECT (SELECT count(*) FROM ratings r WHERE ruleset = $1 AND rating > $2" IS_RANKED
              ")"
              " + (SELECT count(*) FROM ratings r WHERE ruleset = $1 AND rating = $2 AND user_id > "
              "$3" IS_RANKED ")",
              sql_text(ruleset), sql_int(rating), sql_text(user_id));
    return (int)sql_first_int(sql);
}

// A page may begin in the middle of a tie.
static void rank_page(struct sql *sql, struct standings *list)
{
    struct standing *rows = list->rows;
    int64_t first_rating = to_units(rows[0].rating);
    int skipped = count_ahead(sql, list->ruleset, first_rating, rows[0].user_id);
    rows[0].rank = count_ahead(sql, list->ruleset, first_rating, NULL) + 1;
    for (int i = 1; i < list->count; i++)
        rows[i].rank = rows[i].rating < rows[i - 1].rating ? skipped + i + 1 : rows[i - 1].rank;
}

STORE_SEARCH(store_read_leaderboard, struct standings)
{
    const struct cursor *cursor = &request->cursor;
    SQL_QUERY(job->sql,
              SELECT_STANDINGS " WHERE r.ruleset = $1 AND u.banned_at IS NULL"
                               " AND (r.rating, r.user_id) < ($2, coalesce($3, ''))"
                               " ORDER BY r.rating DESC, r.user_id DESC LIMIT $4",
              sql_text(request->ruleset), sql_int(cursor->id[0] ? cursor->key : INT64_MAX),
              sql_text(cursor->id), sql_int(request->limit + 1));
    read_standings(job, request);
    if (request->count > 0)
        rank_page(job->sql, request);
    return true;
}
