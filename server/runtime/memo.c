#include "server/runtime/memo.h"

#include "common/base/memory.h"

enum {
    TEXTS_MAX = 32
};

struct kept_text {
    struct map_node node;
    struct buffer text;
    char key[];
};

static void drop_oldest(struct map *memo)
{
    struct kept_text *oldest = CONTAINER_OF(map_shift(memo), struct kept_text, node);
    buffer_free(&oldest->text);
    free(oldest);
}

struct buffer *memo_get(struct map *memo, const char *key)
{
    struct map_node *node = map_find(memo, key);
    if (node)
        return &CONTAINER_OF(node, struct kept_text, node)->text;
    if (memo->count == TEXTS_MAX)
        drop_oldest(memo);
    struct kept_text *kept = memory_zeroed(sizeof *kept + strlen(key) + 1);
    memcpy(kept->key, key, strlen(key) + 1);
    map_insert(memo, &kept->node, kept->key);
    return &kept->text;
}

void memo_free(struct map *memo)
{
    while (memo->count > 0)
        drop_oldest(memo);
    map_free(memo);
}
