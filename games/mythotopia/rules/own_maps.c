// What a player may paint on a map of their own.
#include "common/base/json_fields.h"
#include "common/map_spec.h"
#include "games/mythotopia/rules/setup.h"

static const struct parameter_choice resources[] = {
    {"army", "Army", "#dd9c84"},
    {"food", "Food", "#b4cc82"},
    {"gold", "Gold", "#ecd078"},
    {"stone", "Stone", "#bdb8ae"},
    {0},
};

static const struct parameter_spec province_parameters[] = {
    {"name", "Name", .type = PARAMETER_TEXT},
    {"key", "Key", PARAMETER_TEXT, .required = true},
    {"resource", "Resource", PARAMETER_CHOICE, resources, .initial = "food"},
    {"strength", "Strength", PARAMETER_INTEGER, .max = REGION_STRENGTH_MAX, .initial = "2"},
    {"rugged", "Rugged", .type = PARAMETER_FLAG},
    {0},
};

static const struct parameter_spec sea_parameters[] = {
    {"name", "Name", .type = PARAMETER_TEXT},
    {"key", "Key", PARAMETER_TEXT, .required = true},
    {0},
};

static const struct element_spec elements[] = {
    {.type = "province",
     .title = "Province",
     .description = "Land to hold. A map has 8 to 128 provinces.",
     .places = ON_CELLS,
     .layer = "ground",
     .parameters = province_parameters,
     .region_key = "key",
     .colour = "#b4cc82",
     .picture = "M6 21V4h12l-3 4 3 4H6",
     .fills = true},
    {.type = "sea",
     .title = "Sea",
     .description = "Ships carry invasions over a sea, and over those that touch it.",
     .places = ON_CELLS,
     .layer = "ground",
     .parameters = sea_parameters,
     .region_key = "key",
     .colour = "#8fbfd0",
     .picture = "M3 9q3-4 6 0t6 0 6 0M3 16q3-4 6 0t6 0 6 0",
     .fills = true},
    {.type = "hills",
     .title = "Hills",
     .description = "Between two provinces. Invading across them takes more food.",
     .places = ON_BORDERS,
     .layer = "relief",
     .colour = "#6f8a2b",
     .picture = "M2 17q6-12 12 0M12 13q5-7 10 4"},
    {.type = "mountains",
     .title = "Mountains",
     .description = "Between two provinces. No army crosses them.",
     .places = ON_BORDERS,
     .layer = "relief",
     .colour = "#6b4a35",
     .picture = "M2 19 9 5l5 9 3-4 5 9Z"},
    {0},
};

static const char *refuse_key(const char *key)
{
    return words_find(myth_card_keys, key) >= 0 ? "That key belongs to a card. Choose another."
                                                : NULL;
}

const struct map_spec myth_maps = {
    .kind = MAP_PROVINCES,
    .cells_max = BOARD_FILE_CELLS_MAX,
    .elements = elements,
    .blank_tiling = "hex",
    .blank_size = 10,
    .refuse_key = refuse_key,
};
