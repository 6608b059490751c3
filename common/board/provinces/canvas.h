// The fine grid of hexes that a layout is drawn on. A cell belongs to a region, or to the wilds
// (NOWHERE), and regions that are no neighbours never touch.
#pragma once

#include "common/base/random.h"
#include "common/board/hex.h"
#include "common/board/provinces/province_map.h"

#define CANVAS_ROW_HEIGHT 1.7320508075688773 // in lengths of a cell's side

enum {
    CANVAS_PROVINCE_CELLS = 80 // the size that provinces grow to
};

struct canvas {
    const struct province_map *map;
    struct board *board;
    int columns;
    int rows;
    int (*around)[HEX_DIRECTIONS]; // each cell's neighbours, clockwise; NOWHERE past the rim
    struct hex *hexes;
    int *owners;
    int effort_left; // in cells that a search for an arm looks round from
    bool short_arms; // provinces that lie far apart are left unjoined
};

static inline int canvas_owner(const struct canvas *canvas, int cell)
{
    return cell == NOWHERE ? NOWHERE : canvas->owners[cell];
}

static inline bool canvas_may_touch(const struct canvas *canvas, int a, int b)
{
    return a == b || a == NOWHERE || b == NOWHERE || canvas->map->crossings[a][b];
}

static inline bool canvas_may_hold(const struct canvas *canvas, int cell, int region)
{
    for (int i = 0; i < HEX_DIRECTIONS; i++) {
        if (!canvas_may_touch(canvas, region, canvas_owner(canvas, canvas->around[cell][i])))
            return false;
    }
    return true;
}

// Clears the canvas, gives each region a cell near its position, and runs a thin arm from it to
// each neighbour. Returns how many borders found no way, but stops trying after `missed_max`, or
// once the effort is spent.
int canvas_sketch(struct canvas *canvas, const struct point *positions, int missed_max);
// Swells the sketch into round provinces of one size, and open seas. No border is lost.
void canvas_swell(struct canvas *canvas, struct quick_rng *rng);
