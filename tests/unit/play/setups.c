// A setup's weight is an estimate. The cache's budget holds only while it is never too low.
#include "server/play/setups.h"

#include <malloc.h>
#include <math.h>

#include "common/base/json_reader.h"
#include "common/maps.h"
#include "common/rulesets.h"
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

static void check_weight(const struct ruleset *ruleset, const struct map_document *map)
{
    struct arena arena = {0};
    struct stored_setup stored;
    struct error error;
    cJSON *options = cJSON_Parse(map ? "{\"map\":\"own\"}" : "{}");
    ck_assert_msg(setups_describe(ruleset, options, map, 2, &stored, &arena, &error), "%s",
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

static void check_weight_on(const char *ruleset_id, struct buffer *file)
{
    struct map_document map = {0};
    map_document_read(&map, buffer_bytes(file), maps_source(NULL));
    ck_assert_ptr_nonnull(map.board);
    check_weight(rulesets_find(ruleset_id), &map);
    map_document_free(&map);
    buffer_free(file);
}

TEST(a_built_in_setup_takes_no_more_than_it_weighs)
{
    for (int i = 0; rulesets_all()[i]; i++)
        check_weight(rulesets_all()[i], NULL);
}

// Each corner is a node and a border of its own, from a few characters.
TEST(nor_does_a_board_of_many_corners)
{
    enum {
        CELLS = 256,
        SIDES = 64
    };
    struct buffer file = {0};
    buffer_append_text(&file, "{\"cells\":[");
    for (int cell = 0; cell < CELLS; cell++) {
        buffer_printf(&file, "%s{\"id\":%d,\"neighbors\":[%d],\"polygon\":[", cell ? "," : "", cell,
                      cell ^ 1);
        for (int corner = 0; corner < SIDES; corner++) {
            double angle = 2 * acos(-1) * corner / SIDES;
            buffer_printf(&file, "%s[%ld,%ld]", corner ? "," : "",
                          cell % 16 * 60L + lround(29 * cos(angle)),
                          cell / 16 * 60L + lround(29 * sin(angle)));
        }
        buffer_append_char(&file, ']');
        if (cell == 0 || cell == 2)
            buffer_printf(&file,
                          ",\"elements\":[{\"type\":\"piece\",\"parameters\":{\"seat\":%d}}]",
                          cell / 2);
        buffer_append_char(&file, '}');
    }
    buffer_append_text(&file, "]}");
    check_weight_on("hexxagon", &file);
}

TEST(nor_does_the_largest_maze)
{
    enum {
        ACROSS = 45
    };
    struct buffer file = {0};
    buffer_append_text(&file, "{\"cells\":[");
    for (int cell = 0; cell < ACROSS * ACROSS; cell++) {
        int x = cell % ACROSS;
        int y = cell / ACROSS;
        buffer_printf(&file, "%s{\"id\":%d,\"polygon\":[[%d,%d],[%d,%d],[%d,%d],[%d,%d]]}",
                      cell ? "," : "", cell, x, y, x + 1, y, x + 1, y + 1, x, y + 1);
    }
    buffer_append_text(&file, "],\"nodes\":["
                              "{\"at\":[1,1],\"elements\":[{\"type\":\"start\"}]},"
                              "{\"at\":[2,1],\"elements\":[{\"type\":\"start\"}]},"
                              "{\"at\":[9,9],\"elements\":[{\"type\":\"end\"}]}]}");
    check_weight_on("maze", &file);
}
