// Tilings, and new boards made from them: empty, or painted with provinces.
#include "common/board/provinces/generate.h"
#include "server/api/call/paging.h"
#include "server/api/maps/map_calls.h"
#include "server/api/routes.h"

enum {
    SPAN_MAX = BOARD_FILE_CELLS_MAX // repeats or steps; the count of cells stops it sooner
};

struct making {
    struct map_work work;
    const char *name; // of a built-in tiling, or NULL for the body's chunk
    int across;
    int down;
    int radius;    // -1 to cut by repeats
    int provinces; // 0 for an empty board
    int seed;
};

static bool list_tilings(struct call *call)
{
    struct page page;
    if (!call_read_page(call, 100, 100, &page))
        return false;
    struct json_writer json = api_begin_json(call->api);
    struct cursor next = {0};
    page_begin(&json);
    for (int i = 0; tiling_names[i] && next.key == 0; i++) {
        if (i < page.cursor.key)
            continue;
        if (page.limit-- == 0) {
            next.key = i;
            continue;
        }
        struct bytes chunk = tiling_source(tiling_names[i]);
        json_object_begin(&json);
        json_field_string(&json, "name", tiling_names[i]);
        json_key(&json, "chunk");
        json_raw(&json, chunk.data, chunk.size);
        json_object_end(&json);
    }
    return call_reply_page(call, &json, &next);
}

static struct board *make_board(const struct making *making, const struct tiling *tiling,
                                struct error *error)
{
    if (making->provinces > 0)
        return provinces_generate(tiling, making->provinces, (uint64_t)making->seed, error);
    if (making->radius >= 0)
        return tiling_cut_radius(tiling, making->radius, BOARD_FILE_CELLS_MAX, error);
    return tiling_cut_repeats(tiling, making->across, making->down, BOARD_FILE_CELLS_MAX, error);
}

static bool make(struct map_work *work)
{
    const struct making *making = CONTAINER_OF(work, struct making, work);
    struct tiling *tiling =
        making->name ? tiling_named(making->name)
                     : tiling_read(json_get(work->call->body, "chunk"), &work->map.problems);
    if (!tiling)
        return map_work_require_sound(&work->map, "invalidChunk", &work->call->error);
    work->map.board = make_board(making, tiling, &work->call->error);
    free(tiling);
    if (!work->map.board)
        return false;
    board_write(work->map.board, BOARD_WITH_EVERY_PLACE,
                &(struct json_writer){.out = &work->output.bytes});
    return true;
}

static bool read_tiling(struct call *call, struct making *making)
{
    int index = -1;
    if (!json_read_choice(call->body, "tiling", tiling_names, &index, &call->error))
        return false;
    if ((index >= 0) == (json_get(call->body, "chunk") != NULL))
        return call_fail(call, ERROR_INVALID_FIELD,
                         "Give either \"tiling\", the name of a built-in one, or \"chunk\".");
    making->name = index >= 0 ? tiling_names[index] : NULL;
    return true;
}

static bool read_cut(struct call *call, struct making *making)
{
    making->radius = -1;
    if (!read_tiling(call, making) ||
        !json_read_int(call->body, "across", 1, SPAN_MAX, &making->across, &call->error) ||
        !json_read_int(call->body, "down", 1, SPAN_MAX, &making->down, &call->error) ||
        !json_read_int(call->body, "radius", 0, SPAN_MAX, &making->radius, &call->error))
        return false;
    bool by_repeats = making->radius < 0;
    if ((making->across > 0) != by_repeats || (making->down > 0) != by_repeats)
        return call_fail(call, ERROR_INVALID_FIELD,
                         "Give either \"across\" and \"down\", or \"radius\".");
    return true;
}

static bool read_provinces(struct call *call, struct making *making)
{
    return read_tiling(call, making) &&
           json_require_int(call->body, "provinces", MAP_PROVINCES_MIN, MAP_PROVINCES_MAX,
                            &making->provinces, &call->error) &&
           json_read_int(call->body, "seed", 0, INT32_MAX, &making->seed, &call->error);
}

static bool post_board(struct call *call, bool (*read)(struct call *call, struct making *making))
{
    struct making *making = CALL_STATE(call, struct making);
    STEPS (&call->steps) {
        if (!read(call, making))
            return false;
        AWAIT(call_reply_by_map_work(call, &making->work, make));
        return true;
    }
}

static bool post_cut(struct call *call)
{
    return post_board(call, read_cut);
}

static bool post_provinces(struct call *call)
{
    return post_board(call, read_provinces);
}

const struct route tiling_routes[] = {
    {"GET", "/tilings", ACCESS_ANYONE, list_tilings, .query = "limit cursor"},
    {"POST", "/tilings/cut", ACCESS_ANYONE, post_cut,
     .fields = FIELDS("tiling", "chunk", "across", "down", "radius")},
    {"POST", "/tilings/provinces", ACCESS_ANYONE, post_provinces,
     .fields = FIELDS("tiling", "chunk", "provinces", "seed")},
    {0},
};
