#include "server/runtime/memo.h"

#include "common/base/memory.h"

struct kept_text {
    struct map_node node;
    struct buffer text;
    char key[];
};

static void drop_oldest(struct memo *memo)
{
    struct kept_text *oldest = CONTAINER_OF(map_shift(&memo->texts), struct kept_text, node);
    buffer_free(&oldest->text);
    free(oldest);
}

void memo_init(struct memo *memo, size_t capacity)
{
    map_init(&memo->texts);
    memo->capacity = capacity;
}

struct buffer *memo_get(struct memo *memo, const char *key)
{
    struct map_node *node = map_find(&memo->texts, key);
    if (node)
        return &CONTAINER_OF(node, struct kept_text, node)->text;
    if (memo->texts.count == memo->capacity)
        drop_oldest(memo);
    struct kept_text *kept = memory_zeroed(sizeof *kept + strlen(key) + 1);
    memcpy(kept->key, key, strlen(key) + 1);
    map_insert(&memo->texts, &kept->node, kept->key);
    return &kept->text;
}

void memo_free(struct memo *memo)
{
    while (memo->texts.count > 0)
        drop_oldest(memo);
    map_free(&memo->texts);
}
