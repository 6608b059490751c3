#include "tests/unit/support/weight.h"

#include <malloc.h>

#include "common/base/json_reader.h"
#include "common/maps.h"
#include "server/play/setups.h"
#include "tests/unit/support/test.h"

// Only AddressSanitizer has it, whose heap mallinfo2 does not see.
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
__attribute__((weak)) size_t __sanitizer_get_current_allocated_bytes(void);

static size_t heap_size(void)
{
    if (__sanitizer_get_current_allocated_bytes)
        return __sanitizer_get_current_allocated_bytes();
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

void check_weight(const struct ruleset *ruleset, const struct map_document *map)
{
    struct arena arena = {0};
    struct stored_setup stored;
    struct error error;
    cJSON *options = cJSON_Parse(map ? "{\"map\":\"own\"}" : "{}");
    int seat_count = ruleset->min_seats > 2 ? ruleset->min_seats : 2;
    ck_assert_msg(setups_describe(ruleset, options, map, seat_count, &stored, &arena, &error), "%s",
                  error.detail);
    size_t before = heap_size();
    struct setup *setup = setup_make(ruleset, &stored, &error);
    ck_assert_msg(setup, "%s", error.detail);
    size_t taken = heap_size() - before;
    ck_assert_msg(taken > 0 && taken <= setup->weight, "%s takes %zu bytes, and weighs %zu",
                  ruleset->id, taken, setup->weight);
    setup_free(setup);
    cJSON_Delete(options);
    arena_free(&arena);
}

void check_weight_on(const struct ruleset *ruleset, struct buffer *file)
{
    struct map_document map = {0};
    map_document_read(&map, buffer_bytes(file), maps_source(NULL));
    ck_assert_ptr_nonnull(map.board);
    check_weight(ruleset, &map);
    map_document_free(&map);
    buffer_free(file);
}
