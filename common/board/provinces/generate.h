// Invents a province map.
#pragma once

#include <stdint.h>

#include "common/board/tiling.h"

// A board cut from the tiling and painted with that many provinces, with seas, terrain and
// balanced resources. The same arguments give the same board. NULL if the count is out of range.
struct board *provinces_generate(const struct tiling *tiling, int province_count, uint64_t seed,
                                 struct error *error);
// The same on a board that is cut already, and in one piece. Its elements are replaced.
bool provinces_paint(struct board *board, int province_count, uint64_t seed, struct error *error);
