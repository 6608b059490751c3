#include "server/runtime/arena.h"

#include "common/base/memory.h"

struct arena_block {
    struct arena_block *older;
    max_align_t data[];
};

void *arena_alloc(struct arena *arena, size_t size)
{
    struct arena_block *block = memory_zeroed(sizeof *block + size);
    block->older = arena->newest;
    arena->newest = block;
    return block->data;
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
}
