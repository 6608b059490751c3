// Linked into the tests' servers in place of luck_draw. If TEST_LUCK is set, each draw follows from
// that text and the number of draws before it.
#include <assert.h>
#include <sodium.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "server/runtime/ids.h"

void __real_luck_draw(void *bytes, size_t size);
void __wrap_luck_draw(void *bytes, size_t size);

void __wrap_luck_draw(void *bytes, size_t size)
{
    static atomic_uint draws;
    const char *stream = getenv("TEST_LUCK");
    if (!stream) {
        __real_luck_draw(bytes, size);
        return;
    }
    unsigned draw = draws++;
    struct bytes parts[] = {{stream, strlen(stream)}, {(const char *)&draw, sizeof draw}};
    char key[DIGEST_SIZE];
    static_assert(sizeof key > randombytes_SEEDBYTES, "A digest is long enough to be a seed.");
    digest_parts(key, parts, 2);
    randombytes_buf_deterministic(bytes, size, (const unsigned char *)key);
}
