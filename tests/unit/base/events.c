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
    ck_assert(events_next(&in, &event));
    ck_assert(event.type == 300 && event.seat == 2 && event.count == 3);
    ck_assert_int_eq(event_value(&event, 2), INT_MAX);
    ck_assert_int_eq(event_take(&event), INT_MIN);
    ck_assert_int_eq(event_value(&event, 1), INT_MAX);
    ck_assert_int_eq(event_value(&event, 2), 0);
    ck_assert(events_next(&in, &event));
    ck_assert(event.type == 1 && event.seat == -1 && event.count == 0);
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

TEST(an_event_has_as_many_values_as_it_needs)
{
    struct buffer list = {0};
    struct event_values values = {0};
    for (int i = 0; i < 5000; i++)
        event_put(&values, i);
    effects_add_values(&(struct effects){.events = &list}, 1, 0, &values);
    struct event event;
    ck_assert(events_next(&(struct decoder){.rest = buffer_bytes(&list)}, &event));
    ck_assert_int_eq(event.count, 5000);
    ck_assert_int_eq(event_value(&event, 4999), 4999);
    buffer_free(&list);
}

TEST(an_event_that_claims_more_values_than_it_has_bytes_ends_the_list)
{
    const char stored[] = "\x01\x00\xFF\xFF\xFF\xFF\x07\x02\x02";
    struct event event;
    ck_assert(!events_next(&(struct decoder){.rest = {stored, sizeof stored - 1}}, &event));
}
