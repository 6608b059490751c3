#include "common/base/memory.h"

#include <string.h>

void *memory_require(void *block)
{
    if (!block)
        abort();
    return block;
}

void *memory_zeroed(size_t size)
{
    return memory_require(calloc(1, size ? size : 1));
}

void *memory_resize(void *block, size_t size)
{
    return memory_require(realloc(block, size ? size : 1));
}

void *memory_copy(const void *source, size_t size)
{
    void *copy = memory_resize(NULL, size);
    return size ? memcpy(copy, source, size) : copy;
}

char *memory_copy_text(const char *text)
{
    return memory_copy(text, strlen(text) + 1);
}
