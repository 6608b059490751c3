// The second step of a layout: thin arms between neighbours, which bend round whatever is between.

#include <limits.h>

#include "common/board/arrays.h"
#include "common/board/paths.h"
#include "common/board/provinces/canvas.h"

enum {
    STEP_COST = 10,
    ARM_STEP_COST = 8, // along the two regions' own cells
    SQUEEZE_COST = 12, // more, for each cell of a third region two steps away
    SHORT_ARM_COST_MAX = 16 * STEP_COST,
    POCKET_CELLS_MAX = 200,
    CELLS_CLEARED_AN_EFFORT = 1000,
    CELLS_FLOODED_AN_EFFORT = 8,
    SEVERAL = -2,
    BORDERS_TRIED_MAX = 4 * MAP_REGIONS_MAX
};

struct link {
    int a;
    int b;
    double length;
};

struct sketch {
    struct canvas *canvas;
    const struct point *positions;
    int homes[MAP_REGIONS_MAX];
    int *beside; // for each cell, the region on or next to it: NOWHERE, one, or SEVERAL
    int *path;
    struct link link; // the one being drawn
};

static void claim(struct sketch *sketch, int cell, int region)
{
    sketch->canvas->owners[cell] = region;
    for (int i = -1; i < HEX_DIRECTIONS; i++) {
        int near = i < 0 ? cell : sketch->canvas->around[cell][i];
        if (near != NOWHERE && sketch->beside[near] != region)
            sketch->beside[near] = sketch->beside[near] == NOWHERE ? region : SEVERAL;
    }
}

static bool is_third(const struct sketch *sketch, int region)
{
    return region != NOWHERE && region != sketch->link.a && region != sketch->link.b;
}

static int cost_of_step(void *context, int from, int to)
{
    const struct sketch *sketch = context;
    const struct canvas *canvas = sketch->canvas;
    (void)from;
    if (canvas->owners[to] != NOWHERE)
        return is_third(sketch, canvas->owners[to]) ? UNREACHABLE : ARM_STEP_COST;
    int cost = STEP_COST;
    for (int i = 0; i < HEX_DIRECTIONS; i++) {
        int near = canvas->around[to][i];
        if (near == NOWHERE || is_third(sketch, canvas->owners[near]))
            return UNREACHABLE;
        cost += is_third(sketch, sketch->beside[near]) ? SQUEEZE_COST : 0;
    }
    return cost;
}

static int least_cost(void *context, int from, int to)
{
    const struct hex *hexes = ((const struct sketch *)context)->canvas->hexes;
    return ARM_STEP_COST * hex_distance(hexes[from], hexes[to]);
}

// Looks round from no more than `most` cells. Says in `gave_up` whether that is why it failed.
static bool search_way(struct sketch *sketch, int cost_max, int most, bool *gave_up)
{
    struct canvas *canvas = sketch->canvas;
    struct path_search search = {PLACE_CELL, cost_of_step, least_cost, sketch, cost_max, most};
    struct board_route route =
        board_cheapest_path(canvas->board, &search, sketch->homes[sketch->link.a],
                            sketch->homes[sketch->link.b], sketch->path);
    canvas->effort_left -=
        most - search.places_left + canvas->board->cell_count / CELLS_CLEARED_AN_EFFORT;
    *gave_up = search.places_left <= 0;
    return route.cost != UNREACHABLE;
}

// Fills `path`, from the link's first region to its second. A region that is walled in shows so at
// once from its own side, and from the other only when the whole canvas has been searched. So a
// long search starts from the other end than the short one before it, with the link turned round.
static bool find_way(struct sketch *sketch, int cost_max)
{
    bool gave_up = false;
    if (sketch->canvas->effort_left <= 0)
        return false;
    if (search_way(sketch, cost_max, POCKET_CELLS_MAX, &gave_up))
        return true;
    sketch->link = (struct link){sketch->link.b, sketch->link.a, sketch->link.length};
    return gave_up && search_way(sketch, cost_max, sketch->canvas->effort_left, &gave_up);
}

// Provinces meet half way; a sea goes all the way to its coast.
static bool draw_link(struct sketch *sketch, struct link link)
{
    const struct canvas *canvas = sketch->canvas;
    const int *path = sketch->path;
    sketch->link = link;
    bool by_sea = canvas->map->regions[link.a].sea || canvas->map->regions[link.b].sea;
    if (!find_way(sketch, canvas->short_arms && !by_sea ? SHORT_ARM_COST_MAX : INT_MAX))
        return false;
    link = sketch->link;
    bool a_is_sea = canvas->map->regions[link.a].sea;
    bool b_is_sea = canvas->map->regions[link.b].sea;
    int end = 0;
    while (canvas->owners[path[end]] != link.b)
        end++;
    int start = end;
    while (canvas->owners[path[start]] != link.a)
        start--;
    int last_of_a = a_is_sea == b_is_sea ? (start + end) / 2 : a_is_sea ? end : start;
    for (int i = start + 1; i < end; i++)
        claim(sketch, path[i], i <= last_of_a ? link.a : link.b);
    return true;
}

static int compare_links(const void *first, const void *second)
{
    const struct link *a = first;
    const struct link *b = second;
    if (a->length != b->length)
        return a->length < b->length ? -1 : 1;
    return a->a != b->a ? a->a - b->a : a->b - b->b;
}

