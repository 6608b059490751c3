#include "common/board/svg.h"

#include "common/base/utf8.h"
#include "common/board/arrays.h"
#include "common/board/provinces/outlines.h"
#include "common/board/svg_parts.h"

#define PROVINCE_PIXELS 130.0

enum {
    LABEL_LENGTH = 15
};

static const char style[] =
    "rect{fill:#dfe3d6}path{fill:none}"
    ".region{stroke:#5b5a4e;stroke-width:1.5;fill-rule:evenodd;clip-path:url(#frame)}"
    ".army{fill:#eab7a8}.food{fill:#c3dca2}.gold{fill:#f3df93}.stone{fill:#cfcac4}"
    ".sea{fill:#a6cbe6;stroke:#6f9cbd}"
    ".hills{stroke:#9a6b2f;stroke-width:7}.mountains{stroke:#2f2a28;stroke-width:10}"
    ".link{stroke-width:3;stroke-dasharray:1 8}.open,.coast{stroke:#40506a}"
    "text{font-size:13px;fill:#22262b}.name{font-size:17px;font-weight:bold}";

// Finds the edges that two regions share, by their middles.
struct contacts {
    struct point_index middles;
    bool touch[MAP_REGIONS_MAX][MAP_REGIONS_MAX];
};

static void draw_region(const struct picture *picture, const struct region *region)
{
    buffer_printf(picture->out, "<path class=\"region %s\" d=\"",
                  region->sea ? "sea" : region_resource_keys[region->resource]);
    for (int i = 0; i < region->outline.ring_count; i++)
        picture_ring(picture, region->outline.rings[i]);
    buffer_append_text(picture->out, "\"/>\n");
}

static void draw_line(const struct picture *picture, const char *kind, enum crossing crossing,
                      struct point from, struct point to)
{
    buffer_printf(picture->out, "<path class=\"%s%s\" d=\"", kind, crossing_keys[crossing]);
    picture_line(picture, from, to);
    buffer_append_text(picture->out, "\"/>\n");
}

static void draw_ridges(const struct picture *picture, const struct province_map *map, int region,
                        struct polygon ring, struct contacts *contacts)
{
    for (int i = 0; i < ring.count; i++) {
        struct point to = polygon_corner(ring, i + 1);
        struct point middle = point_between(ring.corners[i], to, 0.5);
        int other = point_index_find(&contacts->middles, middle);
        if (other == NOWHERE) {
            point_index_add(&contacts->middles, middle, region);
            continue;
        }
        enum crossing crossing = map->crossings[region][other];
        contacts->touch[region][other] = true;
        if (crossing == CROSSING_HILLS || crossing == CROSSING_MOUNTAINS)
            draw_line(picture, "", crossing, ring.corners[i], to);
    }
}

// Neighbours that do not touch are joined by a dotted line.
static void draw_borders(const struct picture *picture, const struct province_map *map)
{
    struct contacts *contacts = memory_zeroed(sizeof *contacts);
    for (int i = 0; i < map->count; i++) {
        const struct outline *outline = &map->regions[i].outline;
        for (int ring = 0; ring < outline->ring_count; ring++)
            draw_ridges(picture, map, i, outline->rings[ring], contacts);
        for (int other = 0; other < i; other++) {
            if (map->crossings[i][other] && !contacts->touch[i][other])
                draw_line(picture, "link ", map->crossings[i][other], outline->center,
                          map->regions[other].outline.center);
        }
    }
    point_index_free(&contacts->middles);
    free(contacts);
}

// A name that would run over its neighbours is cut, and given in full as a tooltip.
static void draw_name(const struct picture *picture, const char *name)
{
    if (utf8_length(name) <= LABEL_LENGTH) {
        picture_text(picture, name);
        return;
    }
    char start[REGION_NAME_SIZE] = "";
    size_t size = 0;
    for (int i = 1; i < LABEL_LENGTH; i++)
        size += utf8_character_size(name + size, strlen(name + size));
    memcpy(start, name, size);
    picture_text(picture, start);
    buffer_append_text(picture->out, "…<title>");
    picture_text(picture, name);
    buffer_append_text(picture->out, "</title>");
}

static void draw_label(const struct picture *picture, const struct region *region)
{
    buffer_append_text(picture->out, "<text class=\"name\"");
    picture_position(picture, "", region->outline.center);
    buffer_append_char(picture->out, '>');
    draw_name(picture, region->name);
    buffer_append_text(picture->out, "</text>\n");
    if (region->sea)
        return;
    buffer_append_text(picture->out, "<text dy=\"17\"");
    picture_position(picture, "", region->outline.center);
    buffer_printf(picture->out, ">%s %d%s</text>\n", region_resource_keys[region->resource],
                  region->strength, region->rugged ? ", rugged" : "");
}

// A sea may run far past the land, so only the water round its name counts.
static struct box box_to_show(const struct province_map *map, double margin)
{
    struct box box = {map->regions[0].outline.center, map->regions[0].outline.center};
    for (const struct region *region = map->regions; region < map->regions + map->count; region++) {
        struct box own = polygon_box(region->outline.rings[0]);
        box = box_including(box, region->outline.center);
        if (!region->sea)
            box = box_including(box_including(box, own.min), own.max);
    }
    struct point rim = {margin, margin};
    return (struct box){point_minus(box.min, rim), point_add(box.max, rim)};
}

void province_map_draw(const struct province_map *map, struct buffer *out)
{
    double width = province_map_usual_width(map);
    struct picture picture = {out, PROVINCE_PIXELS / width};
    struct box box = box_to_show(map, width / 2);
    struct point size = point_scale(point_minus(box.max, box.min), picture.scale);
    picture_begin(&picture, "A map of provinces", box, style);
    buffer_printf(out, "<rect id=\"ground\" width=\"%.0f\" height=\"%.0f\"", size.x, size.y);
    picture_position(&picture, "", box.min);
    buffer_append_text(out, "/>\n<clipPath id=\"frame\"><use href=\"#ground\"/></clipPath>\n");
    for (int i = 0; i < map->count; i++)
        draw_region(&picture, &map->regions[i]);
    draw_borders(&picture, map);
    for (int i = 0; i < map->count; i++)
        draw_label(&picture, &map->regions[i]);
    picture_end(&picture);
}
