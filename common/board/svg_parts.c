#include "common/board/svg_parts.h"

#include <stdlib.h>

#include "common/board/point_json.h"
#include "common/board/text.h"

#define MARGIN 12.0

static void append_length(const struct picture *picture, double length)
{
    buffer_append_coordinate(picture->out, round(length * picture->scale * 10) / 10);
}

void picture_begin(const struct picture *picture, const char *title, struct box box,
                   const char *style)
{
    struct point corner = point_scale(box.min, picture->scale);
    struct point size = point_scale(point_minus(box.max, box.min), picture->scale);
    buffer_printf(picture->out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"%.0f %.0f %.0f %.0f\" "
                  "role=\"img\" font-family=\"sans-serif\" text-anchor=\"middle\" "
                  "stroke-linejoin=\"round\" stroke-linecap=\"round\">\n<title>",
                  corner.x - MARGIN, corner.y - MARGIN, size.x + 2 * MARGIN, size.y + 2 * MARGIN);
    picture_text(picture, title);
    buffer_printf(picture->out, "</title>\n<style>%s</style>\n", style);
}

void picture_end(const struct picture *picture)
{
    buffer_append_text(picture->out, "</svg>\n");
}

void picture_text(const struct picture *picture, const char *text)
{
    // XML has no way to write control characters, and tidying removes them.
    char *tidy = typed_text_tidy(text);
    for (const char *at = tidy; *at; at++) {
        if (strchr("<>&\"'", *at))
            buffer_printf(picture->out, "&#%d;", *at);
        else
            buffer_append_char(picture->out, *at);
    }
    free(tidy);
}

void picture_point(const struct picture *picture, struct point point)
{
    append_length(picture, point.x);
    buffer_append_char(picture->out, ',');
    append_length(picture, point.y);
}

void picture_position(const struct picture *picture, const char *prefix, struct point point)
{
    buffer_printf(picture->out, " %sx=\"", prefix);
    append_length(picture, point.x);
    buffer_printf(picture->out, "\" %sy=\"", prefix);
    append_length(picture, point.y);
    buffer_append_char(picture->out, '"');
}

void picture_line(const struct picture *picture, struct point from, struct point to)
{
    buffer_append_char(picture->out, 'M');
    picture_point(picture, from);
    buffer_append_char(picture->out, ' ');
    picture_point(picture, to);
}

void picture_ring(const struct picture *picture, struct polygon ring)
{
    for (int i = 0; i < ring.count; i++) {
        buffer_append_char(picture->out, i ? ' ' : 'M');
        picture_point(picture, ring.corners[i]);
    }
    buffer_append_char(picture->out, 'Z');
}
