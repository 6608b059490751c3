#include "server/runtime/memo.h"

#include "common/base/memory.h"

struct kept_text {
    struct dict_node node;
    struct buffer text;
    size_t counted; // in the memo's bytes
    char key[];
};

static void drop_oldest(struct memo *memo)
{
    struct kept_text *oldest = CONTAINER_OF(dict_shift(&memo->texts), struct kept_text, node);
    memo->bytes -= oldest->counted;
    buffer_free(&oldest->text);
    free(oldest);
}

void memo_init(struct memo *memo, size_t count_max, size_t bytes_max)
{
    *memo = (struct memo){.count_max = count_max, .bytes_max = bytes_max};
    dict_init(&memo->texts);
}

static void count_last_given(struct memo *memo)
{
    struct kept_text *kept = memo->last_given;
    if (!kept)
        return;
    memo->bytes = memo->bytes - kept->counted + kept->text.capacity;
    kept->counted = kept->text.capacity;
    while (memo->bytes > memo->bytes_max)
        drop_oldest(memo);
}

static struct buffer *find(struct memo *memo, const char *key)
{
    count_last_given(memo);
    struct dict_node *node = dict_find(&memo->texts, key);
    memo->last_given = node ? CONTAINER_OF(node, struct kept_text, node) : NULL;
    return node ? &memo->last_given->text : NULL;
}

static struct buffer *add(struct memo *memo, const char *key)
{
    if (memo->texts.count == memo->count_max)
        drop_oldest(memo);
    size_t key_size = strlen(key) + 1;
    struct kept_text *kept = memory_resize(NULL, sizeof *kept + key_size);
    kept->text = (struct buffer){0};
    kept->counted = 0;
    memo->last_given = kept;
    memcpy(kept->key, key, key_size);
    dict_insert(&memo->texts, &kept->node, kept->key);
    return &kept->text;
}

struct buffer *memo_get(struct memo *memo, const char *key)
{
    struct buffer *text = find(memo, key);
    return text ? text : add(memo, key);
}

struct buffer *memo_get_if_repeated(struct memo *memo, const char *key)
{
    struct buffer *text = find(memo, key);
    if (!text)
        add(memo, key);
    return text;
}

void memo_clear(struct memo *memo)
{
    memo->last_given = NULL;
    while (memo->texts.count > 0)
        drop_oldest(memo);
}

void memo_free(struct memo *memo)
{
    memo_clear(memo);
    dict_free(&memo->texts);
}
