// Plots grow from seeds, which are moved to their middles a few times (Lloyd's relaxation).
#include "common/board/arrays.h"
#include "common/board/provinces/land.h"

enum {
    RELAXATIONS = 3,
    SEED_TRIALS = 12
};

struct claim {
    int cell;
    int plot;
    double distance;
};

struct division {
    struct land *land;
    int seeds[PLOTS_MAX];
    struct claim *claims;
    int claim_count;
};

static struct point center_of(const struct division *division, int cell)
{
    return division->land->board->cells[cell].center;
}

// Each seed is the furthest from the others, of a few cells taken at random.
static void sow(struct division *division)
{
    struct land *land = division->land;
    for (int plot = 0; plot < land->plot_count; plot++) {
        double furthest = 0;
        for (int trial = 0; trial < SEED_TRIALS || furthest == 0; trial++) {
            int cell = quick_below(land->rng, land->board->cell_count);
            double room = INFINITY;
            for (int i = 0; i < plot; i++)
                room = fmin(room, point_distance(center_of(division, cell),
                                                 center_of(division, division->seeds[i])));
            if (room > furthest) {
                furthest = room;
                division->seeds[plot] = cell;
            }
        }
    }
}

static void claim_round(struct division *division, int cell, int plot)
{
    const struct board_cell *from = &division->land->board->cells[cell];
    struct point seed = center_of(division, division->seeds[plot]);
    for (int i = 0; i < from->neighbour_count; i++) {
        int next = from->neighbours[i];
        if (division->land->owners[next] == NOWHERE)
            ARRAY_PUSH(division->claims, division->claim_count,
                       (struct claim){next, plot, point_distance(center_of(division, next), seed)});
    }
}

static int compare_claims(const void *first, const void *second)
{
    const struct claim *a = first;
    const struct claim *b = second;
    if (fabs(a->distance - b->distance) > POINT_TOLERANCE)
        return a->distance < b->distance ? -1 : 1;
    return a->plot != b->plot ? a->plot - b->plot : a->cell - b->cell;
}

// A ring at a time, so that every plot is in one piece. The nearest seed wins a disputed cell.
static void grow(struct division *division)
{
    struct land *land = division->land;
    for (int i = 0; i < land->board->cell_count; i++)
        land->owners[i] = NOWHERE;
    for (int plot = 0; plot < land->plot_count; plot++)
        ARRAY_PUSH(division->claims, division->claim_count,
                   (struct claim){division->seeds[plot], plot, 0});
    for (int next = 0; next < division->claim_count;) {
        int ring_end = division->claim_count;
        qsort(division->claims + next, (size_t)(ring_end - next), sizeof(struct claim),
              compare_claims);
        for (; next < ring_end; next++) {
            struct claim claim = division->claims[next];
            if (land->owners[claim.cell] != NOWHERE)
                continue;
            land->owners[claim.cell] = claim.plot;
            claim_round(division, claim.cell, claim.plot);
        }
    }
    division->claim_count = 0;
}

static void move_seeds(struct division *division)
{
    const struct land *land = division->land;
    struct point sums[PLOTS_MAX] = {0};
    int sizes[PLOTS_MAX] = {0};
    for (int cell = 0; cell < land->board->cell_count; cell++) {
        int plot = land->owners[cell];
        sums[plot] = point_add(sums[plot], center_of(division, cell));
        sizes[plot]++;
    }
    for (int cell = 0; cell < land->board->cell_count; cell++) {
        int plot = land->owners[cell];
        struct point middle = point_scale(sums[plot], 1.0 / sizes[plot]);
        if (point_distance(center_of(division, cell), middle) + POINT_TOLERANCE <
            point_distance(center_of(division, division->seeds[plot]), middle))
            division->seeds[plot] = cell;
    }
}

static void survey(const struct division *division)
{
    struct land *land = division->land;
    struct box box = board_box(land->board);
    struct point half = point_scale(point_minus(box.max, box.min), 0.5);
    for (int plot = 0; plot < land->plot_count; plot++) {
        struct point at = point_minus(center_of(division, division->seeds[plot]), box.min);
        land->plots[plot].center = (struct point){at.x / half.x - 1, at.y / half.y - 1};
    }
    for (int i = 0; i < land->board->border_count; i++) {
        const int *cells = land->board->borders[i].cells;
        int a = land->owners[cells[0]];
        int b = cells[1] == NOWHERE ? NOWHERE : land->owners[cells[1]];
        if (b == NOWHERE)
            land->plots[a].on_rim = true;
        else if (a != b)
            land->crossings[a][b] = land->crossings[b][a] = CROSSING_OPEN;
    }
}

void land_divide(struct land *land)
{
    struct division division = {.land = land};
    sow(&division);
    grow(&division);
    for (int i = 0; i < RELAXATIONS; i++) {
        move_seeds(&division);
        grow(&division);
    }
    survey(&division);
    free(division.claims);
}
