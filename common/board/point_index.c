#include "common/board/point_index.h"

#include "common/base/memory.h"
#include "common/base/random.h"

// Points are hashed by the square of a fine grid that they lie in.
#define GRID_STEP (16 * POINT_TOLERANCE)

struct point_slot {
    struct point point;
    int number;
    bool taken;
};

static int64_t grid_line(double coordinate)
{
    return (int64_t)floor(coordinate / GRID_STEP + 0.5);
}

static size_t first_slot(const struct point_index *index, int64_t column, int64_t row)
{
    struct quick_rng mixer = {((uint64_t)column << 32) + (uint64_t)row};
    return (size_t)quick_next(&mixer) & (index->capacity - 1);
}

int point_index_find(const struct point_index *index, struct point point)
{
    if (index->count == 0)
        return -1;
    int64_t last_column = grid_line(point.x + POINT_TOLERANCE);
    int64_t last_row = grid_line(point.y + POINT_TOLERANCE);
    for (int64_t column = grid_line(point.x - POINT_TOLERANCE); column <= last_column; column++) {
        for (int64_t row = grid_line(point.y - POINT_TOLERANCE); row <= last_row; row++) {
            size_t at = first_slot(index, column, row);
            for (; index->slots[at].taken; at = (at + 1) & (index->capacity - 1)) {
                if (point_same(index->slots[at].point, point))
                    return index->slots[at].number;
            }
        }
    }
    return -1;
}

static void put(struct point_index *index, struct point_slot slot)
{
    size_t at = first_slot(index, grid_line(slot.point.x), grid_line(slot.point.y));
    while (index->slots[at].taken)
        at = (at + 1) & (index->capacity - 1);
    index->slots[at] = slot;
}

static void grow(struct point_index *index)
{
    struct point_index old = *index;
    index->capacity = old.capacity ? old.capacity * 2 : 64;
    index->slots = memory_zeroed(index->capacity * sizeof *index->slots);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].taken)
            put(index, old.slots[i]);
    }
    free(old.slots);
}

void point_index_add(struct point_index *index, struct point point, int number)
{
    if (index->count * 3 >= index->capacity * 2)
        grow(index);
    put(index, (struct point_slot){point, number, true});
    index->count++;
}

void point_index_free(struct point_index *index)
{
    free(index->slots);
    *index = (struct point_index){0};
}
