#include "common/board/provinces/province_map.h"

#include <stdlib.h>

#include "common/board/point_json.h"
#include "common/board/sheet.h"

const char *const region_field_keys[] = {"key",    "name", "resource", "strength",
                                         "rugged", "sea",  "island",   NULL};
const char *const region_resource_keys[] = {"army", "food", "gold", "stone", NULL};
const char *const crossing_keys[] = {"none", "open", "hills", "mountains", "coast", NULL};

void outline_clear(struct outline *outline)
{
    for (int i = 0; i < outline->ring_count; i++)
        free(outline->rings[i].corners);
    free(outline->rings);
    *outline = (struct outline){0};
}

void province_map_free(struct province_map *map)
{
    for (int i = 0; map && i < map->count; i++)
        outline_clear(&map->regions[i].outline);
    free(map);
}

int province_map_count_seas(const struct province_map *map)
{
    int seas = 0;
    for (int i = 0; i < map->count; i++)
        seas += map->regions[i].sea;
    return seas;
}

int province_map_count_borders(const struct province_map *map, int region)
{
    int borders = 0;
    for (int i = 0; i < map->count; i++)
        borders += map->crossings[region][i] != CROSSING_NONE;
    return borders;
}

int province_map_find(const struct province_map *map, const char *key)
{
    for (int i = 0; i < map->count; i++) {
        if (strcmp(map->regions[i].key, key) == 0)
            return i;
    }
    return NOWHERE;
}

static int mark_landmass(const struct province_map *map, int from, int mark, int *marks)
{
    if (map->regions[from].sea || marks[from])
        return 0;
    int size = 1;
    marks[from] = mark;
    for (int to = 0; to < map->count; to++)
        size += map->crossings[from][to] ? mark_landmass(map, to, mark, marks) : 0;
    return size;
}

int province_map_find_islands(const struct province_map *map, int islands[MAP_REGIONS_MAX])
{
    int marks[MAP_REGIONS_MAX] = {0};
    int landmasses = 0;
    int mainland = 0;
    for (int i = 0, largest = 0; i < map->count; i++) {
        int size = mark_landmass(map, i, landmasses + 1, marks);
        landmasses += size > 0;
        if (size > largest) {
            largest = size;
            mainland = landmasses;
        }
    }
    for (int i = 0; i < map->count; i++)
        islands[i] = marks[i] == mainland ? 0 : marks[i] - (marks[i] > mainland);
    return landmasses - 1;
}

static void write_outline(const struct outline *outline, struct json_writer *json)
{
    json_field_object(json, "geometry");
    json_key(json, "center");
    point_write(outline->center, json);
    json_key(json, "polygon");
    polygon_write(outline->rings[0], json);
    if (outline->ring_count > 1) {
        json_field_array(json, "holes");
        for (int i = 1; i < outline->ring_count; i++)
            polygon_write(outline->rings[i], json);
        json_array_end(json);
    }
    json_object_end(json);
}

static void write_facts(const struct region *region, struct json_writer *json)
{
    json_field_string(json, "name", region->name);
    if (region->sea) {
        json_field_bool(json, "sea", true);
        return;
    }
    json_field_string(json, "resource", region_resource_keys[region->resource]);
    json_field_int(json, "strength", region->strength);
    if (region->rugged)
        json_field_bool(json, "rugged", true);
    if (region->island)
        json_field_int(json, "island", region->island);
}

static void write_borders(const struct province_map *map, int from, struct json_writer *json)
{
    json_field_array(json, "connection");
    for (int to = 0; to < map->count; to++) {
        enum crossing crossing = map->crossings[from][to];
        if (crossing == CROSSING_NONE)
            continue;
        json_object_begin(json);
        json_field_string(json, "to", map->regions[to].key);
        if (crossing != CROSSING_OPEN)
            json_field_string(json, "type", crossing_keys[crossing]);
        json_object_end(json);
    }
    json_array_end(json);
}

void province_map_write(const struct province_map *map, bool with_geometry,
                        struct json_writer *json)
{
    json_object_begin(json);
    for (int i = 0; i < map->count; i++) {
        const struct region *region = &map->regions[i];
        json_escaped_key(json, region->key);
        json_object_begin(json);
        write_facts(region, json);
        write_borders(map, i, json);
        if (with_geometry && region->outline.ring_count > 0)
            write_outline(&region->outline, json);
        json_object_end(json);
    }
    json_object_end(json);
}

static void write_row(const struct province_map *map, int from, int border_columns,
                      struct buffer *out)
{
    const struct region *region = &map->regions[from];
    sheet_append_cell(out, region->key);
    buffer_append_char(out, ',');
    sheet_append_cell(out, region->name);
    if (region->sea)
        buffer_append_text(out, ",,,,TRUE,");
    else
        buffer_printf(out, ",%s,%d,%s,,", region_resource_keys[region->resource], region->strength,
                      region->rugged ? "TRUE" : "");
    if (region->island)
        buffer_append_int(out, region->island);
    for (int to = 0; to < map->count; to++) {
        enum crossing crossing = map->crossings[from][to];
        if (crossing == CROSSING_NONE)
            continue;
        buffer_append_char(out, ',');
        sheet_append_cell(out, map->regions[to].key);
        buffer_printf(out, ",%s", crossing == CROSSING_OPEN ? "" : crossing_keys[crossing]);
        border_columns--;
    }
    for (; border_columns > 0; border_columns--)
        buffer_append_text(out, ",,");
    buffer_append_text(out, "\r\n");
}

void province_map_write_csv(const struct province_map *map, struct buffer *out)
{
    int most_borders = 0;
    for (int i = 0; i < map->count; i++) {
        int borders = province_map_count_borders(map, i);
        most_borders = borders > most_borders ? borders : most_borders;
    }
    buffer_append_text(out, "\xEF\xBB\xBF");
    for (int i = 0; i < REGION_FIELD_COUNT; i++)
        buffer_printf(out, "%s%s", i ? "," : "", region_field_keys[i]);
    for (int i = 0; i < most_borders; i++)
        buffer_printf(out, ",connection/%d/to,connection/%d/type", i, i);
    buffer_append_text(out, "\r\n");
    for (int i = 0; i < map->count; i++)
        write_row(map, i, most_borders, out);
}
