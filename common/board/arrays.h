// Arrays that need no capacity beside their count: they double whenever it is a power of two.
#pragma once

#include "common/base/memory.h"

// The array, with room for one more item.
static inline void *array_with_room(void *items, int count, size_t item_size)
{
    const int least = 4;
    if (!items)
        return memory_resize(NULL, (size_t)least * item_size);
    if (count < least || (count & (count - 1)) != 0)
        return items;
    return memory_resize(items, 2 * (size_t)count * item_size);
}

// Appends an item, and raises the count.
#define ARRAY_PUSH(items, count, ...)                          \
    ((items) = array_with_room(items, count, sizeof *(items)), \
     (void)((items)[(count)++] = __VA_ARGS__))

#define ARRAY_ZEROED(type, count) ((type *)memory_zeroed((size_t)(count) * sizeof(type)))
