// Points and polygons. y points down, and angles are degrees, clockwise from the east.
#pragma once

#include <math.h>
#include <stdbool.h>

// Corners closer than this are one corner. Tilings have sides of about 1.
#define POINT_TOLERANCE 0.001
#define COORDINATE_MAX 1e6

struct point {
    double x;
    double y;
};

struct polygon {
    struct point *corners;
    int count;
};

struct box {
    struct point min;
    struct point max;
};

static inline struct point point_add(struct point a, struct point b)
{
    return (struct point){a.x + b.x, a.y + b.y};
}

static inline struct point point_minus(struct point a, struct point b)
{
    return (struct point){a.x - b.x, a.y - b.y};
}

static inline struct point point_scale(struct point a, double factor)
{
    return (struct point){a.x * factor, a.y * factor};
}

static inline struct point point_between(struct point a, struct point b, double share)
{
    return point_add(a, point_scale(point_minus(b, a), share));
}

static inline double point_dot(struct point a, struct point b)
{
    return a.x * b.x + a.y * b.y;
}

// Positive if b is clockwise from a.
static inline double point_cross(struct point a, struct point b)
{
    return a.x * b.y - a.y * b.x;
}

static inline double point_distance(struct point a, struct point b)
{
    struct point gap = point_minus(a, b);
    return sqrt(point_dot(gap, gap));
}

static inline bool point_same(struct point a, struct point b)
{
    return fabs(a.x - b.x) < POINT_TOLERANCE && fabs(a.y - b.y) < POINT_TOLERANCE;
}

struct point point_toward(double degrees, double length);
// How many of each vector add up to the point.
struct point point_in_basis(struct point point, struct point across, struct point down);
double point_distance_to_edge(struct point point, struct point from, struct point to);
// Whether each edge passes through the other. Touching is not crossing.
bool edges_cross(struct point a, struct point b, struct point c, struct point d);

// The corner at `index`, counting on round the polygon.
static inline struct point polygon_corner(struct polygon polygon, int index)
{
    return polygon.corners[index % polygon.count];
}

// Positive if the corners run clockwise.
double polygon_area(struct polygon polygon);
struct point polygon_centroid(struct polygon polygon);
bool polygon_contains(struct polygon polygon, struct point point);
double polygon_distance_to_rim(struct polygon polygon, struct point point);
// Whether it has an area, and its rim neither crosses nor touches itself.
bool polygon_is_simple(struct polygon polygon);
void polygon_make_clockwise(struct polygon polygon);
struct box polygon_box(struct polygon polygon);
struct box box_including(struct box box, struct point point);
