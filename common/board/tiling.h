// The built-in tilings and players' own, and boards cut from them.
#pragma once

#include "common/board/chunk.h"

// Ends with NULL.
extern const char *const tiling_names[];

// The text of a built-in tiling's chunk, with NULL data for an unknown name.
struct bytes tiling_source(const char *name);
// NULL for an unknown name.
struct tiling *tiling_named(const char *name);
// From a chunk in either form. NULL if it adds an error, such as an overlap or a gap.
struct tiling *tiling_read(const struct cJSON *chunk, struct problems *problems);
// {"across", "down", "shapes": [{"id", "color", "polygon", "neighbors": ["N.A", ...]}]}, which
// tiling_read takes too.
void tiling_write(const struct tiling *tiling, struct json_writer *json);

// A cell's id is "ACROSS,DOWN,SHAPE", or "ACROSS,DOWN" if the chunk has one shape. Both give NULL
// if there would be more than `cells_max` cells.
struct board *tiling_cut_repeats(const struct tiling *tiling, int across, int down, int cells_max,
                                 struct error *error);
// All cells within `radius` steps of the first shape, nearest first.
struct board *tiling_cut_radius(const struct tiling *tiling, int radius, int cells_max,
                                struct error *error);
// An upright oblong of about that many cells, `aspect` times as wide as it is high.
struct board *tiling_cut_oblong(const struct tiling *tiling, int cell_count, double aspect,
                                struct error *error);
