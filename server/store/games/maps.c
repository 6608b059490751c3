#include "server/store/games/maps.h"

#include "server/store/job.h"

#define MAP_COLUMNS "id, owner_id, name, ruleset, cells, provinces, created_at"

static void read_map(struct job *job, struct saved_map *map)
{
    ROW_COPY_TEXT(job->sql, map->id);
    ROW_COPY_TEXT(job->sql, map->owner_id);
    map->name = row_keep_text(job);
    map->ruleset = row_keep_text(job);
    map->cell_count = (int)row_int(job->sql);
    map->province_count = (int)row_int(job->sql);
    map->created_at = row_int(job->sql);
}

STORE_WRITE(store_add_map, struct new_map)
{
    const struct saved_map *map = &request->map;
    SQL_QUERY(job->sql, "SELECT count(*) FROM maps WHERE owner_id = $1", sql_text(map->owner_id));
    if (sql_first_int(job->sql) >= request->quota)
        return error_set(&job->error, ERROR_QUOTA_REACHED,
                         "You may keep %lld maps. Delete one first; games on it will go on.",
                         (long long)request->quota);
    // Checking a map takes a while, in which its owner may have left.
    SQL_QUERY(job->sql,
              "INSERT INTO maps (" MAP_COLUMNS ", content)"
              " SELECT $1, id, $3, $4, $5, $6, $7, $8 FROM users WHERE id = $2 AND deleted = 0",
              sql_text(map->id), sql_text(map->owner_id), sql_text(map->name),
              sql_text(map->ruleset), sql_int(map->cell_count), sql_int(map->province_count),
              sql_int(map->created_at), sql_text_bytes(map->content));
    return sql_changes(job->sql) == 1 || sql_has_failed(job->sql) ||
           error_set(&job->error, ERROR_INVALID_TOKEN, "Your account has been deleted.");
}

// A map may be large, so it is kept out of the way of games' reads.
STORE_SEARCH(store_find_map, struct map_query)
{
    SQL_QUERY(job->sql, "SELECT " MAP_COLUMNS ", content FROM maps WHERE id = $1",
              sql_text(request->id));
    request->found = sql_next_row(job->sql);
    if (request->found) {
        read_map(job, &request->map);
        request->map.content = row_keep_bytes(job);
    }
    return true;
}

STORE_SEARCH(store_list_maps, struct map_list)
{
    struct cursor *cursor = &request->cursor;
    SQL_QUERY(job->sql,
              "SELECT " MAP_COLUMNS " FROM maps WHERE owner_id = $1"
              " AND (ruleset = $2 OR $2 IS NULL) AND (created_at, id) < ($3, coalesce($4, ''))"
              " ORDER BY created_at DESC, id DESC LIMIT $5",
              sql_text(request->owner_id), sql_text(request->ruleset),
              sql_int(cursor->id[0] ? cursor->key : NEVER), sql_text(cursor->id),
              sql_int(request->limit + 1));
    request->maps = arena_alloc(job->then.arena, (size_t)request->limit * sizeof *request->maps);
    struct cursor last = {0};
    for (request->count = 0; request->count < request->limit && sql_next_row(job->sql);) {
        struct saved_map *map = &request->maps[request->count++];
        read_map(job, map);
        last.key = map->created_at;
        TEXT_COPY(last.id, map->id);
    }
    *cursor = sql_next_row(job->sql) ? last : (struct cursor){0};
    return true;
}

STORE_WRITE(store_remove_map, struct map_removal)
{
    char owner_id[ID_SIZE];
    SQL_QUERY(job->sql,
              "DELETE FROM maps WHERE id = $1 AND (owner_id = $2 OR $2 IS NULL) RETURNING owner_id",
              sql_text(request->id), sql_text(request->owner_id));
    if (!sql_next_row(job->sql))
        return error_set(&job->error, ERROR_NOT_FOUND, "%s no such map.",
                         request->owner_id ? "You have" : "There is");
    ROW_COPY_TEXT(job->sql, owner_id);
    job_audit_user(job, owner_id);
    return true;
}
