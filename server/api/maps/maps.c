// Players' own maps: checking, converting, saving, listing, reading and deleting them.
#include "common/base/encoding.h"
#include "common/rulesets.h"
#include "server/api/call/audit.h"
#include "server/api/call/names.h"
#include "server/api/call/paging.h"
#include "server/api/call/rate_limits.h"
#include "server/api/maps/map_calls.h"
#include "server/api/routes.h"

enum {
    MAP_NAME_LENGTH_MAX = BOARD_TEXT_BYTES_MAX / 4
};

enum format {
    FORMAT_JSON,
    FORMAT_CSV
};

struct upload {
    struct map_work work;
    const struct ruleset *ruleset;
    const char *encoding; // NULL unless Content-Type names one
    bool with_map;
    int format;
    const char *board_name;
    struct new_map saving;
    struct bytes warnings; // JSON
};

struct download {
    struct map_work work;
    int format;
    struct map_query query;
};

static bool read_format(struct call *call, int *format)
{
    return query_read_choice(&call->query, "format", FIELDS("json", "csv"), format, &call->error);
}

static void write_summary_fields(const struct saved_map *map, struct json_writer *json)
{
    json_field_string(json, "id", map->id);
    json_field_string(json, "name", map->name);
    json_field_string(json, "ownerId", map->owner_id);
    json_field_string(json, "ruleset", map->ruleset);
    json_field_int(json, "cellCount", map->cell_count);
    json_field_int(json, "provinceCount", map->province_count);
    json_field_time(json, "createdAt", map->created_at);
}

static void write_parts(const struct map_document *map, bool with_hidden, struct json_writer *json)
{
    json_key(json, "board");
    if (map->board)
        board_write(map->board, BOARD_WITH_EVERY_PLACE | (with_hidden ? BOARD_WITH_HIDDEN : 0),
                    json);
    else
        json_null(json);
    json_key(json, "provinces");
    if (map->provinces)
        province_map_write(map->provinces, true, json);
    else
        json_null(json);
}

// The form that is stored, which reads back as the same map.
static void write_file(const struct map_document *map, struct buffer *out)
{
    if (map->board)
        board_write(map->board, BOARD_WITH_HIDDEN, &(struct json_writer){.out = out});
    else
        province_map_write(map->provinces, true, &(struct json_writer){.out = out});
}

static bool write_csv(struct map_work *work)
{
    if (!work->map.provinces)
        return call_fail(work->call, ERROR_NOT_AVAILABLE,
                         "Only a map of provinces can be written as CSV.");
    province_map_write_csv(work->map.provinces, &work->output.bytes);
    work->output_type = "text/csv; charset=utf-8";
    return true;
}

// As in `Content-Type: text/csv; charset="windows-1251"`.
static bool read_charset(struct call *call, const char **charset)
{
    const char *type = http_header(call->exchange, "content-type");
    const char *name = type ? strcasestr(type, "charset=") : NULL;
    if (!name)
        return true;
    name += strlen("charset=");
    name += *name == '"';
    size_t length = strcspn(name, "\"; \t");
    char *copy = arena_alloc(&call->arena, length + 1);
    *put_bytes(copy, name, length) = '\0';
    *charset = copy;
    return encoding_is_known(copy) ||
           call_fail(call, ERROR_BAD_REQUEST,
                     "Content-Type's charset cannot be \"%.60s\". Name an encoding, such as "
                     "utf-8 or windows-1252.",
                     copy);
}

static bool begin_upload(struct call *call, struct upload *upload)
{
    const char *id = query_get(&call->query, "ruleset");
    upload->ruleset = id ? rulesets_find(id) : NULL;
    if (id && !upload->ruleset)
        return error_refuse(&call->error, "unknownRuleset",
                            "There is no ruleset \"%.60s\". GET /api/v1/rulesets lists them.", id);
    return read_charset(call, &upload->encoding);
}

