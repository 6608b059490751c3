// A chunk of polygons that fills the plane when repeated along two vectors, and boards cut from it.
#pragma once

#include "common/board/problems.h"

enum {
    CHUNK_SHAPES_MAX = 64,
    SHAPE_SIDES_MAX = 24,
    SHAPE_ID_SIZE = 32 // a colour's too
};

// A shape in the chunk so many repeats across and down from this one.
struct shape_link {
    int across;
    int down;
    int shape;
};

struct chunk_shape {
    char id[SHAPE_ID_SIZE];
    char colour[SHAPE_ID_SIZE];
    int side_count;
    struct point corners[SHAPE_SIDES_MAX];    // clockwise
    struct shape_link links[SHAPE_SIDES_MAX]; // over the edge from each corner to the next
};

// Flat: release it with free().
struct tiling {
    char name[SHAPE_ID_SIZE];
    enum tile_shape tiles;
    struct point across;
    struct point down;
    int shape_count;
    struct chunk_shape shapes[CHUNK_SHAPES_MAX];
};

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
