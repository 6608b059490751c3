#include "server/runtime/arena.h"

#include "common/base/memory.h"

// At first each allocation is a block of its own, which a sanitizer can guard. Later small ones
// share blocks, so that the rows of a long history are quick to free.
enum {
    OWN_BLOCKS_MAX = 256,
    SMALL_SIZE_MAX = 2048,
    SHARED_BLOCK_SIZE = 64 * 1024
};

struct arena_block {
    struct arena_block *older;
    max_align_t data[];
};

static void *add_block(struct arena *arena, size_t size)
{
    struct arena_block *block = memory_zeroed(sizeof *block + size);
    block->older = arena->newest;
    arena->newest = block;
    arena->block_count++;
    return block->data;
}

void *arena_alloc(struct arena *arena, size_t size)
{
    if (arena->block_count < OWN_BLOCKS_MAX || size > SMALL_SIZE_MAX)
        return add_block(arena, size);
    size_t aligned_size = (size / _Alignof(max_align_t) + 1) * _Alignof(max_align_t);
    if (aligned_size > arena->spare_size) {
        arena->spare = add_block(arena, SHARED_BLOCK_SIZE);
        arena->spare_size = SHARED_BLOCK_SIZE;
    }
    void *room = arena->spare;
    arena->spare += aligned_size;
    arena->spare_size -= aligned_size;
    return room;
}

struct bytes arena_copy(struct arena *arena, struct bytes source)
{
    char *copy = arena_alloc(arena, source.size + 1);
    if (source.size > 0)
        memcpy(copy, source.data, source.size);
    return (struct bytes){copy, source.size};
}

const char *arena_copy_text(struct arena *arena, const char *text)
{
    return text ? arena_copy(arena, (struct bytes){text, strlen(text)}).data : NULL;
}

void arena_free(struct arena *arena)
{
    while (arena->newest) {
        struct arena_block *block = arena->newest;
        arena->newest = block->older;
        free(block);
    }
    *arena = (struct arena){0};
}
