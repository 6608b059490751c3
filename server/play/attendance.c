#include "server/play/attendance.h"

#include "server/play/clocks.h"
#include "server/play/night_clocks.h"

#define DESERTION_MAX (7 * DAY)
// Time enough to lift a ban that was a mistake, or to give the seat to someone else.
#define BAN_GRACE (3 * DAY)

enum timeout_policy attendance_penalty(const struct game *game, int seat)
{
    enum timeout_policy policy = game->table.clock.on_timeout;
    bool forfeits = policy == TIMEOUT_PASS && game->attendance.missed[seat] >= MISSES_TO_FORFEIT;
    return forfeits ? TIMEOUT_RESIGN : policy;
}

int64_t attendance_ban_deadline(const struct game *game, int seat)
{
    bool waits = game->progress.status == GAME_ACTIVE &&
                 seat_in(game->attendance.banned & game->progress.playing, seat);
    return waits ? game->attendance.ban_deadline : NEVER;
}

void attendance_note_ban(struct draft *draft, int seat)
{
    struct attendance *attendance = &draft->game->attendance;
    attendance->banned ^= seat_bit(seat);
    bool is_banned = seat_in(attendance->banned, seat);
    if (is_banned)
        attendance->ban_deadline = draft->now.service + BAN_GRACE;
    json_field_bool(&draft->detail_fields, "banned", is_banned);
    draft_record(draft, ENTRY_CLOCK_CHANGED, seat);
}

bool attendance_check_reversal(const struct game *game, int seat, struct error *error)
{
    if (game->version >= VERSIONS_WITH_REVERSALS)
        return error_set(error, ERROR_QUOTA_REACHED,
                         "A game with over %d entries in its history has no more undo or pauses.",
                         VERSIONS_WITH_REVERSALS);
    return game->attendance.reversals[seat] < REVERSALS_MAX ||
           error_set(error, ERROR_QUOTA_REACHED,
                     "You have undone or asked to pause %d times. Play on, and you can again once "
                     "another seat has moved.",
                     REVERSALS_MAX);
}

bool attendance_count_reversal(struct game *game, int seat, struct error *error)
{
    if (!attendance_check_reversal(game, seat, error))
        return false;
    game->attendance.reversals[seat]++;
    return true;
}

static void note_action(struct draft *draft, int seat)
{
    struct attendance *attendance = &draft->game->attendance;
    const struct undo_stack *undo = &draft->game->progress.undo;
    for (int other = 0; other < SEATS_MAX; other++) {
        // A sealed choice, or a bot's reply that can be taken back, has got the game no further.
        bool can_take_it_back = draft->sealed || (undo->depth > 0 && undo->seat == other);
        if (other != seat && !can_take_it_back)
            attendance->reversals[other] = 0;
    }
    if (!draft->actor_id)
        return;
    attendance->absent &= ~seat_bit(seat);
    attendance->never_acted &= ~seat_bit(seat);
    attendance->missed[seat] = 0;
}

static void note_entry(struct draft *draft)
{
    struct attendance *attendance = &draft->game->attendance;
    int seat = draft->entry.seat;
    switch (draft->entry.kind) {
    case ENTRY_STARTED:
        attendance->never_acted = game_people(draft->game);
        break;
    case ENTRY_ACTION:
        note_action(draft, seat);
        break;
    case ENTRY_RESIGNED:
        attendance->absent |= seat_bit(seat);
        break;
    case ENTRY_REWIND:
        *attendance = game_fresh_attendance(draft->game, attendance->never_acted);
        break;
    default:
        break;
    }
}

// The deadline that was missed last still has its effect.
static bool has_penalty_to_come(const struct draft *draft)
{
    const struct progress *progress = &draft->game->progress;
    return progress->clocks.overdue & progress->to_move & ~draft->turns_ended & ~draft->turns_begun;
}

// As long as the deadlines that are left before a forfeit, after the last of their vacations.
static int64_t time_to_call_off(const struct draft *draft)
{
    const struct game *game = draft->game;
    int64_t start = draft->now.service;
    for (int seat = 0; seat < game->table.seat_count; seat++) {
        if (seat_in(game->progress.playing, seat))
            start = time_max(start, game->attendance.vacation_ends[seat]);
    }
    int64_t wait = (MISSES_TO_FORFEIT - 1) * clock_allowance(&game->table.clock);
    int64_t end = start + wait;
    for (int seat = 0; seat < game->table.seat_count; seat++) {
        const struct night_clock *night = &game->progress.clocks.seats[seat].night;
        if (seat_in(game->progress.playing, seat))
            end = time_max(end, night_clock_add(night, start, wait));
    }
    return time_min(end, start + DESERTION_MAX);
}

// Each is turned into service time once, so that setting the system's clock cannot end it early.
static void note_vacations(struct draft *draft)
{
    struct game *game = draft->game;
    for (int seat = 0; seat < game->table.seat_count; seat++) {
        int64_t until = clocks_vacation(game, seat);
        int64_t *end = &game->attendance.vacation_ends[seat];
        if (!*end || until != game->progress.clocks.seats[seat].away_until)
            *end = until ? moment_service_time(draft->now, until) : 0;
    }
}

void attendance_settle(struct draft *draft)
{
    struct game *game = draft->game;
    struct progress *progress = &game->progress;
    note_entry(draft);
    note_vacations(draft);
    game->attendance.absent |= progress->covered;
    if (!progress->started)
        return;
    seat_set absent = progress->status == GAME_ACTIVE ? game_absent_seats(game) : 0;
    if (!absent || absent != (game_people(game) & progress->playing) ||
        has_penalty_to_come(draft)) {
        progress->expires_at = 0;
    } else if (!game_is_deserted(game)) {
        progress->expires_at = time_to_call_off(draft);
        json_field_bool(&draft->detail_fields, "deserts", true);
    } else if (draft->entry.kind == ENTRY_CLOCK_CHANGED) {
        progress->expires_at = time_to_call_off(draft);
    }
}
