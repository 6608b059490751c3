// The writer's pieces reckon their own room, so each is tried against the end of its buffer.
#include <limits.h>

#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "tests/unit/support/test.h"

#define LONGEST_PLAIN "123456789012345678901234567890123456789012345678"

TEST(no_piece_passes_the_end_of_its_buffer)
{
    const char expected[] = "{\"a\":[-9223372036854775808,[]],\"b\":-9223372036854775808,"
                            "\"c\":false,\"d\":\"" LONGEST_PLAIN "\",\"e\":\"" LONGEST_PLAIN "9\"}";
    for (size_t room = 1; room < sizeof expected; room++) {
        struct buffer out = {.data = memory_zeroed(room), .capacity = room};
        struct json_writer json = {.out = &out};
        json_object_begin(&json);
        json_field_array(&json, "a");
        json_int(&json, LLONG_MIN);
        json_array_begin(&json);
        json_array_end(&json);
        json_array_end(&json);
        json_field_int(&json, "b", LLONG_MIN);
        json_field_bool(&json, "c", false);
        json_field_string(&json, "d", LONGEST_PLAIN);
        json_field_string(&json, "e", LONGEST_PLAIN "9");
        json_object_end(&json);
        ck_assert_uint_le(out.size, out.capacity);
        ck_assert_str_eq(buffer_text(&out), expected);
        buffer_free(&out);
    }
}
