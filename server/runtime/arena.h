// Allocations that are freed together, such as all that one request needs. A zeroed arena is ready.
// One thread at a time may use it.
#pragma once

#include "common/base/buffer.h"

struct arena {
    struct arena_block *newest;
    size_t block_count;
    char *spare; // what is left of the last shared block
    size_t spare_size;
};

// Zeroed.
__attribute__((returns_nonnull)) void *arena_alloc(struct arena *arena, size_t size);
// A copy, followed by a NUL.
struct bytes arena_copy(struct arena *arena, struct bytes source);
// NULL stays NULL.
const char *arena_copy_text(struct arena *arena, const char *text);
void arena_free(struct arena *arena);
