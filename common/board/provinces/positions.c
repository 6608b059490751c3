// Points are pulled in pairs toward their distances along the borders (stress minimisation, by
// stochastic gradient descent). Then provinces whose borders cross are moved to where they do not.
#include "common/board/provinces/positions.h"

#include "common/base/memory.h"
#include "common/board/arrays.h"

#define FAR_APART 1000.0
// The least room between two provinces, and between one and the line of another's border.
#define PROVINCE_ROOM 0.5
#define LINE_ROOM 0.25
#define STRAIT_WIDTH 1.9

enum {
    PULL_ROUNDS = 30,
    TUGS = 3,
    UNTANGLE_ROUNDS = 6,
    UNTANGLE_TRIALS = 30,
    TESTS_A_REGION = 5000 // of a border against a spot or another border, while untangling
};

struct pair {
    int a;
    int b;
};

struct arrangement {
    const struct province_map *map;
    struct quick_rng *rng;
    struct point *positions;
    double distances[MAP_REGIONS_MAX][MAP_REGIONS_MAX];
    struct pair *land_borders;
    int land_border_count;
    int tests_left;
};

// A sea with a long coast is wide, and must not pull its shores together.
static double reach_of(const struct province_map *map, int region, double sea_width)
{
    double borders = province_map_count_borders(map, region);
    return fmax(0.5, map->regions[region].sea ? borders * sea_width : sqrt(borders) * 0.23);
}

static void measure_distances(struct arrangement *arrangement)
{
    const struct province_map *map = arrangement->map;
    double(*distances)[MAP_REGIONS_MAX] = arrangement->distances;
    double sea_width = 0.08 + 0.2 * quick_fraction(arrangement->rng);
    double reaches[MAP_REGIONS_MAX] = {0};
    for (int i = 0; i < map->count; i++)
        reaches[i] = reach_of(map, i, sea_width);
    for (int a = 0; a < map->count; a++) {
        bool lonely = province_map_count_borders(map, a) == 0;
        for (int b = 0; b < map->count; b++)
            distances[a][b] = map->crossings[a][b] ? reaches[a] + reaches[b]
                              : lonely             ? sqrt(map->count)
                                                   : FAR_APART;
    }
    for (int via = 0; via < map->count; via++) {
        for (int a = 0; a < map->count; a++) {
            for (int b = 0; b < map->count; b++) {
                double detour = distances[a][via] + distances[via][b];
                distances[a][b] = detour < distances[a][b] ? detour : distances[a][b];
            }
        }
    }
}

static void pull_pair(struct arrangement *arrangement, struct pair pair, double strength)
{
    struct point *a = &arrangement->positions[pair.a];
    struct point *b = &arrangement->positions[pair.b];
    double wanted = arrangement->distances[pair.a][pair.b];
    if (wanted >= FAR_APART)
        wanted = sqrt(arrangement->map->count);
    double distance = point_distance(*a, *b) + POINT_TOLERANCE;
    double share = strength < wanted * wanted ? strength / (wanted * wanted) : 1;
    struct point step = point_scale(point_minus(*b, *a), share * (1 - wanted / distance) / 2);
    *a = point_add(*a, step);
    *b = point_minus(*b, step);
}

static void pull_all(struct arrangement *arrangement)
{
    int count = arrangement->map->count;
    struct pair *pairs = NULL;
    int pair_count = 0;
    for (int a = 0; a < count; a++) {
        arrangement->positions[a] =
            (struct point){quick_fraction(arrangement->rng), quick_fraction(arrangement->rng)};
        for (int b = 0; b < a; b++)
            ARRAY_PUSH(pairs, pair_count, (struct pair){a, b});
    }
    const double strongest = 4.0 * count;
    const double weakest = 0.05;
    for (int round = 0; round < PULL_ROUNDS; round++) {
        double strength = strongest * pow(weakest / strongest, round / (PULL_ROUNDS - 1.0));
        for (int left = pair_count; left > 0; left--) {
            int chosen = quick_below(arrangement->rng, left);
            struct pair pair = pairs[chosen];
            pairs[chosen] = pairs[left - 1];
            pairs[left - 1] = pair;
            pull_pair(arrangement, pair, strength);
        }
    }
    free(pairs);
}

static double crowding(double distance, double room)
{
    return distance < room ? 1 - distance / room : 0;
}

static bool is_near(struct point a, struct point b)
{
    const double reach = 3;
    return fabs(a.x - b.x) < reach && fabs(a.y - b.y) < reach;
}

// What it costs for a province to stand there: crossings, and being too close to things.
static double tangle_at(struct arrangement *arrangement, int province, struct point at)
{
    const struct province_map *map = arrangement->map;
    const struct point *positions = arrangement->positions;
    int neighbours[MAP_REGIONS_MAX];
    int count = 0;
    double tangle = 0;
    for (int other = 0; other < map->count; other++) {
        if (other == province || map->regions[other].sea)
            continue;
        tangle += 2 * crowding(point_distance(at, positions[other]), PROVINCE_ROOM);
        if (map->crossings[province][other])
            neighbours[count++] = other;
    }
    for (int i = 0; i < arrangement->land_border_count; i++) {
        struct pair border = arrangement->land_borders[i];
        struct point from = positions[border.a];
        struct point to = positions[border.b];
        if (border.a == province || border.b == province || !is_near(at, from))
            continue;
        arrangement->tests_left -= 1 + count;
        tangle += crowding(point_distance_to_edge(at, from, to), LINE_ROOM);
        for (int j = 0; j < count; j++)
            tangle += edges_cross(at, positions[neighbours[j]], from, to);
    }
    return tangle;
}

