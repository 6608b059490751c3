#include "common/board/tiling.h"

#include <stdio.h>

#include "common/base/assets.h"
#include "common/base/json_reader.h"
#include "common/base/memory.h"
#include "common/board/board_json.h"
#include "common/board/point_json.h"

const char *const tiling_names[] = {"square",    "hex",     "triangle", "3.3.3.3.6", "3.3.3.4.4",
                                    "3.3.4.3.4", "3.4.6.4", "3.6.3.6",  "3.12.12",   "4.6.12",
                                    "4.8.8",     "cairo",   NULL};

struct bytes tiling_source(const char *name)
{
    char path[2 * SHAPE_ID_SIZE];
    snprintf(path, sizeof path, "%s.json", name);
    const struct asset *asset = assets_find(&tiling_assets, path);
    return asset ? asset->content : (struct bytes){0};
}

struct tiling *tiling_named(const char *name)
{
    struct bytes source = tiling_source(name);
    if (!source.data)
        return NULL;
    struct problems problems = {0};
    cJSON *chunk = json_parse(source.data, source.size, NULL);
    struct tiling *tiling = tiling_read(chunk, &problems);
    cJSON_Delete(chunk);
    problems_free(&problems);
    if (tiling) {
        int tiles = words_find(tile_shape_keys, name);
        tiling->tiles = tiles < 0 ? TILES_NONE : (enum tile_shape)tiles;
        snprintf(tiling->name, sizeof tiling->name, "%s", name);
    }
    return tiling;
}

struct tiling *tiling_read(const cJSON *chunk, struct problems *problems)
{
    struct tiling *tiling = memory_zeroed(sizeof *tiling);
    snprintf(tiling->name, sizeof tiling->name, "custom");
    if (chunk_parse(tiling, chunk, problems) && chunk_link(tiling, problems))
        return tiling;
    free(tiling);
    return NULL;
}

static void write_shape(const struct tiling *tiling, int index, struct json_writer *json)
{
    const struct chunk_shape *shape = &tiling->shapes[index];
    struct point corners[SHAPE_SIDES_MAX];
    struct buffer name = {0};
    json_object_begin(json);
    json_field_string(json, "id", shape->id);
    json_field_string(json, "color", shape->colour);
    json_key(json, "polygon");
    polygon_write(chunk_place_shape(tiling, (struct shape_link){0, 0, index}, corners), json);
    json_field_array(json, "neighbors");
    for (int i = 0; i < shape->side_count; i++)
        json_string(json, chunk_name_link(tiling, shape->links[i], &name));
    json_array_end(json);
    json_object_end(json);
    buffer_free(&name);
}

void tiling_write(const struct tiling *tiling, struct json_writer *json)
{
    json_object_begin(json);
    json_key(json, "across");
    point_write(tiling->across, json);
    json_key(json, "down");
    point_write(tiling->down, json);
    json_field_array(json, "shapes");
    for (int i = 0; i < tiling->shape_count; i++)
        write_shape(tiling, i, json);
    json_array_end(json);
    json_object_end(json);
}
