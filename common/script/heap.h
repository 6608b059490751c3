// An interpreter's memory. Each run makes and drops many small tables, which malloc is slow at.
#pragma once

#include "common/base/buffer.h"

enum {
    HEAP_GRAIN = 16,
    HEAP_SMALL_MAX = 512
};

// Zeroed, it is ready.
struct heap {
    void *free_lists[HEAP_SMALL_MAX / HEAP_GRAIN + 1];
    char *room; // what is left of the newest chunk
    size_t room_size;
    struct buffer chunks;
};

// As realloc, but it must be told the block's size. A `size` of 0 frees it.
void *heap_resize(struct heap *heap, void *block, size_t old_size, size_t size);
void heap_free(struct heap *heap);
