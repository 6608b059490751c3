#include <stdio.h>

#include "common/board/arrays.h"
#include "common/board/point_json.h"
#include "common/board/provinces/draft.h"
#include "common/board/provinces/readers.h"

enum {
    RING_CORNERS_MAX = 50000,
    SPELLING_SIZE = 32
};

// Values are read as a spreadsheet's cells are, so "2" will do for 2.
static const char *spell(const cJSON *value, char spelling[SPELLING_SIZE])
{
    if (!value || cJSON_IsString(value))
        return cJSON_GetStringValue(value);
    if (cJSON_IsBool(value))
        return cJSON_IsTrue(value) ? "true" : "false";
    if (!cJSON_IsNumber(value))
        return cJSON_IsArray(value) ? "[...]" : "{...}";
    snprintf(spelling, SPELLING_SIZE, "%.15g", value->valuedouble);
    return spelling;
}

static void warn_of_unknown(struct map_draft *draft, int region, const cJSON *object,
                            const char *const *known)
{
    for (const cJSON *field = object->child; field; field = field->next) {
        if (words_find(known, field->string) < 0)
            problems_warn(draft->problems, draft->sites[region],
                          "The field \"%.60s\" is unknown, and is left out.", field->string);
    }
}

static bool read_ring(struct outline *outline, const cJSON *value, const char *field,
                      struct error *error)
{
    struct polygon ring = {ARRAY_ZEROED(struct point, cJSON_GetArraySize(value)), 0};
    bool sound = polygon_read(value, field, RING_CORNERS_MAX, &ring, error);
    ARRAY_PUSH(outline->rings, outline->ring_count, ring);
    return sound && (fabs(polygon_area(ring)) >= POINT_TOLERANCE * POINT_TOLERANCE ||
                     error_set(error, ERROR_INVALID_FIELD, "\"%s\" encloses no area.", field));
}

static bool read_outline(struct outline *outline, const cJSON *geometry, struct error *error)
{
    static const char *const fields[] = {"center", "polygon", "holes", NULL};
    const cJSON *holes = NULL;
    const cJSON *hole;
    if (!geometry || (cJSON_IsObject(geometry) && !geometry->child))
        return true;
    if (!json_check_object(geometry, "\"geometry\"", fields, error) ||
        !read_ring(outline, json_get(geometry, "polygon"), "polygon", error) ||
        !json_read_array(geometry, "holes", &holes, error))
        return false;
    cJSON_ArrayForEach (hole, holes) {
        if (!read_ring(outline, hole, "holes", error))
            return false;
    }
    const cJSON *center = json_get(geometry, "center");
    struct box box = polygon_box(outline->rings[0]);
    outline->center = point_between(box.min, box.max, 0.5);
    return !center || point_read(center, "center", &outline->center, error);
}

static int read_region(struct map_draft *draft, const cJSON *entry)
{
    static const char *const fields[] = {"key", "name",   "resource",   "strength", "rugged",
                                         "sea", "island", "connection", "geometry", NULL};
    if (!cJSON_IsObject(entry)) {
        problems_add(draft->problems, SEVERITY_ERROR, NO_SITE,
                     "\"%.60s\" must be an object, which describes a province or a sea.",
                     entry->string);
        return NOWHERE;
    }
    struct typed_value values[REGION_FIELD_COUNT] = {[REGION_KEY] = {.text = entry->string}};
    char spellings[REGION_FIELD_COUNT][SPELLING_SIZE];
    for (int i = REGION_NAME; i < REGION_FIELD_COUNT; i++)
        values[i].text = spell(json_get(entry, region_field_keys[i]), spellings[i]);
    int region = map_draft_add_region(draft, values);
    if (region == NOWHERE)
        return NOWHERE;

    struct error error;
    const cJSON *name = json_get(entry, "name");
    if (cJSON_IsArray(name) || cJSON_IsObject(name))
        problems_add(draft->problems, SEVERITY_ERROR, draft->sites[region],
                     "\"name\" must be a string.");
    if (!read_outline(&draft->map->regions[region].outline, json_get(entry, "geometry"), &error))
        problems_add(draft->problems, SEVERITY_ERROR, draft->sites[region], "%s", error.detail);
    warn_of_unknown(draft, region, entry, fields);
    return region;
}

static void read_borders(struct map_draft *draft, int region, const cJSON *entry)
{
    static const char *const fields[] = {"to", "type", NULL};
    const cJSON *list = NULL;
    const cJSON *border;
    bool well_formed = json_read_array(entry, "connection", &list, NULL);
    cJSON_ArrayForEach (border, list) {
        char spellings[2][SPELLING_SIZE];
        if (!cJSON_IsObject(border) || !cJSON_GetObjectItemCaseSensitive(border, "to")) {
            well_formed = false;
            continue;
        }
        warn_of_unknown(draft, region, border, fields);
        map_draft_add_border(
            draft, region,
            (struct typed_value){.text = spell(json_get(border, "to"), spellings[0])},
            (struct typed_value){.text = spell(json_get(border, "type"), spellings[1])});
    }
    if (!well_formed)
        problems_add(draft->problems, SEVERITY_ERROR, draft->sites[region],
                     "\"connection\" must be a list of objects such as {\"to\": KEY}.");
}

static void drop_partial_geometry(struct map_draft *draft)
{
    struct province_map *map = draft->map;
    int drawn = 0;
    int undrawn = NOWHERE;
    for (int i = 0; i < map->count; i++) {
        if (map->regions[i].outline.ring_count > 0)
            drawn++;
        else if (undrawn == NOWHERE)
            undrawn = i;
    }
    if (drawn == 0 || undrawn == NOWHERE)
        return;
    problems_warn(draft->problems, draft->sites[undrawn],
                  "It has no geometry, so the whole map is laid out afresh.");
    for (int i = 0; i < map->count; i++)
        outline_clear(&map->regions[i].outline);
}

struct province_map *province_map_read_json(const cJSON *file, struct problems *problems,
                                            struct typed_keys *keys)
{
    struct map_draft *draft = map_draft_begin(problems, keys);
    const cJSON *entries[MAP_REGIONS_MAX] = {0};
    for (const cJSON *entry = file->child; entry; entry = entry->next) {
        int region = read_region(draft, entry);
        if (region != NOWHERE)
            entries[region] = entry;
    }
    for (int i = 0; i < draft->map->count; i++)
        read_borders(draft, i, entries[i]);
    drop_partial_geometry(draft);
    return map_draft_finish(draft);
}
