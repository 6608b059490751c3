#include "server/runtime/map.h"

#include <stdio.h>

#include "common/base/random.h"
#include "tests/unit/support/test.h"

enum {
    KEYS = 1000
};

TEST(it_agrees_with_an_array_through_growth_and_removal)
{
    static struct {
        struct map_node node;
        char key[8];
        bool present;
    } entries[KEYS];
    struct map map;
    map_init(&map);
    struct quick_rng rng = {1};
    size_t count = 0;
    for (int step = 0; step < 10 * KEYS; step++) {
        int i = quick_below(&rng, KEYS);
        char key[8];
        snprintf(key, sizeof key, "%d", i);
        ck_assert_ptr_eq(map_find(&map, key), entries[i].present ? &entries[i].node : NULL);
        if (entries[i].present)
            map_remove(&map, &entries[i].node);
        else
            map_insert(&map, &entries[i].node, memcpy(entries[i].key, key, sizeof key));
        entries[i].present = !entries[i].present;
        count = entries[i].present ? count + 1 : count - 1;
        ck_assert_uint_eq(map.count, count);
    }
    ck_assert_uint_ge(map.bucket_count, count);
    map_free(&map);
}

TEST(the_least_recently_used_node_leaves_first)
{
    struct map map;
    struct map_node nodes[3];
    map_init(&map);
    map_insert(&map, &nodes[0], "a");
    map_insert(&map, &nodes[1], "");
    map_insert(&map, &nodes[2], "A");
    map_find(&map, "a");
    ck_assert_ptr_eq(map_shift(&map), &nodes[1]);
    ck_assert_ptr_null(map_find(&map, ""));
    ck_assert_ptr_eq(map_shift(&map), &nodes[2]);
    ck_assert_ptr_eq(map_shift(&map), &nodes[0]);
    ck_assert_ptr_null(map_shift(&map));
    map_free(&map);
}

TEST(two_maps_hash_a_key_differently)
{
    struct map maps[2];
    struct map_node nodes[2];
    for (int i = 0; i < 2; i++) {
        map_init(&maps[i]);
        map_insert(&maps[i], &nodes[i], "key");
        map_free(&maps[i]);
    }
    ck_assert_uint_ne(nodes[0].hash, nodes[1].hash);
}
