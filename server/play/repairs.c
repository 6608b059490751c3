#include "server/play/repairs.h"

#include "server/play/attendance.h"
#include "server/play/clocks.h"
#include "server/runtime/text.h"

static void record(struct draft *draft, enum entry_kind kind, int seat, const char *reason)
{
    if (reason)
        json_field_string(&draft->detail_fields, "reason", reason);
    draft_record(draft, kind, seat);
}

static bool check_in_play(const struct game *game, int seat, struct error *error)
{
    if (seat >= game->table.seat_count)
        return error_set(error, ERROR_INVALID_FIELD, "This table has seats 0 to %d.",
                         game->table.seat_count - 1);
    return seat_in(game->progress.playing, seat) ||
           error_set(error, ERROR_WRONG_STATUS, "Seat %d is out of this game.", seat);
}

// A host who has lost their last seat is no longer at the table.
static void pass_on_hosting(struct game *game, const struct game *before, int index)
{
    struct table *table = &game->table;
    seat_set people = game_people(game);
    if (game_seats_of(before, table->host_id) != seat_bit(index) || !people)
        return;
    const struct seat *heir = &table->seats[seat_in(people, index) ? index : __builtin_ctz(people)];
    TEXT_COPY(table->host_id, heir->user_id);
    table->host_gone = heir->deleted || heir->banned;
}

bool repair_replace(struct draft *draft, int index, const struct seat *seat, const char *reason,
                    struct error *error)
{
    struct game *game = draft->game;
    struct progress *progress = &game->progress;
    if (!game_check_undamaged(game, error) || !game_check_status(game, GAME_ACTIVE, error) ||
        !check_in_play(game, index, error))
        return false;
    if (game_seats_of(game, seat->user_id))
        return error_set(error, ERROR_ALREADY_SEATED, "%s has a seat at this table already.",
                         seat->name);
    draft_replace_occupant(draft, index, seat);
    game->table.rated = false;
    game->table.has_replacement = true;
    pass_on_hosting(game, draft->before, index);
    game->attendance.absent &= ~seat_bit(index);
    game->attendance.banned &= ~seat_bit(index);
    game->attendance.missed[index] = game->attendance.reversals[index] = 0;
    progress->covered &= ~seat_bit(index);
    progress->wants_pause &= ~seat_bit(index);
    // A pause goes on until someone ends it.
    if (progress->paused)
        progress->wants_pause |= seat_bit(index);
    // The newcomer is not charged for the turn so far.
    progress->clocks.running &= ~seat_bit(index);
    progress->clocks.seats[index].night = (struct night_clock){0};
    draft->turns_begun = progress->to_move & seat_bit(index);
    clocks_grant_grace(game, index);
    record(draft, ENTRY_REPLACED, index, reason);
    return true;
}

static void add_time(struct game *game, int seat, int64_t extra, int64_t now)
{
    struct clocks *clocks = &game->progress.clocks;
    struct seat_clock *own = &clocks->seats[seat];
    clocks_stop(game, seat, now);
    own->left = time_max(own->left, 0) + extra;
    clocks->overdue &= ~seat_bit(seat);
    clocks->warned &= ~seat_bit(seat);
}

static bool choose_clocks(const struct game *game, int seat, seat_set *seats, struct error *error)
{
    if (!game_check_status(game, GAME_ACTIVE, error) ||
        (seat >= 0 && !check_in_play(game, seat, error)))
        return false;
    if (!clock_is_set(&game->table.clock))
        return error_set(error, ERROR_WRONG_STATUS, "This game has no clock.");
    // A bank can be added to at any time, but a turn's time only during the turn.
    *seats = game_human_seats(game);
    if (seat < 0 || game->table.clock.turn)
        *seats &= game->progress.to_move;
    if (seat >= 0)
        *seats &= seat_bit(seat);
    return *seats || error_set(error, ERROR_WRONG_STATUS, "%s a deadline now.",
                               seat < 0 ? "Nobody has" : "That seat does not have");
}

bool repair_extend(struct draft *draft, int seat, int seconds, const char *reason,
                   struct error *error)
{
    struct game *game = draft->game;
    seat_set seats = 0;
    if (!game_check_undamaged(game, error))
        return false;
    if ((game->progress.status == GAME_OPEN || game_is_deserted(game)) && seat < 0)
        game->progress.expires_at += seconds * SECOND;
    else if (!choose_clocks(game, seat, &seats, error))
        return false;
    for (int i = 0; i < game->table.seat_count; i++) {
        if (seat_in(seats, i))
            add_time(game, i, seconds * SECOND, draft->now.service);
    }
    json_field_int(&draft->detail_fields, "seconds", seconds);
    record(draft, ENTRY_EXTENDED, __builtin_popcount(seats) == 1 ? __builtin_ctz(seats) : -1,
           reason);
    return true;
}
