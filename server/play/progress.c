#include "server/play/progress.h"

#include <limits.h>

#include "common/base/utf8.h"

// Stored games hold this encoding: to change it, add a format and keep reading the old one.
enum {
    FORMAT_PLAIN = 1, // still written where it will do, as servers of the release before read it
    FORMAT_WITH_NIGHTS = 2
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

static void read_since(struct progress *progress, int seat, int64_t since)
{
    if (seat_in(progress->clocks.running, seat))
        progress->clocks.seats[seat].since = since;
    else if (since > INT_MAX)
        progress->sealed_until[seat] = since;
    else if (since > 0 && since == progress->fresh_since[seat])
        progress->sealed_until[seat] = NEVER;
}

static void code_clocks(struct codec *codec, struct progress *progress, int seat_count)
{
    struct clocks *clocks = &progress->clocks;
    seat_set all = seat_bit(seat_count) - 1;
    CODE_UINT(codec, clocks->running, all);
    CODE_UINT(codec, clocks->warned, all);
    CODE_UINT(codec, clocks->overdue, all);
    for (int seat = 0; seat < seat_count; seat++) {
        int64_t since = stored_since(progress, seat);
        CODE_INT(codec, clocks->seats[seat].left, -STORED_TIME_MAX, STORED_TIME_MAX);
        CODE_INT(codec, since, 0, STORED_TIME_MAX);
        CODE_INT(codec, clocks->seats[seat].away_until, 0, STORED_TIME_MAX);
        if (is_decoding(codec))
            read_since(progress, seat, since);
    }
}

static void code_night(struct codec *codec, struct night_clock *night)
{
    CODE_UINT(codec, night->has_zone, 1);
    if (!night->has_zone)
        return;
    size_t length = strlen(night->nights.zone);
    CODE_UINT(codec, length, sizeof night->nights.zone - 1);
    code_small_numbers(codec, (uint8_t *)night->nights.zone, length, '~');
    CODE_INT(codec, night->nights.first_at, 0, STORED_TIME_MAX);
    CODE_INT(codec, night->slept_until, 0, STORED_TIME_MAX);
    CODE_INT(codec, night->downtime, -STORED_TIME_MAX, STORED_TIME_MAX);
    CODE_INT(codec, night->stops, 0, STORED_TIME_MAX);
    CODE_INT(codec, night->warning, 0, STORED_TIME_MAX);
}

static unsigned format_to_write(const struct progress *progress, int seat_count)
{
    for (int seat = 0; seat < seat_count; seat++) {
        if (progress->clocks.seats[seat].night.has_zone)
            return FORMAT_WITH_NIGHTS;
    }
    return FORMAT_PLAIN;
}

static void code_undo(struct codec *codec, struct undo_stack *undo, int seat_count)
{
    CODE_INT(codec, undo->depth, 0, UNDO_DEPTH_MAX);
    if (undo->depth == 0)
        return;
    CODE_INT(codec, undo->seat, 0, seat_count - 1);
    int64_t until = undo->until == NEVER ? 0 : undo->until;
    CODE_INT(codec, until, 0, STORED_TIME_MAX);
    if (is_decoding(codec))
        undo->until = until == 0 ? NEVER : until;
    for (int i = 0; i < undo->depth; i++)
        CODE_INT(codec, undo->versions[i], 1, INT_MAX);
}

static void code_result(struct codec *codec, struct progress *progress, int seat_count)
{
    CODE_UINT(codec, progress->winners, seat_bit(seat_count) - 1);
    for (int seat = 0; seat < seat_count; seat++)
        CODE_INT(codec, progress->scores[seat], INT_MIN, INT_MAX);
    size_t length = strlen(progress->reason);
    CODE_UINT(codec, length, sizeof progress->reason - 1);
    code_bytes(codec, progress->reason, length);
}

static void code_progress(struct codec *codec, struct progress *progress, int seat_count)
{
    seat_set all = seat_bit(seat_count) - 1;
    unsigned format = code_format(
        codec, is_decoding(codec) ? FORMAT_WITH_NIGHTS : format_to_write(progress, seat_count));
    CODE_UINT(codec, progress->status, GAME_ABORTED);
    CODE_UINT(codec, progress->started, 1);
    CODE_UINT(codec, progress->paused, 1);
    CODE_UINT(codec, progress->to_move, all);
    CODE_UINT(codec, progress->playing, all);
    CODE_UINT(codec, progress->covered, all);
    CODE_UINT(codec, progress->wants_pause, all);
    CODE_INT(codec, progress->expires_at, 0, STORED_TIME_MAX);
    for (int seat = 0; seat < seat_count; seat++)
        CODE_INT(codec, progress->fresh_since[seat], 0, INT_MAX);
    code_clocks(codec, progress, seat_count);
    for (int seat = 0; format == FORMAT_WITH_NIGHTS && seat < seat_count; seat++)
        code_night(codec, &progress->clocks.seats[seat].night);
    code_undo(codec, &progress->undo, seat_count);
    if (progress->status == GAME_FINISHED)
        code_result(codec, progress, seat_count);
}

void encode_progress(struct buffer *out, const struct progress *progress, int seat_count)
{
    code_progress(&(struct codec){.out = out}, (struct progress *)progress, seat_count);
}

bool decode_progress(struct bytes encoded, struct progress *progress, int seat_count)
{
    struct codec codec = {.in.rest = encoded};
    struct progress read = {0};
    code_progress(&codec, &read, seat_count);
    utf8_mend(read.reason);
    bool is_whole = decode_finished(&codec.in);
    *progress = is_whole ? read : (struct progress){0};
    return is_whole;
}
