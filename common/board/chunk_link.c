// Adjacency from geometry. If every edge is shared and the areas add up, the shapes fill the plane.
#include <stdlib.h>

#include "common/board/chunk.h"

// How far inside an edge to look for another shape.
#define PROBE_DEPTH (10 * POINT_TOLERANCE)

enum {
    SPAN_MAX = 4,   // repeats that one shape may stretch over
    REACH_MAX = 32, // repeats that it may lie from (0, 0)
    OVERLAPS_LISTED_MAX = 20
};

// Gives false to end the walk.
typedef bool shape_visitor(struct chunk_shape *shape, struct polygon other, struct shape_link link);

static struct polygon outline_of(struct chunk_shape *shape)
{
    return (struct polygon){shape->corners, shape->side_count};
}

struct polygon chunk_place_shape(const struct tiling *tiling, struct shape_link link,
                                 struct point *corners)
{
    const struct chunk_shape *shape = &tiling->shapes[link.shape];
    struct point offset =
        point_add(point_scale(tiling->across, link.across), point_scale(tiling->down, link.down));
    for (int i = 0; i < shape->side_count; i++)
        corners[i] = point_add(shape->corners[i], offset);
    return (struct polygon){corners, shape->side_count};
}

const char *chunk_name_link(const struct tiling *tiling, struct shape_link link,
                            struct buffer *name)
{
    name->size = 0;
    for (int i = 0; i < abs(link.down); i++)
        buffer_append_char(name, link.down < 0 ? 'N' : 'S');
    for (int i = 0; i < abs(link.across); i++)
        buffer_append_char(name, link.across < 0 ? 'W' : 'E');
    buffer_printf(name, "%s.%s", name->size ? "" : "R", tiling->shapes[link.shape].id);
    return buffer_text(name);
}

// The box round a shape, measured in repeats.
static struct box span_of(const struct tiling *tiling, int index)
{
    const struct chunk_shape *shape = &tiling->shapes[index];
    struct point corners[SHAPE_SIDES_MAX] = {0};
    for (int i = 0; i < shape->side_count; i++)
        corners[i] = point_in_basis(shape->corners[i], tiling->across, tiling->down);
    return polygon_box((struct polygon){corners, shape->side_count});
}

// Visits each repeat of `other` that may touch the shape. If one ends the walk, it is `*last`.
static bool walk_repeats(struct tiling *tiling, int shape, int other, shape_visitor *visit,
                         struct shape_link *last)
{
    const double slack = 0.05;
    struct box own = span_of(tiling, shape);
    struct box theirs = span_of(tiling, other);
    struct point low = point_minus(own.min, theirs.max);
    struct point high = point_minus(own.max, theirs.min);
    for (int down = (int)ceil(low.y - slack); down <= high.y + slack; down++) {
        for (int across = (int)ceil(low.x - slack); across <= high.x + slack; across++) {
            struct point corners[SHAPE_SIDES_MAX];
            *last = (struct shape_link){across, down, other};
            if ((across || down || shape != other) &&
                !visit(&tiling->shapes[shape], chunk_place_shape(tiling, *last, corners), *last))
                return false;
        }
    }
    return true;
}

static bool check_vectors(const struct tiling *tiling, struct problems *problems)
{
    if (fabs(point_cross(tiling->across, tiling->down)) < POINT_TOLERANCE)
        return problems_error(problems, NO_SITE,
                              "The steps across and down lie along one line, so repeats overlap "
                              "and cannot fill the plane.");
    for (int i = 0; i < tiling->shape_count; i++) {
        struct box span = span_of(tiling, i);
        struct point size = point_minus(span.max, span.min);
        if (fmax(size.x, size.y) > SPAN_MAX)
            return problems_error(problems, shape_site(&tiling->shapes[i]),
                                  "It stretches over more than %d repeats, so it would overlap "
                                  "them. The steps across and down are too short or too alike.",
                                  SPAN_MAX);
        if (fmax(fabs(span.min.x), fabs(span.min.y)) > REACH_MAX)
            return problems_error(problems, shape_site(&tiling->shapes[i]),
                                  "It lies more than %d repeats from [0, 0].", REACH_MAX);
    }
    return true;
}

static bool reaches_into(struct polygon polygon, struct polygon other)
{
    for (int i = 0; i < polygon.count; i++) {
        struct point from = polygon.corners[i];
        struct point to = polygon_corner(polygon, i + 1);
        struct point inward = {from.y - to.y, to.x - from.x};
        struct point probe = point_add(point_between(from, to, 0.5),
                                       point_scale(inward, PROBE_DEPTH / point_distance(from, to)));
        if (polygon_contains(other, probe))
            return true;
        for (int j = 0; j < other.count; j++) {
            if (edges_cross(from, to, other.corners[j], polygon_corner(other, j + 1)))
                return true;
        }
    }
    return false;
}

