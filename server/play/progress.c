#include "server/play/progress.h"

#include <limits.h>

#include "common/base/utf8.h"

// Stored games hold this encoding: to change it, add a format and keep reading the old one.
enum {
    FORMAT = 1
};

// A stopped clock has no `since`, so `sealed_until` is stored there, which servers of the release
// before ignore. Their next change resets that in a game with a clock. In one without, they leave
// it but move `fresh_since`, so NEVER is stored as a copy of that, and lapses with it.
static int64_t stored_since(const struct progress *progress, int seat)
{
    int64_t until = progress->sealed_until[seat];
    if (until == NEVER)
        return progress->fresh_since[seat];
    return until ? until : progress->clocks.seats[seat].since;
}

static void read_sealed_until(struct progress *progress, int seat)
{
    int64_t *since = &progress->clocks.seats[seat].since;
    if (*since > INT_MAX)
        progress->sealed_until[seat] = *since;
    else if (*since > 0 && *since == progress->fresh_since[seat])
        progress->sealed_until[seat] = NEVER;
    *since = 0;
}

static void encode_clocks(struct buffer *out, const struct progress *progress, int seat_count)
{
    const struct clocks *clocks = &progress->clocks;
    encode_uint(out, clocks->running);
    encode_uint(out, clocks->warned);
    encode_uint(out, clocks->overdue);
    for (int seat = 0; seat < seat_count; seat++) {
        encode_int(out, clocks->seats[seat].left);
        encode_int(out, stored_since(progress, seat));
        encode_int(out, clocks->seats[seat].away_until);
    }
}

static void encode_undo(struct buffer *out, const struct undo_stack *undo)
{
    encode_int(out, undo->depth);
    if (undo->depth == 0)
        return;
    encode_int(out, undo->seat);
    encode_int(out, undo->until == NEVER ? 0 : undo->until);
    for (int i = 0; i < undo->depth; i++)
        encode_int(out, undo->versions[i]);
}

static void encode_result(struct buffer *out, const struct progress *progress, int seat_count)
{
    encode_uint(out, progress->winners);
    for (int seat = 0; seat < seat_count; seat++)
        encode_int(out, progress->scores[seat]);
    encode_uint(out, strlen(progress->reason));
    buffer_append_text(out, progress->reason);
}

void encode_progress(struct buffer *out, const struct progress *progress, int seat_count)
{
    encode_uint(out, FORMAT);
    encode_uint(out, progress->status);
    encode_uint(out, progress->started);
    encode_uint(out, progress->paused);
    encode_uint(out, progress->to_move);
    encode_uint(out, progress->playing);
    encode_uint(out, progress->covered);
    encode_uint(out, progress->wants_pause);
    encode_int(out, progress->expires_at);
    for (int seat = 0; seat < seat_count; seat++)
        encode_int(out, progress->fresh_since[seat]);
    encode_clocks(out, progress, seat_count);
    encode_undo(out, &progress->undo);
    if (progress->status == GAME_FINISHED)
        encode_result(out, progress, seat_count);
}

static seat_set decode_seats(struct decoder *in, int seat_count)
{
    return (seat_set)decode_uint(in, seat_bit(seat_count) - 1);
}

static void decode_clocks(struct decoder *in, struct progress *progress, int seat_count)
{
    struct clocks *clocks = &progress->clocks;
    clocks->running = decode_seats(in, seat_count);
    clocks->warned = decode_seats(in, seat_count);
    clocks->overdue = decode_seats(in, seat_count);
    for (int seat = 0; seat < seat_count; seat++) {
        clocks->seats[seat].left = decode_int(in, -STORED_TIME_MAX, STORED_TIME_MAX);
        clocks->seats[seat].since = decode_int(in, 0, STORED_TIME_MAX);
        clocks->seats[seat].away_until = decode_int(in, 0, STORED_TIME_MAX);
        if (!seat_in(clocks->running, seat))
            read_sealed_until(progress, seat);
    }
}

static void decode_undo(struct decoder *in, struct undo_stack *undo, int seat_count)
{
    undo->depth = (int)decode_int(in, 0, UNDO_DEPTH_MAX);
    if (undo->depth == 0)
        return;
    undo->seat = (int)decode_int(in, 0, seat_count - 1);
    int64_t until = decode_int(in, 0, STORED_TIME_MAX);
    undo->until = until == 0 ? NEVER : until;
    for (int i = 0; i < undo->depth; i++)
        undo->versions[i] = (int)decode_int(in, 1, INT_MAX);
}

static void decode_result(struct decoder *in, struct progress *progress, int seat_count)
{
    progress->winners = decode_seats(in, seat_count);
    for (int seat = 0; seat < seat_count; seat++)
        progress->scores[seat] = (int)decode_int(in, INT_MIN, INT_MAX);
    decode_bytes(in, progress->reason, (size_t)decode_uint(in, sizeof progress->reason - 1));
    utf8_mend(progress->reason);
}

bool decode_progress(struct bytes encoded, struct progress *progress, int seat_count)
{
    struct decoder in = {.rest = encoded};
    struct progress read = {0};
    bool is_known = decode_uint(&in, FORMAT) == FORMAT;
    read.status = (enum game_status)decode_uint(&in, GAME_ABORTED);
    read.started = decode_uint(&in, 1);
    read.paused = decode_uint(&in, 1);
    read.to_move = decode_seats(&in, seat_count);
    read.playing = decode_seats(&in, seat_count);
    read.covered = decode_seats(&in, seat_count);
    read.wants_pause = decode_seats(&in, seat_count);
    read.expires_at = decode_int(&in, 0, STORED_TIME_MAX);
    for (int seat = 0; seat < seat_count; seat++)
        read.fresh_since[seat] = (int)decode_int(&in, 0, INT_MAX);
    decode_clocks(&in, &read, seat_count);
    decode_undo(&in, &read.undo, seat_count);
    if (read.status == GAME_FINISHED)
        decode_result(&in, &read, seat_count);
    bool is_whole = is_known && decode_finished(&in);
    *progress = is_whole ? read : (struct progress){0};
    return is_whole;
}
