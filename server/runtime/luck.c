#include "server/runtime/luck.h"

#include <sodium.h>

void luck_draw(void *bytes, size_t size)
{
    randombytes_buf(bytes, size);
}
