#include "common/base/events.h"

#include <limits.h>

#include "tests/unit/support/test.h"

TEST(events_read_back_in_order)
{
    struct buffer list = {0};
    struct effects effects = {.events = &list};
    EFFECTS_ADD(&effects, 300, 2, INT_MIN, 0, INT_MAX);
    effects_add(&effects, 1, -1, NULL, 0);

    struct decoder in = {.rest = buffer_bytes(&list)};
    struct event event;
    const struct event first = {300, 2, 3, {INT_MIN, 0, INT_MAX}};
    const struct event second = {1, -1, 0, {0}};
    ck_assert(events_next(&in, &event));
    ck_assert_mem_eq(&event, &first, sizeof event);
    ck_assert(events_next(&in, &event));
    ck_assert_mem_eq(&event, &second, sizeof event);
    ck_assert(!events_next(&in, &event));
    ck_assert(decode_finished(&in));
    buffer_free(&list);
}

TEST(an_event_cut_short_ends_the_list)
{
    struct buffer list = {0};
    struct effects effects = {.events = &list};
    EFFECTS_ADD(&effects, 1, 0, 1000, 2000);
    for (size_t size = 0; size < list.size; size++) {
        struct decoder in = {.rest = {list.data, size}};
        struct event event;
        ck_assert(!events_next(&in, &event));
    }
    buffer_free(&list);
}

TEST(an_event_with_too_many_values_ends_the_list)
{
    const char stored[100] = {1, 0, EVENT_VALUES_MAX + 1};
    struct decoder in = {.rest = {stored, sizeof stored}};
    struct event event;
    ck_assert(!events_next(&in, &event));
}
