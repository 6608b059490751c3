// Writing one change to a game, with all that must stand or fall with it.
#include "server/store/game_records.h"
#include "server/store/game_rows.h"
#include "server/store/notice_rows.h"
#include "server/store/social_rows.h"

static bool check_quota(struct job *job, const struct game_commit *commit)
{
    SQL_QUERY(job->sql,
              "SELECT count(*) FROM games WHERE status NOT IN ('finished', 'aborted') AND id <> $2"
              " AND id IN (SELECT game_id FROM seats WHERE user_id = $1 AND kind = 'human'"
              " UNION SELECT id FROM games WHERE host_id = $1)",
              sql_text(commit->joiner_id), sql_text(commit->table->id));
    return sql_first_int(job->sql) < commit->joiner_games_max ||
           error_set(&job->error, ERROR_QUOTA_REACHED,
                     "You may be in %d games at once. Finish or leave one first.",
                     (int)commit->joiner_games_max);
}

// With version 0 and no progress, which the steps that every commit takes then fill in.
static bool insert_game(struct sql *sql, const struct game_commit *commit)
{
    const struct table *table = commit->table;
    const struct clock *clock = &table->clock;
    if (commit->setup)
        SQL_RUN(sql,
                "INSERT INTO setups (id, options, definition) VALUES ($1, $2, $3)"
                " ON CONFLICT DO NOTHING",
                sql_text(table->setup_id), sql_text_bytes(commit->setup->options),
                sql_text_bytes(commit->setup->definition));
    struct bytes seed = {(const char *)table->seed.bytes, sizeof table->seed.bytes};
    return SQL_RUN(sql,
                   "INSERT INTO games (id, ruleset, rules_version, setup_id, name, private,"
                   " shuffle_seats, host_id, seed, turn_seconds, bank_seconds, increment_seconds,"
                   " max_seconds, on_timeout, created_at, status, rated, version, updated_at,"
                   " waiting, progress) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12,"
                   " $13, $14, $15, 'open', 0, 0, 0, 0, '') ON CONFLICT DO NOTHING",
                   sql_text(table->id), sql_text(table->ruleset), sql_int(table->rules_version),
                   sql_text(table->setup_id), sql_text(table->name), sql_int(table->is_private),
                   sql_int(table->shuffle_seats), sql_text(table->host_id), sql_blob(seed),
                   sql_int(clock->turn), sql_int(clock->bank), sql_int(clock->increment),
                   sql_int(clock->max), sql_text(timeout_policies[clock->on_timeout]),
                   sql_int(table->created_at)) > 0;
}

static bool update_progress(struct sql *sql, const struct game_commit *commit)
{
    return SQL_RUN(sql,
                   "UPDATE games SET version = $3, updated_at = $4, waiting = $5, deadline = $6,"
                   " due_at = $7, progress = coalesce($8, progress), state = coalesce($9, state)"
                   " WHERE id = $1 AND version = $2",
                   sql_text(commit->table->id), sql_int(commit->read_version),
                   sql_int(commit->read_version + (commit->entry != NULL)),
                   sql_int(commit->updated_at), sql_int(commit->waiting),
                   sql_time(commit->deadline), sql_time(commit->due_at), sql_blob(commit->progress),
                   sql_blob(commit->state)) > 0;
}

// Apart from the rest, so that an action leaves the indexes on these columns alone.
static void update_table(struct sql *sql, const struct game_commit *commit)
{
    const struct table *table = commit->table;
    struct sql_value id = sql_text(table->id);
    SQL_RUN(sql,
            "UPDATE games SET status = $2, rated = $3, invite = $4, rematch_id = $5 WHERE id = $1",
            id, sql_text(game_statuses[commit->status]), sql_int(table->rated),
            sql_text(table->invite), sql_text(table->rematch_id));
    for (int i = 0; commit->table_changed && i < table->seat_count; i++) {
        const struct seat *seat = &table->seats[i];
        SQL_RUN(sql,
                "INSERT INTO seats (game_id, seat, kind, user_id, bot_level, reserved)"
                " VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (game_id, seat)"
                " DO UPDATE SET kind = $3, user_id = $4, bot_level = $5, reserved = $6",
                id, sql_int(i), sql_text(seat_kinds[seat->kind]), sql_text(seat->user_id),
                sql_int(seat->bot_level), sql_int(seat->reserved));
    }
}

