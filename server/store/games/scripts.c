#include "server/store/games/scripts.h"

#include "server/store/admin/audit.h"
#include "server/store/job.h"
#include "server/store/news/news_items.h"

#define SELECT_VERSIONS "SELECT ruleset, version, digest, added_at, withdrawn_at FROM scripts"
#define NEWEST_ONLY " ORDER BY version DESC LIMIT 1"

static bool read_version(struct sql *sql, struct script_version *script)
{
    *script = (struct script_version){0};
    if (!sql_next_row(sql))
        return false;
    ROW_COPY_TEXT(sql, script->ruleset);
    script->version = (int)row_int(sql);
    ROW_COPY_TEXT(sql, script->digest);
    script->added_at = row_int(sql);
    script->is_withdrawn = row_time(sql) != NEVER;
    return true;
}

// Frees the buffer.
static const void *keep_list(struct job *job, struct buffer *list)
{
    void *kept = arena_alloc(job->then.arena, list->size + 1);
    if (list->size > 0)
        memcpy(kept, list->data, list->size);
    buffer_free(list);
    return kept;
}

STORE_READ(store_list_scripts, struct script_list)
{
    struct buffer list = {0};
    sql_query(job->sql, SELECT_VERSIONS " ORDER BY ruleset, version", NULL, 0);
    for (struct script_version script; read_version(job->sql, &script);)
        buffer_append(&list, &script, sizeof script);
    request->count = (int)(list.size / sizeof *request->versions);
    request->versions = keep_list(job, &list);
    return true;
}

STORE_READ(store_find_script, struct script_query)
{
    SQL_QUERY(job->sql,
              SELECT_VERSIONS " WHERE ruleset = $1 AND (version = $2 OR digest = $3)" NEWEST_ONLY,
              sql_text(request->ruleset), sql_int(request->digest ? 0 : request->version),
              sql_text(request->digest));
    request->found = read_version(job->sql, &request->script);
    return true;
}

STORE_READ(store_read_script_files, struct script_files)
{
    struct buffer list = {0};
    SQL_QUERY(job->sql,
              "SELECT f.path, c.content FROM script_files f"
              " JOIN script_contents c ON c.id = f.content_id WHERE f.digest = $1 ORDER BY f.path",
              sql_text(request->digest));
    while (sql_next_row(job->sql)) {
        const char *path = row_keep_text(job);
        struct bytes content = row_keep_bytes(job);
        struct asset file = {path ? path : "", .content = content.data ? content : text_bytes("")};
        buffer_append(&list, &file, sizeof file);
    }
    request->files.count = list.size / sizeof(struct asset);
    request->files.assets = keep_list(job, &list);
    return true;
}

static bool find_newest(struct sql *sql, const char *id, struct script_version *newest)
{
    SQL_QUERY(sql, SELECT_VERSIONS " WHERE ruleset = $1" NEWEST_ONLY, sql_text(id));
    return read_version(sql, newest);
}

static void announce(struct job *job, const char *id, int version, const char *digest)
{
    struct buffer detail = {0};
    struct json_writer json = {.out = &detail};
    json_object_begin(&json);
    json_field_string(&json, "ruleset", id);
    json_field_int(&json, "rulesVersion", version);
    json_field_string(&json, "digest", digest);
    json_object_end(&json);
    job->then.audit->detail = arena_copy(job->then.arena, buffer_bytes(&detail));
    buffer_free(&detail);
    job_tell(job, &(struct news){.kind = NEWS_SCRIPTS});
}

static void set_withdrawn(struct sql *sql, const struct script_version *script, int64_t at)
{
    SQL_RUN(sql, "UPDATE scripts SET withdrawn_at = $3 WHERE ruleset = $1 AND version = $2",
            sql_text(script->ruleset), sql_int(script->version), sql_time(at));
}

STORE_READ(store_check_script_id, struct new_script)
{
    const char *id = request->ruleset->id;
    struct script_version newest;
    if (find_newest(job->sql, id, &newest))
        return true;
    if (request->is_id_built_in)
        return error_set(&job->error, ERROR_NAME_TAKEN,
                         "Turnkeep comes with a game \"%s\". Give the folder another name.", id);
    // Another build may have had a game of this id, whose tables must not get other rules.
    SQL_QUERY(job->sql, "SELECT 1 FROM games WHERE ruleset = $1 LIMIT 1", sql_text(id));
    return !sql_next_row(job->sql) ||
           error_set(&job->error, ERROR_NAME_TAKEN,
                     "The database has tables of a game \"%s\" from another build of Turnkeep. "
                     "Give the folder another name.",
                     id);
}

static bool check_room(struct job *job)
{
    sql_query(job->sql, "SELECT count(DISTINCT ruleset) FROM scripts", NULL, 0);
    return sql_first_int(job->sql) < ADDED_GAMES_MAX ||
           error_set(&job->error, ERROR_QUOTA_REACHED,
                     "A database may have %d added games, counting those that were removed.",
                     ADDED_GAMES_MAX);
}

static void insert_files(struct sql *sql, const struct ruleset *ruleset)
{
    for (size_t i = 0; i < ruleset->data->count; i++) {
        const struct asset *file = &ruleset->data->assets[i];
        char id[DIGEST_SIZE];
        digest_parts(id, &file->content, 1);
        SQL_RUN(sql,
                "INSERT INTO script_contents (id, content) VALUES ($1, $2) ON CONFLICT DO NOTHING",
                sql_text(id), sql_blob(file->content));
        SQL_RUN(sql,
                "INSERT INTO script_files (digest, path, content_id) VALUES ($1, $2, $3)"
                " ON CONFLICT DO NOTHING",
                sql_text(script_digest(ruleset)), sql_text(file->path), sql_text(id));
    }
}

STORE_WRITE(store_add_script, struct new_script)
{
    const char *id = request->ruleset->id;
    const char *digest = script_digest(request->ruleset);
    struct script_version newest;
    request->outcome = SCRIPT_ADDED;
    if (!find_newest(job->sql, id, &newest) && !check_room(job))
        return false;
    if (text_equal(newest.digest, digest))
        request->outcome = newest.is_withdrawn ? SCRIPT_BROUGHT_BACK : SCRIPT_UNCHANGED;
    request->version = newest.version + (request->outcome == SCRIPT_ADDED);
    if (request->outcome == SCRIPT_UNCHANGED)
        return error_set(&job->error, ERROR_WRONG_STATUS, "It has these files already.");
    if (request->outcome == SCRIPT_BROUGHT_BACK) {
        set_withdrawn(job->sql, &newest, NEVER);
    } else {
        insert_files(job->sql, request->ruleset);
        SQL_RUN(job->sql,
                "INSERT INTO scripts (ruleset, version, digest, added_at) VALUES ($1, $2, $3, $4)",
                sql_text(id), sql_int(request->version), sql_text(digest), sql_int(request->at));
    }
    announce(job, id, request->version, digest);
    return true;
}

STORE_WRITE(store_withdraw_script, struct script_withdrawal)
{
    struct script_version newest;
    if (!find_newest(job->sql, request->ruleset, &newest))
        return error_set(&job->error, ERROR_NOT_FOUND,
                         "No game \"%s\" has been added. `turnkeep game list` names those that "
                         "have, and only those can be removed.",
                         request->ruleset);
    if (newest.is_withdrawn)
        return error_set(&job->error, ERROR_WRONG_STATUS, "\"%s\" has been removed already.",
                         request->ruleset);
    set_withdrawn(job->sql, &newest, request->at);
    announce(job, newest.ruleset, newest.version, newest.digest);
    return true;
}
