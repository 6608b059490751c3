// The first step of a layout: a point for each region, with neighbours about 1 apart.
#pragma once

#include "common/base/random.h"
#include "common/board/provinces/province_map.h"

// Each call tries another arrangement. It is centred on (0, 0), and wider than it is high.
void positions_arrange(const struct province_map *map, struct quick_rng *rng,
                       struct point positions[MAP_REGIONS_MAX]);
