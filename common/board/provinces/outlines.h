// The geometry of regions that are made of a board's cells.
#pragma once

#include "common/board/provinces/province_map.h"

// `owners` has a region, or NOWHERE, for each cell, and every region has a cell. Nodes for which
// `skipped` is true are left out of the outlines; it may be NULL.
void province_map_trace(struct province_map *map, const struct board *board, const int *owners,
                        const bool *skipped);

// The side of a square as large as the average province, in a map that has geometry.
double province_map_usual_width(const struct province_map *map);
