#include "games/zoo/rules/map.h"

#include <stdlib.h>

enum {
    CELL_GAINS = 1U << GAIN_MONEY | 1U << GAIN_REPUTATION | 1U << GAIN_CARDS | 1U << GAIN_X_TOKENS |
                 1U << GAIN_KIOSK | 1U << GAIN_SPONSOR | 1U << GAIN_MOVE_CARD
};

static int compare_hexes(const void *left, const void *right)
{
    const struct hex *a = left;
    const struct hex *b = right;
    return a->q != b->q ? a->q - b->q : a->r - b->r;
}

bool zoo_map_lay_out(struct zoo_map *map, const struct hex *hexes, int count)
{
    *map = (struct zoo_map){.cell_count = count};
    memcpy(map->hexes, hexes, (size_t)count * sizeof *hexes);
    qsort(map->hexes, (size_t)count, sizeof *hexes, compare_hexes);
    for (int cell = 0; cell < count; cell++) {
        for (int other = 0; other < count; other++) {
            int distance = hex_distance(map->hexes[cell], map->hexes[other]);
            if (distance == 0 && other != cell)
                return false;
            if (distance == 1)
                map->beside[cell] |= cell_bit(other);
            if (distance < KIOSK_DISTANCE)
                map->too_near[cell] |= cell_bit(other);
        }
        map->land |= cell_bit(cell);
        if (cells_count(map->beside[cell]) < HEX_DIRECTIONS)
            map->border |= cell_bit(cell);
    }
    return true;
}

int zoo_map_find(const struct zoo_map *map, struct hex hex)
{
    const struct hex *found =
        bsearch(&hex, map->hexes, (size_t)map->cell_count, sizeof hex, compare_hexes);
    return found ? (int)(found - map->hexes) : NOWHERE;
}

cell_set zoo_map_around(const struct zoo_map *map, cell_set cells)
{
    cell_set around = 0;
    BITS_EACH (cell, cells)
        around |= map->beside[cell];
    return around & ~cells;
}

void zoo_map_set_bonus(struct zoo_map *map, int cell, struct gain bonus)
{
    map->bonuses[cell] = bonus;
    map->bonus_cells |= cell_bit(cell);
    if (bonus.type == GAIN_KIOSK)
        map->kiosk_cells |= cell_bit(cell);
}

static bool is_coordinate(const cJSON *json)
{
    return cJSON_IsNumber(json) && fabs(json->valuedouble) <= AXIAL_MAX &&
           json->valuedouble == json->valueint;
}

static bool read_hex(const cJSON *json, const char *field, struct hex *hex, struct error *error)
{
    if (!cJSON_IsArray(json) || cJSON_GetArraySize(json) != 2 || !is_coordinate(json->child) ||
        !is_coordinate(json->child->next))
        return error_set(error, ERROR_INVALID_FIELD,
                         "In \"%s\", a cell must be [q, r]: two whole numbers from -%d to %d.",
                         field, AXIAL_MAX, AXIAL_MAX);
    *hex = (struct hex){json->child->valueint, json->child->next->valueint};
    return true;
}

bool zoo_read_cell(const struct zoo_map *map, const cJSON *json, const char *field, int *cell,
                   struct error *error)
{
    struct hex hex;
    if (!read_hex(json, field, &hex, error))
        return false;
    *cell = zoo_map_find(map, hex);
    return *cell != NOWHERE ||
           error_set(error, ERROR_INVALID_FIELD, "In \"%s\", [%d, %d] is off the map.", field,
                     hex.q, hex.r);
}

bool zoo_read_cells(const struct zoo_map *map, const cJSON *object, const char *key,
                    cell_set *cells, struct error *error)
{
    const cJSON *list;
    const cJSON *item;
    if (!json_require_array(object, key, &list, error))
        return false;
    *cells = 0;
    cJSON_ArrayForEach (item, list) {
        int cell;
        if (!zoo_read_cell(map, item, key, &cell, error))
            return false;
        if (*cells & cell_bit(cell))
            return error_set(error, ERROR_INVALID_FIELD, "\"%s\" has [%d, %d] twice.", key,
                             map->hexes[cell].q, map->hexes[cell].r);
        *cells |= cell_bit(cell);
    }
    return true;
}

static bool read_layout(struct zoo_map *map, const cJSON *json, struct error *error)
{
    struct hex hexes[CELLS_MAX];
    int count = 0;
    const cJSON *list;
    const cJSON *item;
    if (!json_require_array(json, "cells", &list, error))
        return false;
    cJSON_ArrayForEach (item, list) {
        if (count == CELLS_MAX)
            return error_set(error, ERROR_INVALID_FIELD, "\"cells\" has at most %d.", CELLS_MAX);
        if (!read_hex(item, "cells", &hexes[count++], error))
            return false;
    }
    return zoo_map_lay_out(map, hexes, count) ||
           error_set(error, ERROR_INVALID_FIELD, "\"cells\" has a cell twice.");
}

static bool read_bonuses(struct zoo_map *map, const cJSON *json, struct error *error)
{
    static const char *const fields[] = {"cell", "gain", "amount", NULL};
    const cJSON *list;
    const cJSON *item;
    if (!json_require_array(json, "bonuses", &list, error))
        return false;
    cJSON_ArrayForEach (item, list) {
        int cell;
        struct gain bonus;
        if (!json_check_object(item, "A bonus", fields, error) ||
            !zoo_read_cell(map, json_get(item, "cell"), "cell", &cell, error) ||
            !zoo_read_gain(item, CELL_GAINS, &bonus, error))
            return false;
        zoo_map_set_bonus(map, cell, bonus);
    }
    return true;
}

bool zoo_map_read(struct zoo_map *map, const cJSON *json, struct error *error)
{
    static const char *const fields[] = {"cells", "rock", "water", "needsBuild2", "bonuses", NULL};
    if (!json_check_object(json, "\"map\"", fields, error) || !read_layout(map, json, error) ||
        !zoo_read_cells(map, json, "rock", &map->rock, error) ||
        !zoo_read_cells(map, json, "water", &map->water, error) ||
        !zoo_read_cells(map, json, "needsBuild2", &map->needs_build_2, error))
        return false;
    map->land &= ~(map->rock | map->water);
    return read_bonuses(map, json, error);
}

void zoo_write_cell(const struct zoo_map *map, int cell, struct json_writer *json)
{
    json_array_begin(json);
    json_int(json, map->hexes[cell].q);
    json_int(json, map->hexes[cell].r);
    json_array_end(json);
}

void zoo_write_cells(const struct zoo_map *map, const char *key, cell_set cells,
                     struct json_writer *json)
{
    json_field_array(json, key);
    BITS_EACH (cell, cells)
        zoo_write_cell(map, cell, json);
    json_array_end(json);
}

void zoo_map_write(const struct zoo_map *map, struct json_writer *json)
{
    json_object_begin(json);
    zoo_write_cells(map, "cells", map->land | map->rock | map->water, json);
    zoo_write_cells(map, "rock", map->rock, json);
    zoo_write_cells(map, "water", map->water, json);
    zoo_write_cells(map, "needsBuild2", map->needs_build_2, json);
    json_field_array(json, "bonuses");
    BITS_EACH (cell, map->bonus_cells) {
        json_object_begin(json);
        json_key(json, "cell");
        zoo_write_cell(map, cell, json);
        zoo_write_gain(map->bonuses[cell], json);
        json_object_end(json);
    }
    json_array_end(json);
    json_object_end(json);
}
