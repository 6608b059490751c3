// Water cuts off two islands, fills a lake or two, and then rises until enough provinces are left.
#include "common/board/provinces/land.h"

enum {
    ISLANDS_FROM = 20, // provinces
    SMALLER_ISLAND = 2,
    LARGER_ISLAND = 3,
    PROVINCES_A_LAKE = 24,
    PLOTS_A_SEA = 8,
    WAVES = 4
};

static void walk(const struct land *land, int from, bool *reached)
{
    reached[from] = true;
    for (int to = 0; to < land->plot_count; to++) {
        int crossing = land->crossings[from][to];
        if (crossing && crossing != CROSSING_MOUNTAINS && !land->plots[to].water && !reached[to])
            walk(land, to, reached);
    }
}

bool land_walks(const struct land *land, int from, int to)
{
    bool reached[PLOTS_MAX] = {0};
    walk(land, from, reached);
    return reached[to];
}

static bool is_mainland(const struct plot *plot)
{
    return !plot->water && !plot->island;
}

static bool mainland_is_whole(const struct land *land)
{
    bool reached[PLOTS_MAX] = {0};
    int pieces = 0;
    for (int i = 0; i < land->plot_count; i++) {
        if (is_mainland(&land->plots[i]) && !reached[i]) {
            walk(land, i, reached);
            pieces++;
        }
    }
    return pieces == 1;
}

// A few long waves make hills and valleys, and the ground falls toward the rim.
static void raise_ground(struct land *land)
{
    for (int wave = 0; wave < WAVES; wave++) {
        double bearing = 360 * quick_fraction(land->rng);
        struct point way = point_toward(bearing, 2 + 5 * quick_fraction(land->rng));
        double phase = 2 * M_PI * quick_fraction(land->rng);
        for (int i = 0; i < land->plot_count; i++)
            land->plots[i].height += sin(point_dot(land->plots[i].center, way) + phase) / WAVES;
    }
}

static double level_of(const struct plot *plot)
{
    return plot->height - point_dot(plot->center, plot->center) - (plot->on_rim ? 0.3 : 0);
}

static bool borders(const struct land *land, int plot, bool (*sort)(const struct plot *))
{
    for (int i = 0; i < land->plot_count; i++) {
        if (land->crossings[plot][i] && sort(&land->plots[i]))
            return true;
    }
    return false;
}

static bool is_island(const struct plot *plot)
{
    return plot->island;
}

static bool is_water_or_rim(const struct plot *plot)
{
    return plot->water || plot->on_rim;
}

static void make_island(struct land *land, struct point spot, int size)
{
    for (int made = 0; made < size; made++) {
        int nearest = NOWHERE;
        for (int i = 0; i < land->plot_count; i++) {
            if (is_mainland(&land->plots[i]) && (made == 0 || borders(land, i, is_island)) &&
                (nearest == NOWHERE || point_distance(land->plots[i].center, spot) <
                                           point_distance(land->plots[nearest].center, spot)))
                nearest = i;
        }
        if (nearest != NOWHERE)
            land->plots[nearest].island = true;
    }
    for (int i = 0; i < land->plot_count; i++)
        land->plots[i].water |= !land->plots[i].island && borders(land, i, is_island);
}

// Floods the lowest plot that the mainland can do without. A lake must lie well inland.
static bool flood_lowest(struct land *land, bool as_lake)
{
    bool passed_over[PLOTS_MAX] = {0};
    for (;;) {
        int lowest = NOWHERE;
        for (int i = 0; i < land->plot_count; i++) {
            const struct plot *plot = &land->plots[i];
            if (is_mainland(plot) && !passed_over[i] &&
                (lowest == NOWHERE || level_of(plot) < level_of(&land->plots[lowest])) &&
                !(as_lake && (plot->on_rim || borders(land, i, is_water_or_rim))))
                lowest = i;
        }
        if (lowest == NOWHERE)
            return false;
        land->plots[lowest].water = true;
        if (mainland_is_whole(land))
            return true;
        land->plots[lowest].water = false;
        passed_over[lowest] = true;
    }
}

static int count_provinces(const struct land *land)
{
    int count = 0;
    for (int i = 0; i < land->plot_count; i++)
        count += !land->plots[i].water;
    return count;
}

static bool is_dry(const struct plot *plot)
{
    return !plot->water;
}

static void gather_sea(struct land *land, int first, int sea)
{
    int members[PLOTS_A_SEA] = {first};
    land->plots[first].sea = sea;
    for (int next = 0, count = 1; next < count; next++) {
        for (int i = 0; i < land->plot_count && count < PLOTS_A_SEA; i++) {
            struct plot *plot = &land->plots[i];
            if (land->crossings[members[next]][i] && plot->water && plot->sea == NOWHERE) {
                plot->sea = sea;
                members[count++] = i;
            }
        }
    }
}

// Whether a sea that began here would be more than a scrap of another.
static bool starts_sea(const struct land *land, int plot)
{
    for (int i = 0; i < land->plot_count; i++) {
        if (land->crossings[plot][i] && land->plots[i].water && land->plots[i].sea != NOWHERE)
            return false;
    }
    return land->plots[plot].water && land->plots[plot].sea == NOWHERE &&
           borders(land, plot, is_dry);
}

static bool share_out_water(struct land *land)
{
    int seas = 0;
    for (int i = 0; i < land->plot_count; i++)
        land->plots[i].sea = NOWHERE;
    for (int i = 0; i < land->plot_count; i++) {
        if (starts_sea(land, i))
            gather_sea(land, i, seas++);
    }
    for (bool spreading = true; spreading;) {
        spreading = false;
        for (int i = 0; i < land->plot_count; i++) {
            struct plot *plot = &land->plots[i];
            for (int j = 0; j < land->plot_count && plot->water && plot->sea == NOWHERE; j++) {
                plot->sea = land->crossings[i][j] ? land->plots[j].sea : NOWHERE;
                spreading |= plot->sea != NOWHERE;
            }
        }
    }
    return seas <= MAP_SEAS_MAX;
}

bool land_flood(struct land *land, int province_count)
{
    raise_ground(land);
    if (province_count >= ISLANDS_FROM) {
        double bearing = 45 + 90 * quick_below(land->rng, 4);
        make_island(land, point_toward(bearing, 1.2), SMALLER_ISLAND);
        make_island(land, point_toward(bearing + 90 * (1 + quick_below(land->rng, 3)), 1.2),
                    LARGER_ISLAND);
    }
    int lakes = province_count / PROVINCES_A_LAKE;
    for (int left = count_provinces(land); left > province_count; left--) {
        bool lake_due = left - province_count <= lakes;
        if (!(lake_due && flood_lowest(land, true)) && !flood_lowest(land, false))
            return false;
    }
    return count_provinces(land) == province_count && mainland_is_whole(land) &&
           share_out_water(land);
}
