// The third step of a layout. Regions behave as bubbles in a foam: cells change hands at random,
// mostly so as to shorten borders and to even out sizes (a Potts model).
#include "common/board/arrays.h"
#include "common/board/provinces/canvas.h"

// Costs, in lengths of a cell's side.
#define SQUEEZE_COST 7.0      // of a cell, to a region with none to spare
#define SHORT_BORDER_COST 3.0 // for each side that a border is shorter than BORDER_SIDES_WANTED
#define WILD_BORDER_COST 0.7  // less than a border between regions
#define FIRST_HEAT 1.2
#define LAST_HEAT 0.2

enum {
    SWEEPS = 160,
    BORDER_SIDES_WANTED = 7,
    SHORE_GAP = 4 // cells of wilds between open water and a province that is not on it
};

// The arrays are by region + 1, so that the wilds are 0.
struct foam {
    struct canvas *canvas;
    bool *near_regions; // by cell; the rest of the wilds cannot change hands
    int sizes[MAP_REGIONS_MAX + 1];
    double wanted_sizes[MAP_REGIONS_MAX + 1];
    int sides[MAP_REGIONS_MAX + 1][MAP_REGIONS_MAX + 1];
};

static void count_sides(struct foam *foam, int a, int b, int change)
{
    foam->sides[a + 1][b + 1] += change;
    foam->sides[b + 1][a + 1] += change;
}

static void note_region_on(struct foam *foam, int cell)
{
    foam->near_regions[cell] = true;
    for (int i = 0; i < HEX_DIRECTIONS; i++) {
        if (foam->canvas->around[cell][i] != NOWHERE)
            foam->near_regions[foam->canvas->around[cell][i]] = true;
    }
}

static void measure(struct foam *foam)
{
    const struct canvas *canvas = foam->canvas;
    for (int i = 0; i < canvas->map->count; i++) {
        double borders = province_map_count_borders(canvas->map, i);
        double share = canvas->map->regions[i].sea ? 0.6 + borders / 6 : 0.85 + borders / 20;
        foam->wanted_sizes[i + 1] = CANVAS_PROVINCE_CELLS * share;
    }
    for (int cell = 0; cell < canvas->board->cell_count; cell++) {
        int owner = canvas->owners[cell];
        foam->sizes[owner + 1]++;
        if (owner != NOWHERE)
            note_region_on(foam, cell);
        for (int i = 0; i < HEX_DIRECTIONS; i++)
            foam->sides[owner + 1][canvas_owner(canvas, canvas->around[cell][i]) + 1]++;
    }
}

static double pressure(const struct foam *foam, int region)
{
    if (region == NOWHERE)
        return 0;
    double spare = 1 - foam->sizes[region + 1] / foam->wanted_sizes[region + 1];
    // A sea may be as large as it must.
    return SQUEEZE_COST * (spare < 0 && foam->canvas->map->regions[region].sea ? 0 : spare);
}

// Whether the region's cells round a cell are one run, so that it stays whole without that cell.
static bool stays_whole(const int near[HEX_DIRECTIONS], int region)
{
    int runs = 0;
    for (int i = 0; i < HEX_DIRECTIONS; i++)
        runs += near[i] == region && near[(i + 1) % HEX_DIRECTIONS] != region;
    return region == NOWHERE || runs == 1;
}

// Adds or takes one side of the border between two regions, and gives what that costs.
static double change_side(struct foam *foam, int a, int b, int change)
{
    if (a == b)
        return 0;
    count_sides(foam, a, b, change);
    if (a == NOWHERE || b == NOWHERE)
        return change * WILD_BORDER_COST;
    int sides = foam->sides[a + 1][b + 1];
    if (sides == 0)
        return INFINITY;
    int longer = change > 0 ? sides : sides + 1;
    return change * (longer <= BORDER_SIDES_WANTED ? 1 - SHORT_BORDER_COST : 1);
}