static void read_upload(struct upload *upload)
{
    struct map_document *map = &upload->work.map;
    struct map_source source = maps_source(upload->ruleset);
    source.encoding = upload->encoding;
    source.way_out = "Save the file as UTF-8, or name its encoding, as in "
                     "\"Content-Type: text/csv; charset=windows-1252\".";
    map_document_read(map, upload->work.call->exchange->body, source);
    if (!upload->ruleset && (map->board || map->keys.count > 0))
        upload->ruleset = maps_guess_ruleset(map);
    if (upload->ruleset)
        maps_check(upload->ruleset, map);
    problems_sort(&map->problems);
}

static bool check(struct map_work *work)
{
    struct upload *upload = CONTAINER_OF(work, struct upload, work);
    struct json_writer json = {.out = &work->output.bytes};
    read_upload(upload);
    json_object_begin(&json);
    json_field_bool(&json, "valid", work->map.problems.error_count == 0);
    json_field_string(&json, "ruleset", upload->ruleset ? upload->ruleset->id : NULL);
    json_field_bool(&json, "needsEncoding", work->map.needs_encoding);
    json_key(&json, "problems");
    problems_write(&work->map.problems, &json);
    if (upload->with_map)
        write_parts(&work->map, true, &json);
    json_object_end(&json);
    return true;
}

static bool post_check(struct call *call)
{
    struct upload *upload = CALL_STATE(call, struct upload);
    STEPS (&call->steps) {
        if (!begin_upload(call, upload) ||
            !query_read_bool(&call->query, "withMap", &upload->with_map, &call->error))
            return false;
        AWAIT(call_reply_by_map_work(call, &upload->work, check));
        return true;
    }
}

static bool convert(struct map_work *work)
{
    struct upload *upload = CONTAINER_OF(work, struct upload, work);
    read_upload(upload);
    if (!map_work_require_sound(&work->map, "invalidMap", &work->call->error))
        return false;
    if (upload->format == FORMAT_CSV)
        return write_csv(work);
    write_file(&work->map, &work->output.bytes);
    return true;
}

static bool post_convert(struct call *call)
{
    struct upload *upload = CALL_STATE(call, struct upload);
    STEPS (&call->steps) {
        if (!begin_upload(call, upload) || !read_format(call, &upload->format))
            return false;
        AWAIT(call_reply_by_map_work(call, &upload->work, convert));
        return true;
    }
}

static bool prepare_to_save(struct map_work *work)
{
    struct upload *upload = CONTAINER_OF(work, struct upload, work);
    struct saved_map *saved = &upload->saving.map;
    struct map_document *map = &work->map;
    read_upload(upload);
    if (!map_work_require_sound(&work->map, "invalidMap", &work->call->error))
        return false;
    if (map->board) {
        if (saved->name)
            board_rename(map->board, saved->name);
        upload->board_name = arena_copy_text(&work->call->arena, map->board->name);
        saved->cell_count = map->board->cell_count;
    }
    if (map->provinces)
        saved->province_count = map->provinces->count - province_map_count_seas(map->provinces);
    saved->ruleset = upload->ruleset ? upload->ruleset->id : NULL;
    struct buffer text = {0};
    write_file(map, &text);
    saved->content = arena_copy(&work->call->arena, buffer_bytes(&text));
    text.size = 0;
    problems_write(&map->problems, &(struct json_writer){.out = &text});
    upload->warnings = arena_copy(&work->call->arena, buffer_bytes(&text));
    buffer_free(&text);
    return true;
}

WRITER(saved_reply, const struct upload, upload)
{
    json_object_begin(json);
    write_summary_fields(&upload->saving.map, json);
    json_key(json, "problems");
    json_raw(json, upload->warnings.data, upload->warnings.size);
    json_object_end(json);
}

static bool post_map(struct call *call)
{
    struct upload *upload = CALL_STATE(call, struct upload);
    struct saved_map *saved = &upload->saving.map;
    const char *name = query_get(&call->query, "name");
    STEPS (&call->steps) {
        if (!begin_upload(call, upload) ||
            !call_tidy_line(call, name ? name : "", "name", MAP_NAME_LENGTH_MAX, &saved->name))
            return false;
        AWAIT(call_work_on_map(call, &upload->work, prepare_to_save));
        // A board's own name serves if it would pass as a given one.
        if (!saved->name && upload->board_name)
            call_tidy_line(call, upload->board_name, "name", MAP_NAME_LENGTH_MAX, &saved->name);
        if (!saved->name)
            saved->name = "Untitled map";
        id_generate(saved->id);
        TEXT_COPY(saved->owner_id, call->user.id);
        saved->created_at = call_now(call);
        upload->saving.quota = call_quota(call, call->api->settings->limits_maps_per_user);
        store_add_map(call->api->store, &upload->saving,
                      call_then_reply(call, 201, saved_reply(upload)));
        return true;
    }
}