static bool stays_apart(struct chunk_shape *shape, struct polygon other, struct shape_link link)
{
    (void)link;
    return !reaches_into(outline_of(shape), other) && !reaches_into(other, outline_of(shape));
}

static bool check_overlaps(struct tiling *tiling, struct problems *problems)
{
    struct buffer name = {0};
    int found = 0;
    for (int i = 0; i < tiling->shape_count; i++) {
        for (int other = 0; other <= i && found < OVERLAPS_LISTED_MAX; other++) {
            struct shape_link link;
            if (walk_repeats(tiling, i, other, stays_apart, &link))
                continue;
            problems_add(problems, SEVERITY_ERROR, shape_site(&tiling->shapes[i]),
                         "It overlaps %s.", chunk_name_link(tiling, link, &name));
            found++;
        }
    }
    buffer_free(&name);
    return found == 0;
}

static int edge_through(struct polygon polygon, struct point point)
{
    for (int i = 0; i < polygon.count; i++) {
        struct point from = polygon.corners[i];
        struct point to = polygon_corner(polygon, i + 1);
        if (!point_same(point, from) && !point_same(point, to) &&
            point_distance_to_edge(point, from, to) < POINT_TOLERANCE)
            return i;
    }
    return NOWHERE;
}

// Where another's corner lies part of the way along an edge, as in a brick wall, the edge is split.
static bool split_edges(struct chunk_shape *shape, struct polygon other, struct shape_link link)
{
    (void)link;
    for (int i = 0; i < other.count; i++) {
        int edge = edge_through(outline_of(shape), other.corners[i]);
        if (edge == NOWHERE)
            continue;
        if (shape->side_count == SHAPE_SIDES_MAX)
            return false;
        for (int moved = shape->side_count++; moved > edge + 1; moved--)
            shape->corners[moved] = shape->corners[moved - 1];
        shape->corners[edge + 1] = other.corners[i];
    }
    return true;
}

static bool link_edges(struct chunk_shape *shape, struct polygon other, struct shape_link link)
{
    for (int i = 0; i < shape->side_count; i++) {
        for (int j = 0; j < other.count; j++) {
            if (point_same(shape->corners[i], polygon_corner(other, j + 1)) &&
                point_same(polygon_corner(outline_of(shape), i + 1), other.corners[j]))
                shape->links[i] = link;
        }
    }
    return true;
}

static bool walk_all(struct tiling *tiling, int shape, shape_visitor *visit)
{
    struct shape_link last;
    for (int other = 0; other < tiling->shape_count; other++) {
        if (!walk_repeats(tiling, shape, other, visit, &last))
            return false;
    }
    return true;
}

static bool link_shape(struct tiling *tiling, int index, struct problems *problems)
{
    struct chunk_shape *shape = &tiling->shapes[index];
    for (int i = 0; i < shape->side_count; i++)
        shape->links[i].shape = NOWHERE;
    walk_all(tiling, index, link_edges);

    struct buffer angles = {0};
    for (int i = 0; i < shape->side_count; i++) {
        struct point edge =
            point_minus(polygon_corner(outline_of(shape), i + 1), shape->corners[i]);
        long facing = (lround(atan2(-edge.x, edge.y) * 180 / M_PI) + 360) % 360;
        if (shape->links[i].shape == NOWHERE)
            buffer_printf(&angles, "%s%ld", angles.size ? ", " : "", facing);
    }
    bool whole = angles.size == 0 || problems_error(problems, shape_site(shape),
                                                    "There is a gap beside it, toward %s degrees.",
                                                    buffer_text(&angles));
    buffer_free(&angles);
    return whole;
}

static bool check_area(struct tiling *tiling, struct problems *problems)
{
    double area = 0;
    for (int i = 0; i < tiling->shape_count; i++)
        area += polygon_area(outline_of(&tiling->shapes[i]));
    return area < 1.5 * fabs(point_cross(tiling->across, tiling->down)) ||
           problems_error(problems, NO_SITE, "The shapes overlap: they cover the plane twice.");
}

bool chunk_link(struct tiling *tiling, struct problems *problems)
{
    if (!check_vectors(tiling, problems) || !check_overlaps(tiling, problems))
        return false;
    for (int i = 0; i < tiling->shape_count; i++) {
        if (!walk_all(tiling, i, split_edges))
            return problems_error(problems, shape_site(&tiling->shapes[i]),
                                  "It touches others along more than %d edges.", SHAPE_SIDES_MAX);
    }
    bool whole = true;
    for (int i = 0; i < tiling->shape_count; i++)
        whole &= link_shape(tiling, i, problems);
    return whole && check_area(tiling, problems);
}
