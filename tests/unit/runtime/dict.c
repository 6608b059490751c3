#include "server/runtime/dict.h"

#include <stdio.h>

#include "common/base/random.h"
#include "tests/unit/support/test.h"

enum {
    KEYS = 1000
};

TEST(it_agrees_with_an_array_through_growth_and_removal)
{
    static struct {
        struct dict_node node;
        char key[8];
        bool present;
    } entries[KEYS];
    struct dict dict;
    dict_init(&dict);
    struct quick_rng rng = {1};
    size_t count = 0;
    for (int step = 0; step < 10 * KEYS; step++) {
        int i = quick_below(&rng, KEYS);
        char key[8];
        snprintf(key, sizeof key, "%d", i);
        ck_assert_ptr_eq(dict_find(&dict, key), entries[i].present ? &entries[i].node : NULL);
        if (entries[i].present)
            dict_remove(&dict, &entries[i].node);
        else
            dict_insert(&dict, &entries[i].node, memcpy(entries[i].key, key, sizeof key));
        entries[i].present = !entries[i].present;
        count = entries[i].present ? count + 1 : count - 1;
        ck_assert_uint_eq(dict.count, count);
    }
    ck_assert_uint_ge(dict.bucket_count, count);
    dict_free(&dict);
}

TEST(the_least_recently_used_node_leaves_first)
{
    struct dict dict;
    struct dict_node nodes[3];
    dict_init(&dict);
    dict_insert(&dict, &nodes[0], "a");
    dict_insert(&dict, &nodes[1], "");
    dict_insert(&dict, &nodes[2], "A");
    dict_find(&dict, "a");
    ck_assert_ptr_eq(dict_shift(&dict), &nodes[1]);
    ck_assert_ptr_null(dict_find(&dict, ""));
    ck_assert_ptr_eq(dict_shift(&dict), &nodes[2]);
    ck_assert_ptr_eq(dict_shift(&dict), &nodes[0]);
    ck_assert_ptr_null(dict_shift(&dict));
    dict_free(&dict);
}

TEST(two_maps_hash_a_key_differently)
{
    struct dict maps[2];
    struct dict_node nodes[2];
    for (int i = 0; i < 2; i++) {
        dict_init(&maps[i]);
        dict_insert(&maps[i], &nodes[i], "key");
        dict_free(&maps[i]);
    }
    ck_assert_uint_ne(nodes[0].hash, nodes[1].hash);
}
