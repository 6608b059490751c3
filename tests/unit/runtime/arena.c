#include "server/runtime/arena.h"

#include <stdint.h>

#include "tests/unit/support/test.h"

TEST(blocks_are_zeroed_aligned_and_freed_together)
{
    struct arena arena = {0};
    for (size_t size = 1; size < 40; size++) {
        char *block = arena_alloc(&arena, size);
        ck_assert_uint_eq((uintptr_t)block % _Alignof(max_align_t), 0);
        ck_assert_mem_eq(block, (char[40]){0}, size);
        memset(block, 1, size);
    }
    arena_free(&arena);
    arena_free(&arena);
}

TEST(a_copy_is_terminated_and_null_stays_null)
{
    struct arena arena = {0};
    struct bytes copy = arena_copy(&arena, (struct bytes){"a\0bcd", 3});
    ck_assert_uint_eq(copy.size, 3);
    ck_assert_mem_eq(copy.data, "a\0b", 4);
    ck_assert_str_eq(arena_copy(&arena, (struct bytes){0}).data, "");
    ck_assert_ptr_null(arena_copy_text(&arena, NULL));
    arena_free(&arena);
}

TEST(many_small_allocations_are_zeroed_aligned_and_apart)
{
    enum {
        COUNT = 5000
    };
    static unsigned char *rooms[COUNT];
    struct arena arena = {0};
    for (size_t i = 0; i < COUNT; i++) {
        rooms[i] = arena_alloc(&arena, i % 100 + 1);
        ck_assert((size_t)rooms[i] % _Alignof(max_align_t) == 0 && rooms[i][i % 100] == 0);
        memset(rooms[i], (int)(i % 255) + 1, i % 100 + 1);
    }
    for (size_t i = 0; i < COUNT; i++)
        ck_assert(rooms[i][0] == i % 255 + 1 && rooms[i][i % 100] == rooms[i][0]);
    ck_assert_uint_lt(arena.block_count, COUNT / 10);
    arena_free(&arena);
}