// Shortest first, since a long border has more ways round.
static int draw_links(struct sketch *sketch, bool by_sea, int missed_max)
{
    const struct province_map *map = sketch->canvas->map;
    struct link *links = ARRAY_ZEROED(struct link, map->count * map->count / 2);
    int count = 0;
    for (int a = 0; a < map->count; a++) {
        for (int b = 0; b < a; b++) {
            if (map->crossings[a][b] && (map->regions[a].sea || map->regions[b].sea) == by_sea)
                links[count++] =
                    (struct link){a, b, point_distance(sketch->positions[a], sketch->positions[b])};
        }
    }
    qsort(links, (size_t)count, sizeof *links, compare_links);
    int missed = 0;
    for (int i = 0; i < count; i++)
        missed += missed > missed_max || i >= BORDERS_TRIED_MAX || !draw_link(sketch, links[i]);
    free(links);
    return missed;
}

// How many of the cell and its neighbours are on or next to a region, or past the rim.
static int crowd_at(const struct sketch *sketch, int cell)
{
    int crowd = 0;
    for (int i = 0; i < HEX_DIRECTIONS; i++) {
        int near = sketch->canvas->around[cell][i];
        crowd += near == NOWHERE || sketch->beside[near] != NOWHERE;
    }
    return crowd;
}

// Moves the region's home to the row's best cell, if that costs less than `least`.
static double try_row(struct sketch *sketch, int region, const int *merits, int row, double least)
{
    const struct canvas *canvas = sketch->canvas;
    const double merit_worth = 1e6;
    const double crowd_cost = 40;
    for (int cell = row * canvas->columns; cell < (row + 1) * canvas->columns; cell++) {
        struct point gap =
            point_minus(canvas->board->cells[cell].center, sketch->positions[region]);
        double cost = point_dot(gap, gap) - (merits ? merit_worth * merits[cell] : 0);
        if (cost >= least || sketch->beside[cell] != NOWHERE)
            continue;
        cost += crowd_cost * crowd_at(sketch, cell);
        if (cost < least) {
            least = cost;
            sketch->homes[region] = cell;
        }
    }
    return least;
}

// The free cell nearest to the region's position, of those with the highest merit.
static void settle(struct sketch *sketch, int region, const int *merits)
{
    int rows = sketch->canvas->rows;
    double own_row = sketch->positions[region].y / CANVAS_ROW_HEIGHT;
    int first = (int)fmin(fmax(0, own_row), rows - 1);
    double least = INFINITY;
    for (int i = 0; i < rows; i++) {
        int row = (first + i) % rows;
        bool is_too_far = !merits && (fabs(row - own_row) - 1) * CANVAS_ROW_HEIGHT > sqrt(least);
        if (!is_too_far)
            least = try_row(sketch, region, merits, row, least);
    }
    claim(sketch, sketch->homes[region], region);
}

// Lists the free cells joined to `first`, and notes the regions along their edge.
static int gather_space(const struct sketch *sketch, int first, bool *seen, bool *shores)
{
    int count = 1;
    sketch->path[0] = first;
    seen[first] = true;
    for (int next = 0; next < count; next++) {
        for (int i = 0; i < HEX_DIRECTIONS; i++) {
            int near = sketch->canvas->around[sketch->path[next]][i];
            if (near == NOWHERE || seen[near])
                continue;
            if (sketch->beside[near] >= 0)
                shores[sketch->beside[near]] = true;
            if (sketch->beside[near] == NOWHERE) {
                seen[near] = true;
                sketch->path[count++] = near;
            }
        }
    }
    return count;
}

// The land's arms cut the canvas into spaces. A sea goes in the one that has most of its coasts.
static void settle_sea(struct sketch *sketch, int sea)
{
    const struct province_map *map = sketch->canvas->map;
    int cell_count = sketch->canvas->board->cell_count;
    int *merits = ARRAY_ZEROED(int, cell_count);
    bool *seen = ARRAY_ZEROED(bool, cell_count);
    for (int cell = 0; cell < cell_count; cell++) {
        if (seen[cell] || sketch->beside[cell] != NOWHERE)
            continue;
        bool shores[MAP_REGIONS_MAX] = {0};
        int size = gather_space(sketch, cell, seen, shores);
        int coasts = 0;
        for (int i = 0; i < map->count; i++)
            coasts += shores[i] && map->crossings[sea][i];
        for (int i = 0; i < size; i++)
            merits[sketch->path[i]] = 2 * coasts + (size > CANVAS_PROVINCE_CELLS);
    }
    settle(sketch, sea, merits);
    sketch->canvas->effort_left -= cell_count / CELLS_FLOODED_AN_EFFORT;
    free(seen);
    free(merits);
}

int canvas_sketch(struct canvas *canvas, const struct point *positions, int missed_max)
{
    const struct province_map *map = canvas->map;
    int cell_count = canvas->board->cell_count;
    struct sketch sketch = {.canvas = canvas,
                            .positions = positions,
                            .beside = ARRAY_ZEROED(int, cell_count),
                            .path = ARRAY_ZEROED(int, cell_count)};
    for (int i = 0; i < cell_count; i++)
        canvas->owners[i] = sketch.beside[i] = NOWHERE;
    for (int i = 0; i < map->count; i++) {
        if (!map->regions[i].sea)
            settle(&sketch, i, NULL);
    }
    int missed = draw_links(&sketch, false, missed_max);
    for (int i = 0; i < map->count && missed <= missed_max; i++) {
        if (map->regions[i].sea)
            settle_sea(&sketch, i);
    }
    missed += draw_links(&sketch, true, missed_max - missed);
    free(sketch.path);
    free(sketch.beside);
    return missed;
}
