// The two steps of tiling_read. Each gives false if it adds an error to `problems`.
#pragma once

#include "common/board/tiling.h"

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
