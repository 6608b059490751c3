// The ground that each zoo is built on, as bit masks, with every footprint that fits on it.
#pragma once

#include "common/base/bits.h"
#include "common/board/hex.h"
#include "common/map_spec.h"
#include "games/zoo/rules/gains.h"

enum {
    CELLS_MAX = 64,
    AXIAL_MAX = 999,
    SHAPE_CELLS_MAX = 5,
    KIOSK_DISTANCE = 3
};

// Bit n stands for cell n. Cells are in the order of q, and then of r.
typedef uint64_t cell_set;

static inline cell_set cell_bit(int cell)
{
    return (cell_set)1 << cell;
}

static inline int cells_first(cell_set cells)
{
    return __builtin_ctzll(cells);
}

static inline int cells_count(cell_set cells)
{
    return __builtin_popcountll(cells);
}

// Stored, like every enum of this game.
enum building_type {
    BUILDING_SIZE_1,
    BUILDING_SIZE_2,
    BUILDING_SIZE_3,
    BUILDING_SIZE_4,
    BUILDING_SIZE_5,
    BUILDING_KIOSK,
    BUILDING_PAVILION,
    BUILDING_PETTING_ZOO,
    BUILDING_REPTILE_HOUSE,
    BUILDING_AVIARY,
    BUILDING_TYPE_COUNT
};

struct blueprint {
    const char *name;
    int size;
    struct hex shape[SHAPE_CELLS_MAX];
    int spaces; // only a special enclosure has any, and a zoo has one of each
    bool needs_build_2;
};

extern const char *const zoo_building_keys[];
extern const struct blueprint zoo_blueprints[BUILDING_TYPE_COUNT];

static inline bool is_plain_enclosure(int type)
{
    return type <= BUILDING_SIZE_5;
}

static inline bool is_special_enclosure(int type)
{
    return type >= BUILDING_PETTING_ZOO;
}

struct zoo_map {
    int cell_count;
    struct hex hexes[CELLS_MAX];
    cell_set land;
    cell_set rock;
    cell_set water;
    cell_set needs_build_2;
    cell_set border;
    cell_set bonus_cells;
    cell_set kiosk_cells; // those whose bonus is a free kiosk
    struct gain bonuses[CELLS_MAX];
    cell_set beside[CELLS_MAX];
    cell_set too_near[CELLS_MAX]; // for another kiosk

    // Those of a type run from first_footprint[type] to that of the next, in rising order.
    cell_set *footprints;
    int first_footprint[BUILDING_TYPE_COUNT + 1];
};

// map.c
// Makes a map of bare land. False if a hex is there twice.
bool zoo_map_lay_out(struct zoo_map *map, const struct hex *hexes, int count);
// NOWHERE if the hex is off the map.
int zoo_map_find(const struct zoo_map *map, struct hex hex);
// The other cells that these touch.
cell_set zoo_map_around(const struct zoo_map *map, cell_set cells);
void zoo_map_set_bonus(struct zoo_map *map, int cell, struct gain bonus);
bool zoo_map_read(struct zoo_map *map, const cJSON *json, struct error *error);
void zoo_map_write(const struct zoo_map *map, struct json_writer *json);
// A cell is [q, r]. `field` is named in the error.
bool zoo_read_cell(const struct zoo_map *map, const cJSON *json, const char *field, int *cell,
                   struct error *error);
bool zoo_read_cells(const struct zoo_map *map, const cJSON *object, const char *key,
                    cell_set *cells, struct error *error);
void zoo_write_cell(const struct zoo_map *map, int cell, struct json_writer *json);
void zoo_write_cells(const struct zoo_map *map, const char *key, cell_set cells,
                     struct json_writer *json);

// footprints.c
// Allocates map->footprints.
void zoo_list_footprints(struct zoo_map *map);
// Its index, or NOWHERE if no turn of that building has these cells.
int zoo_find_footprint(const struct zoo_map *map, int type, cell_set cells);

// own_maps.c
extern const struct map_spec zoo_maps;
// From a board that has passed the declarations of zoo_maps. False if it adds an error.
bool zoo_map_from_board(struct zoo_map *map, const struct board *board, struct problems *problems);
