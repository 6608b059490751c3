// A map file, compiled into sets. Provinces and seas are numbered apart, in the file's order.
#pragma once

#include "common/base/error.h"
#include "common/base/json_writer.h"
#include "games/mythotopia/rules/cards.h"

enum {
    SEAS_MAX = 32,
    KEY_SIZE = 64,
    NAME_SIZE = 128
};

enum border {
    BORDER_OPEN,
    BORDER_HILLS,
    BORDER_MOUNTAINS,
    LAND_BORDER_COUNT,
    BORDER_COAST = LAND_BORDER_COUNT
};

struct label {
    uint8_t key_length;
    char key[KEY_SIZE]; // needs no escaping in JSON
    char name[NAME_SIZE];
};

struct province {
    struct label label;
    int resource; // a symbol
    int strength;
    int island; // 0 for the mainland
    bool rugged;
    struct set across[LAND_BORDER_COUNT];
    struct set neighbours; // over any land border
    struct set seas;
    struct set overseas; // the provinces on those seas, and on seas joined to them
};

struct sea {
    struct label label;
    struct set coast;
    struct set joined;
};

enum island_size {
    ISLAND_SMALLER,
    ISLAND_LARGER,
    ISLAND_SIZE_COUNT
};

struct world {
    int province_count;
    int sea_count;
    struct province provinces[PROVINCES_MAX];
    struct sea seas[SEAS_MAX];
    struct set islands[ISLAND_SIZE_COUNT]; // both empty on a map with fewer than two
};

// The key and the name must fit.
void myth_set_label(struct label *label, const char *key, const char *name);

// Its key, as a string. The whole array is copied, which is quicker than minding the length.
static inline void label_write(const struct label *label, struct json_writer *json)
{
    char *at = put_bytes(json_begin_piece(json, 1 + KEY_SIZE), "\"", 1);
    memcpy(at, label->key, KEY_SIZE);
    json_end_piece(json, put_bytes(at + label->key_length, "\"", 1), true);
}

// Fills a zeroed world, checking all it reads.
bool myth_map_load(struct world *world, const struct cJSON *file, struct error *error);
// The map in its canonical form, with the geometry of the file that it was loaded from.
void myth_map_write(const struct world *world, const struct cJSON *file, struct json_writer *json);
// As json_tree, but many times quicker for the thousands of whole numbers in a map's geometry.
void myth_map_copy_json(const struct cJSON *tree, struct json_writer *json);

// These give NONE for an unknown key.
int myth_find_province(const struct world *world, const char *key);
int myth_find_sea(const struct world *world, const char *key);
