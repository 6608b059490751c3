// A province map as it was typed, whether in a sheet, as JSON or on a board: the one place that
// reads its words and checks it. Add every region, then every border, and finish.
#pragma once

#include "common/board/provinces/province_map.h"

// As a sentence names them.
extern const char *const region_field_titles[];

struct typed_value {
    const char *text; // NULL if there is none
    struct problem_site site;
};

struct map_draft {
    struct province_map *map;
    struct problems *problems;
    struct typed_keys *keys;
    int errors_before;
    int typed_counts[2]; // of provinces and of seas, those that there was no room for included
    struct problem_site sites[MAP_REGIONS_MAX];
    bool listed[MAP_REGIONS_MAX][MAP_REGIONS_MAX]; // whether the first has named the second
    bool linked[MAP_REGIONS_MAX][MAP_REGIONS_MAX]; // even by a border that has an error
};

// A site's id must last until the draft is finished. A site with none is given the region's key.
// `keys` may be NULL.
struct map_draft *map_draft_begin(struct problems *problems, struct typed_keys *keys);
// Gives the region's index, or NOWHERE if it has no usable key.
int map_draft_add_region(struct map_draft *draft,
                         const struct typed_value values[REGION_FIELD_COUNT]);
void map_draft_add_border(struct map_draft *draft, int from, struct typed_value to,
                          struct typed_value type);
void map_draft_join(struct map_draft *draft, int a, int b, enum crossing crossing);
// Frees the draft. NULL if there has been an error since it began.
struct province_map *map_draft_finish(struct map_draft *draft);

// Reports what cannot be reached.
void map_draft_check_reach(struct map_draft *draft);