static void untangle_province(struct arrangement *arrangement, int province)
{
    struct point *at = &arrangement->positions[province];
    double least = tangle_at(arrangement, province, *at);
    struct point start = *at;
    for (int trial = 0; trial < UNTANGLE_TRIALS && least > 0; trial++) {
        double step = 1.5 * quick_fraction(arrangement->rng);
        struct point spot =
            point_add(start, point_toward(360 * quick_fraction(arrangement->rng), step));
        double tangle = tangle_at(arrangement, province, spot) + 0.2 * step;
        if (tangle < least) {
            least = tangle;
            *at = spot;
        }
    }
}

static void untangle(struct arrangement *arrangement)
{
    const struct province_map *map = arrangement->map;
    for (int a = 0; a < map->count; a++) {
        for (int b = 0; b < a; b++) {
            if (map->crossings[a][b] && !map->regions[a].sea && !map->regions[b].sea)
                ARRAY_PUSH(arrangement->land_borders, arrangement->land_border_count,
                           (struct pair){a, b});
        }
    }
    // By Euler's formula, more borders than this cannot lie flat.
    if (arrangement->land_border_count > 3 * map->count)
        return;
    arrangement->tests_left = TESTS_A_REGION * map->count;
    for (int round = 0; round < UNTANGLE_ROUNDS; round++) {
        for (int i = 0; i < map->count && arrangement->tests_left > 0; i++) {
            if (!map->regions[i].sea)
                untangle_province(arrangement, i);
        }
    }
}

// The shortest step from an island to the mainland, or with `any_land` to any other land.
static struct point strait_of(const struct arrangement *arrangement, const int *islands, int island,
                              bool any_land)
{
    const struct province_map *map = arrangement->map;
    struct point strait = {FAR_APART, 0};
    for (int own = 0; own < map->count; own++) {
        for (int other = 0; islands[own] == island && other < map->count; other++) {
            struct point step =
                point_minus(arrangement->positions[other], arrangement->positions[own]);
            if (!map->regions[other].sea &&
                (any_land ? islands[other] != island : !islands[other]) &&
                point_dot(step, step) < point_dot(strait, strait))
                strait = step;
        }
    }
    return strait;
}

// A wide sea has put the island far out, facing any way. It is turned at random, since only some
// ways let it meet all its seas, and towed in.
static void tow_island(struct arrangement *arrangement, const int *islands, int island)
{
    const struct point here = {0, 0};
    struct point *positions = arrangement->positions;
    struct point turn = point_toward(360 * quick_fraction(arrangement->rng), 1);
    for (int i = 0, first = NOWHERE; i < arrangement->map->count; i++) {
        if (islands[i] != island)
            continue;
        first = first == NOWHERE ? i : first;
        struct point arm = point_minus(positions[i], positions[first]);
        positions[i] = point_add(positions[first],
                                 (struct point){point_dot(turn, arm), point_cross(turn, arm)});
    }
    for (int tug = 0; tug < TUGS; tug++) {
        double spare =
            point_distance(strait_of(arrangement, islands, island, true), here) - STRAIT_WIDTH;
        struct point way = strait_of(arrangement, islands, island, false);
        for (int i = 0; spare > 0 && i < arrangement->map->count; i++) {
            if (islands[i] == island)
                positions[i] =
                    point_add(positions[i], point_scale(way, spare / point_distance(way, here)));
        }
    }
}

// Screens are wide, so the longest way through the map goes from left to right.
static void centre_and_level(struct point *positions, int count)
{
    struct point middle = {0, 0};
    struct point spread = {0, 0};
    for (int i = 0; i < count; i++)
        middle = point_add(middle, point_scale(positions[i], 1.0 / count));
    for (int i = 0; i < count; i++) {
        struct point at = positions[i] = point_minus(positions[i], middle);
        spread = point_add(spread, (struct point){at.x * at.x - at.y * at.y, 2 * at.x * at.y});
    }
    struct point axis = point_toward(atan2(spread.y, spread.x) * 90 / M_PI, 1);
    for (int i = 0; i < count; i++)
        positions[i] =
            (struct point){point_dot(axis, positions[i]), point_cross(axis, positions[i])};
}

void positions_arrange(const struct province_map *map, struct quick_rng *rng,
                       struct point positions[MAP_REGIONS_MAX])
{
    struct arrangement *arrangement = memory_zeroed(sizeof *arrangement);
    arrangement->map = map;
    arrangement->rng = rng;
    arrangement->positions = positions;
    measure_distances(arrangement);
    pull_all(arrangement);
    int islands[MAP_REGIONS_MAX];
    for (int island = province_map_find_islands(map, islands); island > 0; island--)
        tow_island(arrangement, islands, island);
    untangle(arrangement);
    centre_and_level(positions, map->count);
    free(arrangement->land_borders);
    free(arrangement);
}
