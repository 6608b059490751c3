#include "server/runtime/dict.h"

#include <sodium.h>
#include <string.h>

#include "common/base/memory.h"

enum {
    FIRST_BUCKET_COUNT = 64
};

static struct dict_node **bucket_of(const struct dict *dict, uint64_t hash)
{
    return &dict->buckets[hash & (dict->bucket_count - 1)];
}

static void add_to_bucket(struct dict *dict, struct dict_node *node)
{
    node->next = *bucket_of(dict, node->hash);
    *bucket_of(dict, node->hash) = node;
}

static void resize(struct dict *dict, size_t bucket_count)
{
    free(dict->buckets);
    dict->buckets = memory_zeroed(bucket_count * sizeof(struct dict_node *));
    dict->bucket_count = bucket_count;
    LIST_EACH (link, &dict->order)
        add_to_bucket(dict, CONTAINER_OF(link, struct dict_node, order));
}

static uint64_t hash_key(const struct dict *dict, const char *key)
{
    uint64_t hash = 0;
    crypto_shorthash((uint8_t *)&hash, (const uint8_t *)key, strlen(key), dict->secret);
    return hash;
}

void dict_init(struct dict *dict)
{
    *dict = (struct dict){0};
    list_init(&dict->order);
    randombytes_buf(dict->secret, sizeof dict->secret);
    resize(dict, FIRST_BUCKET_COUNT);
}

void dict_free(struct dict *dict)
{
    free(dict->buckets);
}

struct dict_node *dict_find(struct dict *dict, const char *key)
{
    uint64_t hash = hash_key(dict, key);
    for (struct dict_node *node = *bucket_of(dict, hash); node; node = node->next) {
        if (node->hash == hash && strcmp(node->key, key) == 0) {
            list_remove(&node->order);
            list_append(&dict->order, &node->order);
            return node;
        }
    }
    return NULL;
}

void dict_insert(struct dict *dict, struct dict_node *node, const char *key)
{
    if (++dict->count > dict->bucket_count)
        resize(dict, dict->bucket_count * 2);
    node->key = key;
    node->hash = hash_key(dict, key);
    add_to_bucket(dict, node);
    list_append(&dict->order, &node->order);
}

void dict_remove(struct dict *dict, struct dict_node *node)
{
    struct dict_node **place = bucket_of(dict, node->hash);
    while (*place != node)
        place = &(*place)->next;
    *place = node->next;
    list_remove(&node->order);
    dict->count--;
}

struct dict_node *dict_shift(struct dict *dict)
{
    if (dict->count == 0)
        return NULL;
    struct dict_node *node = CONTAINER_OF(dict->order.next, struct dict_node, order);
    dict_remove(dict, node);
    return node;
}
