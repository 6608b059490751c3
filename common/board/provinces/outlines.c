#include "common/board/provinces/outlines.h"

#include "common/board/arrays.h"

// Of a province's width: more room than this round a name is no better.
#define LABEL_ROOM 0.5

enum {
    LABEL_TRIALS_MAX = 400
};

struct tracer {
    const struct board *board;
    const int *owners;
    const bool *skipped;
    bool *traced; // each border, from each side
};

struct side {
    int cell;
    int number;
};

static int border_at(const struct tracer *tracer, struct side side)
{
    return tracer->board->cells[side.cell].borders[side.number];
}

// The region's own cell across that side, or NOWHERE if the side is part of its outline.
static int fellow_across(const struct tracer *tracer, struct side side)
{
    int other = board_cell_across(tracer->board, side.cell, border_at(tracer, side));
    return other != NOWHERE && tracer->owners[other] == tracer->owners[side.cell] ? other : NOWHERE;
}

static bool *traced_flag(const struct tracer *tracer, struct side side)
{
    int border = border_at(tracer, side);
    return &tracer->traced[2 * border + (tracer->board->borders[border].cells[0] == side.cell)];
}

// Turns about the side's far node, through the region's cells, to the next side of the outline.
static struct side next_side(const struct tracer *tracer, struct side side)
{
    for (;;) {
        side.number = (side.number + 1) % tracer->board->cells[side.cell].side_count;
        struct side facing = {fellow_across(tracer, side), 0};
        if (facing.cell == NOWHERE)
            return side;
        while (border_at(tracer, facing) != border_at(tracer, side))
            facing.number++;
        side = facing;
    }
}

static void trace_ring(const struct tracer *tracer, struct side side, struct outline *outline)
{
    struct polygon ring = {0};
    for (; !*traced_flag(tracer, side); side = next_side(tracer, side)) {
        int node = tracer->board->cells[side.cell].nodes[side.number];
        *traced_flag(tracer, side) = true;
        if (!tracer->skipped || !tracer->skipped[node])
            ARRAY_PUSH(ring.corners, ring.count, tracer->board->nodes[node].at);
    }
    ARRAY_PUSH(outline->rings, outline->ring_count, ring);
    // Holes run the other way round, so their area is negative.
    if (polygon_area(ring) > polygon_area(outline->rings[0])) {
        outline->rings[outline->ring_count - 1] = outline->rings[0];
        outline->rings[0] = ring;
    }
}

// Negative outside the region.
static double room_round(const struct outline *outline, struct point point)
{
    double room = INFINITY;
    bool inside = false;
    for (int i = 0; i < outline->ring_count; i++) {
        room = fmin(room, polygon_distance_to_rim(outline->rings[i], point));
        inside ^= polygon_contains(outline->rings[i], point);
    }
    return inside ? room : -room;
}

// The name goes where there is room for it, and otherwise near `wanted`.
static void place_label(const struct tracer *tracer, int region, struct outline *outline,
                        struct point wanted, double room_enough)
{
    const double pull = 0.15;
    int cells = 0;
    for (int i = 0; i < tracer->board->cell_count; i++)
        cells += tracer->owners[i] == region;
    int stride = cells / LABEL_TRIALS_MAX + 1;
    double best = room_round(outline, wanted);
    best = best > 0 ? fmin(best, room_enough) : -INFINITY;
    outline->center = wanted;
    for (int i = 0, seen = 0; i < tracer->board->cell_count; i++) {
        if (tracer->owners[i] != region || seen++ % stride)
            continue;
        struct point spot = tracer->board->cells[i].center;
        double score =
            fmin(room_round(outline, spot), room_enough) - pull * point_distance(spot, wanted);
        if (score > best) {
            best = score;
            outline->center = spot;
        }
    }
}

// A sea may run far past the land, so its name belongs among its coasts.
static struct point label_wanted(const struct province_map *map, int region)
{
    struct point sum = {0, 0};
    int coasts = 0;
    for (int i = 0; map->regions[region].sea && i < map->count; i++) {
        if (map->crossings[region][i] == CROSSING_COAST) {
            sum = point_add(sum, polygon_centroid(map->regions[i].outline.rings[0]));
            coasts++;
        }
    }
    return coasts ? point_scale(sum, 1.0 / coasts)
                  : polygon_centroid(map->regions[region].outline.rings[0]);
}

double province_map_usual_width(const struct province_map *map)
{
    double area = 0;
    for (int i = 0; i < map->count; i++)
        area += map->regions[i].sea ? 0 : fabs(polygon_area(map->regions[i].outline.rings[0]));
    return sqrt(area / (map->count - province_map_count_seas(map)));
}

void province_map_trace(struct province_map *map, const struct board *board, const int *owners,
                        const bool *skipped)
{
    struct tracer tracer = {board, owners, skipped, ARRAY_ZEROED(bool, 2 * board->border_count)};
    for (int cell = 0; cell < board->cell_count; cell++) {
        for (int i = 0; owners[cell] != NOWHERE && i < board->cells[cell].side_count; i++) {
            struct side side = {cell, i};
            if (fellow_across(&tracer, side) == NOWHERE && !*traced_flag(&tracer, side))
                trace_ring(&tracer, side, &map->regions[owners[cell]].outline);
        }
    }
    double room_enough = LABEL_ROOM * province_map_usual_width(map);
    for (int i = 0; i < map->count; i++)
        place_label(&tracer, i, &map->regions[i].outline, label_wanted(map, i), room_enough);
    free(tracer.traced);
}
