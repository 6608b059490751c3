// An intrusive hash map with string keys, which also keeps its nodes in order of use, so that it
// can serve as a cache. The hash is keyed, so callers cannot choose keys that collide.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "server/runtime/list.h"

struct dict_node {
    struct list order;
    struct dict_node *next;
    const char *key; // lives as long as the node
    uint64_t hash;
};

struct dict {
    struct list order; // least recently used first
    struct dict_node **buckets;
    size_t bucket_count;
    size_t count;
    uint8_t secret[16];
};

void dict_init(struct dict *dict);
// The nodes are the caller's to free.
void dict_free(struct dict *dict);

// Counts as a use.
struct dict_node *dict_find(struct dict *dict, const char *key);
// The key must not be there yet.
void dict_insert(struct dict *dict, struct dict_node *node, const char *key);
void dict_remove(struct dict *dict, struct dict_node *node);
// Removes and returns the least recently used node, or NULL.
struct dict_node *dict_shift(struct dict *dict);