static void insert_entry(struct sql *sql, const char *game_id, const struct entry *entry)
{
    SQL_RUN(sql,
            "INSERT INTO entries (game_id, version, kind, seat, user_id, at, action, events,"
            " detail, progress, snapshot, seed)"
            " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)",
            sql_text(game_id), sql_int(entry->version), sql_text(entry_kinds[entry->kind]),
            sql_int(entry->seat), sql_text(entry->user_id), sql_int(entry->at),
            sql_text_bytes(entry->action), sql_blob(entry->events), sql_text_bytes(entry->detail),
            sql_blob(entry->progress), sql_blob(entry->snapshot), sql_blob(entry->seed));
}

STORE_WRITE(store_commit_game, struct game_commit)
{
    struct sql *sql = job->sql;
    if (request->joiner_id && !check_quota(job, request))
        return false;
    if ((request->read_version == 0 && !insert_game(sql, request)) ||
        !update_progress(sql, request))
        return error_set(&job->error, ERROR_CONFLICT, "The game has just changed. Try again.");
    if (request->table_changed || request->status != request->read_status)
        update_table(sql, request);
    ratings_follow_commit(sql, request);
    if (request->entry)
        insert_entry(sql, request->table->id, request->entry);
    outbox_add_for_game(job, request);
    return true;
}

static void seat_wanted_user(struct sql *sql, const struct game_import *import, int index,
                             struct table *table)
{
    struct seat *seat = &table->seats[index];
    SQL_QUERY(sql,
              "SELECT id FROM users WHERE (id = $1 OR name_key = $2) AND deleted = 0"
              " AND banned_at IS NULL ORDER BY CASE WHEN id = $1 THEN 0 ELSE 1 END",
              sql_text(import->user_ids[index]), sql_text(import->name_keys[index]));
    if (sql_next_row(sql))
        ROW_COPY_TEXT(sql, seat->user_id);
    else
        TEXT_COPY(seat->user_id, table->host_id);
}

STORE_WRITE(store_import_game, struct game_import)
{
    struct sql *sql = job->sql;
    struct game_commit commit = request->commit;
    struct table table = *commit.table;
    commit.table = &table;
    commit.table_changed = true;
    for (int i = 0; i < table.seat_count; i++) {
        if (table.seats[i].kind == SEAT_HUMAN)
            seat_wanted_user(sql, request, i, &table);
    }
    insert_game(sql, &commit);
    SQL_RUN(sql, "UPDATE games SET version = $2 WHERE id = $1", sql_text(table.id),
            sql_int(commit.read_version));
    update_progress(sql, &commit);
    update_table(sql, &commit);
    for (int i = 0; i < request->entry_count; i++)
        insert_entry(sql, table.id, &request->entries[i]);
    outbox_add_for_game(job, &commit);
    return true;
}

STORE_WRITE(store_mend_game_version, struct version_mending)
{
    // The second test catches a version that is no number, or too large to be read back.
    request->was_needed =
        SQL_RUN(job->sql,
                "UPDATE games SET version = last.version FROM (SELECT coalesce(max(version), 1)"
                " AS version FROM entries WHERE game_id = $1) last WHERE id = $1"
                " AND (games.version < last.version OR games.version >= $2)",
                sql_text(request->game_id), sql_int(VERSION_MAX)) > 0;
    if (!request->was_needed)
        job->then.audit = NULL;
    return true;
}
