#include "common/script/heap.h"

#include "common/script/program.h"

enum {
    CHUNK_SIZE = 32 * 1024
};

static size_t class_of(size_t size)
{
    return (size + HEAP_GRAIN - 1) / HEAP_GRAIN;
}

static void *take(struct heap *heap, size_t size)
{
    if (size > HEAP_SMALL_MAX)
        return memory_resize(NULL, size);
    void **list = &heap->free_lists[class_of(size)];
    void *block = *list;
    if (block) {
        *list = *(void **)block;
        return block;
    }
    size = class_of(size) * HEAP_GRAIN;
    if (heap->room_size < size) {
        heap->room = memory_resize(NULL, heap->room_size = CHUNK_SIZE);
        buffer_append(&heap->chunks, &heap->room, sizeof heap->room);
    }
    heap->room_size -= size;
    return heap->room + heap->room_size;
}

static void give_back(struct heap *heap, void *block, size_t size)
{
    if (size > HEAP_SMALL_MAX) {
        free(block);
        return;
    }
    *(void **)block = heap->free_lists[class_of(size)];
    heap->free_lists[class_of(size)] = block;
}

void *heap_resize(struct heap *heap, void *block, size_t old_size, size_t size)
{
    if (block && old_size > HEAP_SMALL_MAX && size > HEAP_SMALL_MAX)
        return memory_resize(block, size);
    void *moved = size > 0 ? take(heap, size) : NULL;
    if (block && moved)
        memcpy(moved, block, old_size < size ? old_size : size);
    if (block)
        give_back(heap, block, old_size);
    return moved;
}

void heap_free(struct heap *heap)
{
    blocks_free(&heap->chunks);
}
