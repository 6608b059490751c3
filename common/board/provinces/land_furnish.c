// Terrain follows the height of the ground. Resources are dealt evenly, and kept apart.
#include "common/board/provinces/land.h"

// In hundredths, of the provinces or of the borders between them.
enum {
    RUGGED_SHARE = 35,
    MOUNTAIN_SHARE = 11,
    HILL_SHARE = 13,
    SWAPS_A_PROVINCE = 40
};

struct provinces {
    int plots[PLOTS_MAX];
    int count;
};

static void make_rugged(struct land *land, const struct provinces *provinces)
{
    for (int i = 0; i < provinces->count; i++) {
        struct plot *plot = &land->plots[provinces->plots[i]];
        int higher = 0;
        for (int j = 0; j < provinces->count; j++)
            higher += land->plots[provinces->plots[j]].height > plot->height;
        plot->rugged = higher * 100 < provinces->count * RUGGED_SHARE;
    }
}

static int count_passes(const struct land *land, int plot)
{
    int passes = 0;
    for (int i = 0; i < land->plot_count; i++)
        passes += land->crossings[plot][i] && land->crossings[plot][i] != CROSSING_MOUNTAINS &&
                  !land->plots[i].water;
    return passes;
}

// Mountains cannot be crossed, so they leave a way round, and leave no province a dead end.
static bool raise_ridge(struct land *land, int a, int b, enum crossing ridge)
{
    land->crossings[a][b] = land->crossings[b][a] = (uint8_t)ridge;
    if (ridge == CROSSING_HILLS ||
        (count_passes(land, a) >= 2 && count_passes(land, b) >= 2 && land_walks(land, a, b)))
        return true;
    land->crossings[a][b] = land->crossings[b][a] = CROSSING_OPEN;
    return false;
}

static void raise_ridges(struct land *land, const struct provinces *provinces, enum crossing ridge,
                         int share)
{
    int sides = 0;
    for (int i = 0; i < provinces->count; i++) {
        for (int j = 0; j < provinces->count; j++)
            sides += land->crossings[provinces->plots[i]][provinces->plots[j]] != CROSSING_NONE;
    }
    int wanted = (sides / 2 * share + 99) / 100;
    for (int trial = 0; wanted > 0 && trial < 20 * provinces->count * provinces->count; trial++) {
        int a = provinces->plots[quick_below(land->rng, provinces->count)];
        int b = provinces->plots[quick_below(land->rng, provinces->count)];
        int ruggedness = land->plots[a].rugged + land->plots[b].rugged;
        if (land->crossings[a][b] == CROSSING_OPEN && quick_below(land->rng, 9) <= 4 * ruggedness)
            wanted -= raise_ridge(land, a, b, ridge);
    }
}

static int count_alike(const struct land *land, int plot)
{
    int alike = 0;
    for (int i = 0; i < land->plot_count; i++)
        alike += land->crossings[plot][i] && !land->plots[i].water &&
                 land->plots[i].resource == land->plots[plot].resource;
    return alike;
}

static void swap_resources(struct plot *a, struct plot *b)
{
    enum region_resource resource = a->resource;
    a->resource = b->resource;
    b->resource = resource;
}

static void deal_resources(struct land *land, const struct provinces *provinces)
{
    for (int i = 0; i < provinces->count; i++)
        land->plots[provinces->plots[i]].resource = (enum region_resource)(i % RESOURCE_COUNT);
    for (int i = 0; i < SWAPS_A_PROVINCE * provinces->count; i++) {
        int a = provinces->plots[quick_below(land->rng, provinces->count)];
        int b = provinces->plots[quick_below(land->rng, provinces->count)];
        int before = count_alike(land, a) + count_alike(land, b);
        swap_resources(&land->plots[a], &land->plots[b]);
        if (count_alike(land, a) + count_alike(land, b) > before)
            swap_resources(&land->plots[a], &land->plots[b]);
    }
}

void land_furnish(struct land *land)
{
    struct provinces provinces = {0};
    for (int i = 0; i < land->plot_count; i++) {
        if (!land->plots[i].water)
            provinces.plots[provinces.count++] = i;
    }
    make_rugged(land, &provinces);
    raise_ridges(land, &provinces, CROSSING_MOUNTAINS, MOUNTAIN_SHARE);
    raise_ridges(land, &provinces, CROSSING_HILLS, HILL_SHARE);
    deal_resources(land, &provinces);
}
