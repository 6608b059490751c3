#include "server/runtime/map.h"

#include <sodium.h>
#include <string.h>

#include "common/base/memory.h"

enum {
    FIRST_BUCKET_COUNT = 64
};

static struct map_node **bucket_of(const struct map *map, uint64_t hash)
{
    return &map->buckets[hash & (map->bucket_count - 1)];
}

static void add_to_bucket(struct map *map, struct map_node *node)
{
    node->next = *bucket_of(map, node->hash);
    *bucket_of(map, node->hash) = node;
}

static void resize(struct map *map, size_t bucket_count)
{
    free(map->buckets);
    map->buckets = memory_zeroed(bucket_count * sizeof(struct map_node *));
    map->bucket_count = bucket_count;
    LIST_EACH (link, &map->order)
        add_to_bucket(map, CONTAINER_OF(link, struct map_node, order));
}

static uint64_t hash_key(const struct map *map, const char *key)
{
    uint64_t hash = 0;
    crypto_shorthash((uint8_t *)&hash, (const uint8_t *)key, strlen(key), map->secret);
    return hash;
}

void map_init(struct map *map)
{
    *map = (struct map){0};
    list_init(&map->order);
    randombytes_buf(map->secret, sizeof map->secret);
    resize(map, FIRST_BUCKET_COUNT);
}

void map_free(struct map *map)
{
    free(map->buckets);
}

struct map_node *map_find(struct map *map, const char *key)
{
    uint64_t hash = hash_key(map, key);
    for (struct map_node *node = *bucket_of(map, hash); node; node = node->next) {
        if (node->hash == hash && strcmp(node->key, key) == 0) {
            list_remove(&node->order);
            list_append(&map->order, &node->order);
            return node;
        }
    }
    return NULL;
}

void map_insert(struct map *map, struct map_node *node, const char *key)
{
    if (++map->count > map->bucket_count)
        resize(map, map->bucket_count * 2);
    node->key = key;
    node->hash = hash_key(map, key);
    add_to_bucket(map, node);
    list_append(&map->order, &node->order);
}

void map_remove(struct map *map, struct map_node *node)
{
    struct map_node **place = bucket_of(map, node->hash);
    while (*place != node)
        place = &(*place)->next;
    *place = node->next;
    list_remove(&node->order);
    map->count--;
}

struct map_node *map_shift(struct map *map)
{
    if (map->count == 0)
        return NULL;
    struct map_node *node = CONTAINER_OF(map->order.next, struct map_node, order);
    map_remove(map, node);
    return node;
}
