// A map being invented. The board is divided into plots of about one size; each becomes a province,
// or part of a sea.
#pragma once

#include "common/base/random.h"
#include "common/board/provinces/province_map.h"

enum {
    PLOTS_MAX = 2 * MAP_PROVINCES_MAX
};

struct plot {
    struct point center; // from -1 to 1 each way
    bool on_rim;
    bool water;
    bool island;
    bool rugged;
    int sea; // for water, which sea it is part of
    double height;
    enum region_resource resource;
};

struct land {
    struct board *board;
    struct quick_rng *rng;
    int *owners; // each cell's plot
    int plot_count;
    struct plot plots[PLOTS_MAX];
    uint8_t crossings[PLOTS_MAX][PLOTS_MAX];
};

// The steps, in order.
void land_divide(struct land *land);
// False if these plots leave no way to have that many provinces.
bool land_flood(struct land *land, int province_count);
void land_furnish(struct land *land);

// Whether the provinces that `from` reaches, crossing no mountains, include `to`.
bool land_walks(const struct land *land, int from, int to);
