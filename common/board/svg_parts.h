// What the pictures of boards and of province maps share.
#pragma once

#include "common/base/buffer.h"
#include "common/board/geometry.h"

// Coordinates are multiplied by `scale`, since browsers draw tiny fonts badly.
struct picture {
    struct buffer *out;
    double scale;
};

void picture_begin(const struct picture *picture, const char *title, struct box box,
                   const char *style);
void picture_end(const struct picture *picture);
void picture_text(const struct picture *picture, const char *text);
// "x,y"
void picture_point(const struct picture *picture, struct point point);
// ` x="1" y="2"`, with `prefix` before each name.
void picture_position(const struct picture *picture, const char *prefix, struct point point);
// Path data.
void picture_line(const struct picture *picture, struct point from, struct point to);
void picture_ring(const struct picture *picture, struct polygon ring);
