// A map of provinces and seas, together called regions. docs/maps.md describes its files.
#pragma once

#include <stdint.h>

#include "common/board/problems.h"

enum region_field {
    REGION_KEY,
    REGION_NAME,
    REGION_RESOURCE,
    REGION_STRENGTH,
    REGION_RUGGED,
    REGION_SEA,
    REGION_ISLAND,
    REGION_FIELD_COUNT
};

// Ends with NULL.
extern const char *const region_field_keys[];

enum {
    MAP_PROVINCES_MIN = 8,
    MAP_PROVINCES_MAX = 128,
    MAP_SEAS_MAX = 32,
    MAP_REGIONS_MAX = MAP_PROVINCES_MAX + MAP_SEAS_MAX,
    REGION_KEY_SIZE = 64,
    REGION_NAME_SIZE = 128,
    REGION_STRENGTH_MAX = 99
};

enum region_resource {
    RESOURCE_ARMY,
    RESOURCE_FOOD,
    RESOURCE_GOLD,
    RESOURCE_STONE,
    RESOURCE_COUNT
};

enum crossing {
    CROSSING_NONE,
    CROSSING_OPEN,
    CROSSING_HILLS,
    CROSSING_MOUNTAINS,
    CROSSING_COAST
};

// Both end with NULL.
extern const char *const region_resource_keys[];
extern const char *const crossing_keys[];

// Neighbours share their corners exactly.
struct outline {
    struct point center;   // where the name goes
    struct polygon *rings; // the rim, then any holes
    int ring_count;        // 0 for a region with no geometry
};

struct region {
    char key[REGION_KEY_SIZE];
    char name[REGION_NAME_SIZE];
    bool sea;
    bool rugged;
    enum region_resource resource;
    int strength;
    int island; // 0 for the mainland
    struct outline outline;
};

struct province_map {
    int count;
    struct region regions[MAP_REGIONS_MAX];
    uint8_t crossings[MAP_REGIONS_MAX][MAP_REGIONS_MAX]; // the same both ways
};

// The keys in a file, and where each was typed. They are known even if the map has errors.
struct typed_keys {
    struct typed_key {
        char text[REGION_KEY_SIZE];
        int row; // 0 unless the file is a sheet
        int column;
    } * items;
    int count;
};

void outline_clear(struct outline *outline);
void province_map_free(struct province_map *map);
int province_map_count_seas(const struct province_map *map);
int province_map_count_borders(const struct province_map *map, int region);
// Numbers each landmass but the largest from 1, and all else 0. Returns how many there are.
int province_map_find_islands(const struct province_map *map, int islands[MAP_REGIONS_MAX]);
// Or NOWHERE.
int province_map_find(const struct province_map *map, const char *key);

// An object of regions by key, with every border listed from both sides.
void province_map_write(const struct province_map *map, bool with_geometry,
                        struct json_writer *json);
// UTF-8 with a byte-order mark, and no cell that a spreadsheet would run. It has no geometry.
void province_map_write_csv(const struct province_map *map, struct buffer *out);
