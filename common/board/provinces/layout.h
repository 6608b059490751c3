// Draws a map that has only its borders.
#pragma once

#include "common/board/provinces/province_map.h"

// Gives every region an outline, the same each time. Regions that are no neighbours never touch.
// Neighbours do, unless borders would have to cross, or no way to draw them apart was found.
void province_map_lay_out(struct province_map *map);
