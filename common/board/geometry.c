#include "common/board/geometry.h"

struct point point_toward(double degrees, double length)
{
    double radians = fmod(degrees, 360) * M_PI / 180;
    return (struct point){cos(radians) * length, sin(radians) * length};
}

double point_distance_to_edge(struct point point, struct point from, struct point to)
{
    struct point edge = point_minus(to, from);
    double squared = point_dot(edge, edge);
    double share = squared > 0 ? point_dot(point_minus(point, from), edge) / squared : 0;
    share = share < 0 ? 0 : share > 1 ? 1 : share;
    return point_distance(point, point_between(from, to, share));
}

static bool line_parts(struct point from, struct point to, struct point a, struct point b)
{
    struct point line = point_minus(to, from);
    double a_side = point_cross(line, point_minus(a, from));
    double b_side = point_cross(line, point_minus(b, from));
    return a_side * b_side < 0 &&
           fmin(fabs(a_side), fabs(b_side)) > POINT_TOLERANCE * point_distance(from, to);
}

bool edges_cross(struct point a, struct point b, struct point c, struct point d)
{
    return line_parts(a, b, c, d) && line_parts(c, d, a, b);
}

// Twice the area of the triangle that an edge makes with the first corner.
static double fan_area(struct polygon polygon, int edge)
{
    return point_cross(point_minus(polygon.corners[edge], polygon.corners[0]),
                       point_minus(polygon.corners[edge + 1], polygon.corners[0]));
}

double polygon_area(struct polygon polygon)
{
    double twice = 0;
    for (int i = 1; i + 1 < polygon.count; i++)
        twice += fan_area(polygon, i);
    return twice / 2;
}

struct point polygon_centroid(struct polygon polygon)
{
    struct point sum = {0, 0};
    for (int i = 1; i + 1 < polygon.count; i++) {
        struct point corners =
            point_add(polygon.corners[0], point_add(polygon.corners[i], polygon.corners[i + 1]));
        sum = point_add(sum, point_scale(corners, fan_area(polygon, i)));
    }
    return point_scale(sum, 1 / (6 * polygon_area(polygon)));
}

bool polygon_contains(struct polygon polygon, struct point point)
{
    bool inside = false;
    for (int i = 0, before = polygon.count - 1; i < polygon.count; before = i++) {
        struct point from = polygon.corners[before];
        struct point to = polygon.corners[i];
        if ((from.y > point.y) != (to.y > point.y) &&
            point.x < from.x + (point.y - from.y) * (to.x - from.x) / (to.y - from.y))
            inside = !inside;
    }
    return inside;
}

double polygon_distance_to_rim(struct polygon polygon, struct point point)
{
    double nearest = INFINITY;
    for (int i = 0, before = polygon.count - 1; i < polygon.count; before = i++)
        nearest = fmin(nearest,
                       point_distance_to_edge(point, polygon.corners[before], polygon.corners[i]));
    return nearest;
}

static bool may_meet_box(struct point a, struct point b, struct box box)
{
    return (a.x >= box.min.x || b.x >= box.min.x) && (a.x <= box.max.x || b.x <= box.max.x) &&
           (a.y >= box.min.y || b.y >= box.min.y) && (a.y <= box.max.y || b.y <= box.max.y);
}

bool polygon_is_simple(struct polygon polygon)
{
    // Wide enough that no two corners can be taken for one node.
    const double clearance = 4 * POINT_TOLERANCE;
    for (int i = 0; i < polygon.count; i++) {
        struct point from = polygon.corners[i];
        struct point to = polygon_corner(polygon, i + 1);
        struct box near = box_including((struct box){from, from}, to);
        near.min = point_minus(near.min, (struct point){clearance, clearance});
        near.max = point_add(near.max, (struct point){clearance, clearance});
        int at = (i + 2) % polygon.count;
        for (int left = polygon.count - 2; left > 0; left--) {
            struct point corner = polygon.corners[at];
            at = at + 1 < polygon.count ? at + 1 : 0;
            if (may_meet_box(corner, polygon.corners[at], near) &&
                (point_distance_to_edge(corner, from, to) < clearance ||
                 edges_cross(from, to, corner, polygon.corners[at])))
                return false;
        }
    }
    return polygon.count >= 3;
}

void polygon_make_clockwise(struct polygon polygon)
{
    if (polygon_area(polygon) >= 0)
        return;
    for (int low = 0, high = polygon.count - 1; low < high; low++, high--) {
        struct point corner = polygon.corners[low];
        polygon.corners[low] = polygon.corners[high];
        polygon.corners[high] = corner;
    }
}

struct box box_including(struct box box, struct point point)
{
    return (struct box){{fmin(box.min.x, point.x), fmin(box.min.y, point.y)},
                        {fmax(box.max.x, point.x), fmax(box.max.y, point.y)}};
}

struct box polygon_box(struct polygon polygon)
{
    struct box box = {polygon.corners[0], polygon.corners[0]};
    for (int i = 1; i < polygon.count; i++)
        box = box_including(box, polygon.corners[i]);
    return box;
}

struct point point_in_basis(struct point point, struct point across, struct point down)
{
    double area = point_cross(across, down);
    return (struct point){point_cross(point, down) / area, point_cross(across, point) / area};
}
