// Provinces painted on a board: cells with a `province` or `sea` element, grouped by its `key`,
// and borders with `hills` or `mountains`.
#pragma once

#include "common/board/provinces/province_map.h"

bool board_has_provinces(const struct board *board);
// With geometry. NULL if it adds an error to `problems`. `keys` may be NULL.
struct province_map *province_map_from_board(const struct board *board, struct problems *problems,
                                             struct typed_keys *keys);
