// An intrusive hash map with string keys, which also keeps its nodes in order of use, so that it
// can serve as a cache. The hash is keyed, so callers cannot choose keys that collide.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "server/runtime/list.h"

struct map_node {
    struct list order;
    struct map_node *next;
    const char *key; // lives as long as the node
    uint64_t hash;
};

struct map {
    struct list order; // least recently used first
    struct map_node **buckets;
    size_t bucket_count;
    size_t count;
    uint8_t secret[16];
};

void map_init(struct map *map);
// The nodes are the caller's to free.
void map_free(struct map *map);

// Counts as a use.
struct map_node *map_find(struct map *map, const char *key);
// The key must not be there yet.
void map_insert(struct map *map, struct map_node *node, const char *key);
void map_remove(struct map *map, struct map_node *node);
// Removes and returns the least recently used node, or NULL.
struct map_node *map_shift(struct map *map);
