// Servers of the release before share the store, and know nothing of `sealed_until`.
#include "server/play/progress.h"

#include "tests/unit/support/test.h"

static struct progress stored_and_read(const struct progress *progress)
{
    struct buffer encoded = {0};
    struct progress read;
    encode_progress(&encoded, progress, 2);
    ck_assert(decode_progress(buffer_bytes(&encoded), &read, 2));
    buffer_free(&encoded);
    return read;
}

TEST_EACH(the_time_to_take_back_a_sealed_choice_is_kept, 2)
{
    int64_t until = row ? NEVER : INT64_C(1900000000000);
    struct progress read =
        stored_and_read(&(struct progress){.fresh_since = {7, 8}, .sealed_until = {until}});
    ck_assert(read.sealed_until[0] == until && read.sealed_until[1] == 0);
    ck_assert_int_eq(read.clocks.seats[0].since, 0);
}

TEST(it_lapses_once_such_a_server_has_moved_the_game_on)
{
    struct progress read =
        stored_and_read(&(struct progress){.fresh_since = {9, 9}, .clocks.seats[0].since = 7});
    ck_assert_int_eq(read.sealed_until[0], 0);
}
