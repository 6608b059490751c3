#include "common/board/svg.h"

#include <stdio.h>

#include "common/base/json_fields.h"
#include "common/base/utf8.h"
#include "common/board/svg_parts.h"

#define SIDE_PIXELS 40.0

static const char style[] = "polygon{stroke:#39424e;stroke-width:1.2}"
                            "path{stroke:#39424e;stroke-width:7}"
                            "circle{fill:#fff;stroke:#39424e;stroke-width:2}"
                            "text{font-size:13px;font-weight:bold;fill:#1d232b}"
                            ".hidden{opacity:.5}";

// Plain colours are softened. Any other must be a CSS name or a #hex.
static const char *fill_for(const char *colour)
{
    static const char *const plain[] = {"red", "blue", "green", "yellow", NULL};
    static const char *const soft[] = {"#eba79b", "#a3c4e8", "#b2d6a4", "#f1dc93"};
    static const char safe[] = "#0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    if (!colour || colour[strspn(colour, safe)])
        return "#eee8d9";
    int index = words_find(plain, colour);
    return index < 0 ? colour : soft[index];
}

static void draw_cell(const struct picture *picture, const struct board *board, int index)
{
    const struct board_cell *cell = &board->cells[index];
    buffer_printf(picture->out, "<polygon fill=\"%s\" points=\"", fill_for(cell->colour));
    for (int i = 0; i < cell->side_count; i++) {
        buffer_append_text(picture->out, i ? " " : "");
        picture_point(picture, board->nodes[cell->nodes[i]].at);
    }
    buffer_append_text(picture->out, "\"><title>");
    picture_text(picture, cell->id);
    buffer_append_text(picture->out, "</title></polygon>\n");
}

// A disc with the type's first letter.
static void draw_token(const struct picture *picture, struct point at, const char *type)
{
    char initial[8];
    snprintf(initial, sizeof initial, "%.*s", (int)utf8_character_size(type, strlen(type)), type);
    buffer_append_text(picture->out, "<circle r=\"9\"");
    picture_position(picture, "c", at);
    buffer_append_text(picture->out, "/><text dy=\"4.5\"");
    picture_position(picture, "", at);
    buffer_append_char(picture->out, '>');
    picture_text(picture, initial);
    buffer_append_text(picture->out, "</text>");
}

static void draw_elements(const struct picture *picture, const struct board *board,
                          struct board_place place, bool with_hidden)
{
    const struct elements *elements = board_elements(board, place);
    struct point at = board_position(board, place);
    for (int i = 0; i < elements->count; i++) {
        const struct element *element = &elements->items[i];
        if (element->hidden && !with_hidden)
            continue;
        buffer_printf(picture->out, "<g%s><title>", element->hidden ? " class=\"hidden\"" : "");
        picture_text(picture, element->type);
        buffer_append_text(picture->out, "</title>");
        if (place.kind == PLACE_BORDER) {
            const int *ends = board->borders[place.index].nodes;
            buffer_append_text(picture->out, "<path d=\"");
            picture_line(picture, board->nodes[ends[0]].at, board->nodes[ends[1]].at);
            buffer_append_text(picture->out, "\"/>");
        } else {
            draw_token(picture, at, element->type);
            at.x += SIDE_PIXELS / 4 / picture->scale;
        }
        buffer_append_text(picture->out, "</g>\n");
    }
}

static double usual_side(const struct board *board)
{
    double length = 0;
    for (int i = 0; i < board->border_count; i++) {
        const int *ends = board->borders[i].nodes;
        length += point_distance(board->nodes[ends[0]].at, board->nodes[ends[1]].at);
    }
    return length / board->border_count;
}

void board_draw(const struct board *board, bool with_hidden, struct buffer *out)
{
    struct picture picture = {out, SIDE_PIXELS / usual_side(board)};
    picture_begin(&picture, *board->name ? board->name : "A board", board_box(board), style);
    for (int i = 0; i < board->cell_count; i++)
        draw_cell(&picture, board, i);
    for (enum place_kind kind = 0; kind < PLACE_KIND_COUNT; kind++) {
        for (int i = 0; i < board_count(board, kind); i++)
            draw_elements(&picture, board, (struct board_place){kind, i}, with_hidden);
    }
    picture_end(&picture);
}
