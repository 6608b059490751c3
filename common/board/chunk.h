// A chunk of polygons that fills the plane when repeated along two vectors.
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

// The two steps of reading one. Each gives false if it adds an error to `problems`.

// Fills in the shapes' corners and the two vectors.
bool chunk_parse(struct tiling *tiling, const struct cJSON *chunk, struct problems *problems);
// Checks that the shapes fill the plane, and links each edge to the shape across it.
bool chunk_link(struct tiling *tiling, struct problems *problems);

static inline struct problem_site shape_site(const struct chunk_shape *shape)
{
    return (struct problem_site){.kind = "shape", .id = shape->id};
}

// A shape where it stands in some repeat of the chunk. `corners` has room for SHAPE_SIDES_MAX.
struct polygon chunk_place_shape(const struct tiling *tiling, struct shape_link link,
                                 struct point *corners);
// "R.B" for the same chunk, "NW.B" for the one up and to the left, "EE.B" for two across.
const char *chunk_name_link(const struct tiling *tiling, struct shape_link link,
                            struct buffer *name);
