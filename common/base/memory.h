// Allocation that cannot fail: out of memory stops the process, here and nowhere else.
// Release with free().
#pragma once

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define CONTAINER_OF(pointer, type, member) \
    ((type *)(void *)((char *)(pointer)-offsetof(type, member)))

__attribute__((returns_nonnull)) void *memory_zeroed(size_t size);
__attribute__((returns_nonnull)) void *memory_resize(void *block, size_t size);
__attribute__((returns_nonnull)) void *memory_copy(const void *source, size_t size);
__attribute__((returns_nonnull)) char *memory_copy_text(const char *text);

// For what a library allocated.
__attribute__((returns_nonnull)) void *memory_require(void *block);