static double hand_over(struct foam *foam, const int near[HEX_DIRECTIONS], int from, int to)
{
    double cost = 0;
    for (int i = 0; i < HEX_DIRECTIONS; i++)
        cost += change_side(foam, to, near[i], 1);
    for (int i = 0; i < HEX_DIRECTIONS; i++)
        cost += change_side(foam, from, near[i], -1);
    return cost;
}

static void stir(struct foam *foam, int cell, double heat, struct quick_rng *rng)
{
    struct canvas *canvas = foam->canvas;
    int from = canvas->owners[cell];
    int to = canvas_owner(canvas, canvas->around[cell][quick_below(rng, HEX_DIRECTIONS)]);
    if (to == from)
        return;
    int near[HEX_DIRECTIONS];
    for (int i = 0; i < HEX_DIRECTIONS; i++)
        near[i] = canvas_owner(canvas, canvas->around[cell][i]);
    if (!stays_whole(near, from) || !canvas_may_hold(canvas, cell, to))
        return;
    double cost = hand_over(foam, near, from, to) + pressure(foam, from) - pressure(foam, to);
    if (cost > 0 && quick_fraction(rng) >= exp(-cost / heat)) {
        hand_over(foam, near, to, from);
        return;
    }
    canvas->owners[cell] = to;
    if (from == NOWHERE)
        note_region_on(foam, cell);
    foam->sizes[from + 1]--;
    foam->sizes[to + 1]++;
}

// Spreads outward from the cells for which `owners` is set, wherever `enters` allows.
typedef bool spread_rule(const struct canvas *canvas, const int *context, int cell, int region);

static void spread(const struct canvas *canvas, int *owners, spread_rule *enters,
                   const int *context)
{
    int *queue = ARRAY_ZEROED(int, canvas->board->cell_count);
    int count = 0;
    for (int cell = 0; cell < canvas->board->cell_count; cell++) {
        if (owners[cell] != NOWHERE)
            queue[count++] = cell;
    }
    for (int next = 0; next < count; next++) {
        int region = owners[queue[next]];
        for (int i = 0; i < HEX_DIRECTIONS; i++) {
            int cell = canvas->around[queue[next]][i];
            if (cell == NOWHERE || owners[cell] != NOWHERE ||
                (enters && !enters(canvas, context, cell, region)))
                continue;
            owners[cell] = region;
            queue[count++] = cell;
        }
    }
    free(queue);
}

static bool floods(const struct canvas *canvas, const int *nearest, int cell, int region)
{
    if (!canvas->map->regions[region].sea || !canvas_may_touch(canvas, region, nearest[cell]))
        return false;
    for (int direction = 0; direction < HEX_DIRECTIONS; direction++) {
        for (int step = 0, at = cell; step < SHORE_GAP && at != NOWHERE; step++) {
            at = canvas->around[at][direction];
            if (!canvas_may_touch(canvas, region, canvas_owner(canvas, at)))
                return false;
        }
    }
    return true;
}

// Seas run on round their islands and out to the rim, wherever their own coast is the nearest.
static void flood_seas(struct canvas *canvas)
{
    int *nearest = memory_copy(canvas->owners, (size_t)canvas->board->cell_count * sizeof(int));
    spread(canvas, nearest, NULL, NULL);
    spread(canvas, canvas->owners, floods, nearest);
    free(nearest);
}

void canvas_swell(struct canvas *canvas, struct quick_rng *rng)
{
    struct foam *foam = memory_zeroed(sizeof *foam);
    foam->canvas = canvas;
    foam->near_regions = ARRAY_ZEROED(bool, canvas->board->cell_count);
    measure(foam);
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        double heat = FIRST_HEAT + (LAST_HEAT - FIRST_HEAT) * sweep / SWEEPS;
        for (int cell = 0; cell < canvas->board->cell_count; cell++) {
            if (foam->near_regions[cell])
                stir(foam, cell, heat, rng);
        }
    }
    free(foam->near_regions);
    free(foam);
    flood_seas(canvas);
}
