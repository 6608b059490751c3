// Finds a number by its point, to within POINT_TOLERANCE, in constant time. Zeroed, it is empty.
#pragma once

#include <stddef.h>

#include "common/board/geometry.h"

struct point_index {
    struct point_slot *slots;
    size_t capacity;
    size_t count;
};

// The number, or -1.
int point_index_find(const struct point_index *index, struct point point);
void point_index_add(struct point_index *index, struct point point, int number);
void point_index_free(struct point_index *index);