static bool list_maps(struct call *call)
{
    struct map_list *list = CALL_STATE(call, struct map_list);
    struct page page;
    STEPS (&call->steps) {
        if (!call_read_page(call, 100, 100, &page))
            return false;
        *list = (struct map_list){.owner_id = call->user.id,
                                  .ruleset = query_get(&call->query, "ruleset"),
                                  .limit = page.limit,
                                  .cursor = page.cursor};
        AWAIT_STORE(store_list_maps, call->api->store, list);
        struct json_writer json = api_begin_json(call->api);
        page_begin(&json);
        for (int i = 0; i < list->count; i++) {
            json_object_begin(&json);
            write_summary_fields(&list->maps[i], &json);
            json_object_end(&json);
        }
        return call_reply_page(call, &json, &list->cursor);
    }
}

static bool write_download(struct map_work *work)
{
    const struct download *download = CONTAINER_OF(work, struct download, work);
    const struct saved_map *saved = &download->query.map;
    const struct user *caller = &work->call->user;
    if (!map_work_read_saved(&work->map, saved, &work->call->error))
        return false;
    if (download->format == FORMAT_CSV)
        return write_csv(work);
    struct json_writer json = {.out = &work->output.bytes};
    json_object_begin(&json);
    write_summary_fields(saved, &json);
    write_parts(&work->map, caller->admin || text_equal(caller->id, saved->owner_id), &json);
    json_object_end(&json);
    return true;
}

static bool get_map(struct call *call)
{
    struct download *download = CALL_STATE(call, struct download);
    const char *owner_id = download->query.map.owner_id;
    STEPS (&call->steps) {
        if (!read_format(call, &download->format))
            return false;
        download->query.id = call->parameters[0];
        AWAIT_STORE(store_find_map, call->api->store, &download->query);
        if (!download->query.found)
            return call_fail(call, ERROR_NOT_FOUND, NO_SUCH_MAP);
        // An admin sees its hidden elements, which are the secrets of the games played on it.
        if (call->user.admin && !text_equal(call->user.id, owner_id)) {
            TEXT_COPY(audit_begin(call, "lookAtMap")->user_id, owner_id);
            audit_describe_id(call, "mapId", download->query.id);
            audit_store(call);
            WAIT();
        }
        AWAIT(call_reply_by_map_work(call, &download->work, write_download));
        return true;
    }
}

static bool delete_map(struct call *call)
{
    struct map_removal *removal = CALL_NEW(call, struct map_removal);
    *removal = (struct map_removal){call->parameters[0], call->audit ? NULL : call->user.id};
    if (call->audit)
        audit_describe_id(call, "mapId", removal->id);
    store_remove_map(call->api->store, removal, call_then_reply(call, 204, NO_BODY));
    return true;
}

const struct route map_routes[] = {
    {"GET", "/maps", ACCESS_USER, list_maps, .query = "ruleset limit cursor"},
    {"POST", "/maps", ACCESS_USER, post_map, "ruleset name", .upload_max = MAP_BYTES_MAX,
     .needs_rulesets = true},
    {"POST", "/maps/check", ACCESS_ANYONE, post_check, "ruleset withMap",
     .upload_max = MAP_BYTES_MAX, .needs_rulesets = true},
    {"POST", "/maps/convert", ACCESS_ANYONE, post_convert, "ruleset format",
     .upload_max = MAP_BYTES_MAX, .needs_rulesets = true},
    {"GET", "/maps/{id}", ACCESS_ANYONE, get_map, .query = "format"},
    {"DELETE", "/maps/{id}", ACCESS_USER, .handle = delete_map},
    {"DELETE", "/admin/maps/{id}", ACCESS_ADMIN, delete_map, .fields = FIELDS("reason"),
     .act = "removeMap"},
    {0},
};
