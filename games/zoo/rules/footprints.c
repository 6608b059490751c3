// The buildings' shapes, and every way that each can lie on a map.
#include "common/base/memory.h"
#include "games/zoo/rules/map.h"

const char *const zoo_building_keys[] = {
    "size1",    "size2",      "size3",        "size4",  "size5", "kiosk",
    "pavilion", "pettingZoo", "reptileHouse", "aviary", NULL,
};

const struct blueprint zoo_blueprints[BUILDING_TYPE_COUNT] = {
    {"size 1 enclosure", 1, .shape = {{0, 0}}},
    {"size 2 enclosure", 2, .shape = {{0, 0}, {0, -1}}},
    {"size 3 enclosure", 3, .shape = {{0, 0}, {0, -1}, {1, -1}}},
    {"size 4 enclosure", 4, .shape = {{0, 0}, {0, -1}, {1, -1}, {1, -2}}},
    {"size 5 enclosure", 5, .shape = {{0, 0}, {0, -1}, {1, -1}, {1, -2}, {0, -2}}},
    {"kiosk", 1, .shape = {{0, 0}}},
    {"pavilion", 1, .shape = {{0, 0}}},
    {"petting zoo", 3, {{0, 0}, {0, -1}, {1, -2}}, .spaces = 3},
    {"reptile house", 5, {{0, 0}, {0, -1}, {1, -1}, {2, -2}, {2, -1}}, .spaces = 5, true},
    {"aviary", 5, {{0, 0}, {0, -1}, {1, -1}, {1, -2}, {2, -1}}, .spaces = 5, true},
};

static int compare_sets(const void *left, const void *right)
{
    cell_set a = *(const cell_set *)left;
    cell_set b = *(const cell_set *)right;
    return (a > b) - (a < b);
}

// Empty if a part is off the map.
static cell_set lay_shape(const struct zoo_map *map, const struct blueprint *blueprint, int pivot,
                          int sixths)
{
    cell_set cells = 0;
    for (int i = 0; i < blueprint->size; i++) {
        struct hex hex = hex_add(map->hexes[pivot], hex_rotate(blueprint->shape[i], sixths));
        int cell = zoo_map_find(map, hex);
        if (cell == NOWHERE)
            return 0;
        cells |= cell_bit(cell);
    }
    return cells;
}

// Each footprint once, whichever turn makes it. Gives their number.
static int list_of_type(const struct zoo_map *map, int type, cell_set *footprints)
{
    cell_set laid[CELLS_MAX * HEX_DIRECTIONS];
    int tries = map->cell_count * HEX_DIRECTIONS;
    for (int i = 0; i < tries; i++)
        laid[i] = lay_shape(map, &zoo_blueprints[type], i / HEX_DIRECTIONS, i % HEX_DIRECTIONS);
    qsort(laid, (size_t)tries, sizeof *laid, compare_sets);
    int count = 0;
    for (int i = 0; i < tries; i++) {
        if (laid[i] && (i == 0 || laid[i] != laid[i - 1]))
            footprints[count++] = laid[i];
    }
    return count;
}

void zoo_list_footprints(struct zoo_map *map)
{
    cell_set all[BUILDING_TYPE_COUNT * CELLS_MAX * HEX_DIRECTIONS];
    int count = 0;
    for (int type = 0; type < BUILDING_TYPE_COUNT; type++) {
        map->first_footprint[type] = count;
        count += list_of_type(map, type, all + count);
    }
    map->first_footprint[BUILDING_TYPE_COUNT] = count;
    map->footprints = memory_copy(all, (size_t)count * sizeof *all);
}

int zoo_find_footprint(const struct zoo_map *map, int type, cell_set cells)
{
    int first = map->first_footprint[type];
    size_t count = (size_t)(map->first_footprint[type + 1] - first);
    const cell_set *found =
        bsearch(&cells, map->footprints + first, count, sizeof cells, compare_sets);
    return found ? (int)(found - map->footprints) : NOWHERE;
}
