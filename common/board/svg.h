// Maps as pictures that need no other file.
#pragma once

#include "common/board/provinces/province_map.h"

void board_draw(const struct board *board, bool with_hidden, struct buffer *out);
// The map must have geometry.
void province_map_draw(const struct province_map *map, struct buffer *out);
