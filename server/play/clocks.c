#include "server/play/clocks.h"

#include "server/play/night_clocks.h"

// For a table that sets no cap.
#define BANK_MAX (366 * DAY)

enum {
    WARNING_SHARE = 4, // a warning comes when this part of the time is left
    GRACE_SHARE = 10   // an empty bank gets back this part of what it began with
};

static int64_t warning_lead(const struct clock *clock)
{
    return time_min(clock_allowance(clock) / WARNING_SHARE, DAY);
}

int64_t clocks_vacation(const struct game *game, int seat)
{
    const struct clock *clock = &game->table.clock;
    bool is_fast = clock_is_set(clock) && clock_allowance(clock) < SLOW_ALLOWANCE_MIN;
    return is_fast ? 0 : game->table.seats[seat].vacation_until;
}

static int64_t deadline_of(const struct seat_clock *own)
{
    return own->since + own->left + own->night.stops;
}

int64_t clocks_deadline(const struct game *game, int seat)
{
    const struct clocks *clocks = &game->progress.clocks;
    return seat_in(clocks->running, seat) ? deadline_of(&clocks->seats[seat]) : NEVER;
}

int64_t clocks_next_deadline(const struct game *game)
{
    int64_t deadline = NEVER;
    for (int seat = 0; seat < game->table.seat_count; seat++)
        deadline = time_min(deadline, clocks_deadline(game, seat));
    return deadline;
}

int64_t clocks_warning_time(const struct game *game, int seat)
{
    int64_t lead = warning_lead(&game->table.clock);
    // With less, the player is either at the table or too late.
    if (lead < MINUTE || seat_in(game->progress.clocks.warned, seat))
        return NEVER;
    // Not during a vacation or a night, but as it ends.
    const struct seat_clock *own = &game->progress.clocks.seats[seat];
    return own->night.has_zone ? own->night.warning : time_max(deadline_of(own) - lead, own->since);
}

bool clocks_next_stop(const struct game *game, int seat, int64_t now, struct clock_stop *stop)
{
    const struct seat_clock *own = &game->progress.clocks.seats[seat];
    if (!seat_in(game->progress.clocks.running, seat) || own->night.stops == 0 ||
        now >= deadline_of(own))
        return false;
    stop->night = night_clock_next(&own->night, time_max(now, own->since));
    stop->left = night_clock_left(&own->night, stop->night.until, deadline_of(own));
    return stop->left > 0;
}

// An outage makes the game due at once. Without that sign, two servers whose own clocks differ
// would take turns to mend it for ever.
static bool lacks_nights(const struct game *game, int seat, struct moment now)
{
    const struct night_clock *night = &game->progress.clocks.seats[seat].night;
    const struct clock *terms = &game->table.clock;
    if (!terms->stops_at_night || !clock_is_set(terms) ||
        !seat_in(game->progress.clocks.running, seat))
        return false;
    bool is_ahead = now.service < clocks_deadline(game, seat);
    return !night->has_zone || (game->due_at == 0 && is_ahead && night_clock_is_adrift(night, now));
}

bool clocks_lack_nights(const struct game *game, struct moment now)
{
    for (int seat = 0; seat < game->table.seat_count; seat++) {
        if (lacks_nights(game, seat, now))
            return true;
    }
    return false;
}

static void charge(struct seat_clock *own, int64_t now)
{
    night_clock_note_sleep(&own->night, own->since, now);
    own->left = night_clock_left(&own->night, time_max(now, own->since), deadline_of(own));
}

static void allow_for_nights(const struct game *game, int seat, bool turn_begins, struct moment now,
                             struct seat_clock *own)
{
    if (turn_begins || !own->night.has_zone)
        night_clock_take_zone(&own->night, &game->table.seats[seat], now);
    night_clock_plan(own, warning_lead(&game->table.clock), now);
}

int64_t clocks_mended_deadline(const struct game *game, int seat, struct moment now)
{
    if (!lacks_nights(game, seat, now))
        return clocks_deadline(game, seat);
    struct seat_clock own = game->progress.clocks.seats[seat];
    charge(&own, now.service);
    own.since = time_max(own.since, now.service);
    allow_for_nights(game, seat, false, now, &own);
    return deadline_of(&own);
}

void clocks_stop(struct game *game, int seat, int64_t now)
{
    struct clocks *clocks = &game->progress.clocks;
    if (seat_in(clocks->running, seat))
        charge(&clocks->seats[seat], now);
    clocks->running &= ~seat_bit(seat);
}

void clocks_wind(struct game *game)
{
    for (int seat = 0; seat < game->table.seat_count; seat++)
        game->progress.clocks.seats[seat].left = clock_allowance(&game->table.clock);
}

void clocks_grant_grace(struct game *game, int seat)
{
    struct seat_clock *own = &game->progress.clocks.seats[seat];
    own->left = time_max(own->left, clock_allowance(&game->table.clock) / GRACE_SHARE);
}

static void end_turn(struct game *game, int seat)
{
    const struct clock *terms = &game->table.clock;
    struct clocks *clocks = &game->progress.clocks;
    struct seat_clock *own = &clocks->seats[seat];
    if (terms->turn)
        own->left = clock_allowance(terms);
    else
        own->left = time_min(time_max(own->left, 0) + terms->increment * SECOND,
                             terms->max ? terms->max * SECOND : BANK_MAX);
    if (seat_in(clocks->overdue, seat))
        clocks_grant_grace(game, seat);
    clocks->overdue &= ~seat_bit(seat);
}

// No turn follows, so the clock keeps what it showed.
static void stop_for_good(struct game *game, int seat)
{
    struct clocks *clocks = &game->progress.clocks;
    clocks->seats[seat].left = time_max(clocks->seats[seat].left, 0);
    clocks->overdue &= ~seat_bit(seat);
}

static void begin_turn(struct game *game, int seat)
{
    const struct clock *terms = &game->table.clock;
    struct clocks *clocks = &game->progress.clocks;
    if (terms->turn)
        clocks->seats[seat].left = clock_allowance(terms);
    clocks->overdue &= ~seat_bit(seat);
    clocks->warned &= ~seat_bit(seat);
    // The notice of the turn is warning enough.
    if (clocks->seats[seat].left <= warning_lead(terms))
        clocks->warned |= seat_bit(seat);
}

// A vacation counts from when it was asked for, however late the game hears of it.
static int64_t time_of_change(const struct draft *draft, int seat)
{
    const struct seat *player = &draft->game->table.seats[seat];
    int64_t until = clocks_vacation(draft->game, seat);
    bool is_vacation = draft->entry.kind == ENTRY_CLOCK_CHANGED && until != 0 &&
                       until != draft->game->progress.clocks.seats[seat].away_until;
    return is_vacation ? time_min(player->vacation_set_at, draft->now.service) : draft->now.service;
}

void clocks_settle(struct draft *draft)
{
    struct game *game = draft->game;
    struct clocks *clocks = &game->progress.clocks;
    if (!clock_is_set(&game->table.clock))
        return;
    seat_set running = game_is_deserted(game) ? 0 : game_waiting_seats(game);
    for (int seat = 0; seat < game->table.seat_count && seat < SEATS_MAX; seat++) {
        struct seat_clock *own = &clocks->seats[seat];
        int64_t now = time_of_change(draft, seat);
        clocks_stop(game, seat, now);
        if (game->progress.status != GAME_ACTIVE || !seat_in(game->progress.playing, seat))
            stop_for_good(game, seat);
        else if (seat_in(draft->turns_ended, seat))
            end_turn(game, seat);
        if (seat_in(draft->turns_begun, seat))
            begin_turn(game, seat);
        own->away_until = clocks_vacation(game, seat);
        int64_t back_at = game->attendance.vacation_ends[seat];
        own->since = seat_in(running, seat) ? time_max(now, back_at) : 0;
        if (game->table.clock.stops_at_night && seat_in(running, seat))
            allow_for_nights(game, seat, seat_in(draft->turns_begun, seat), draft->now, own);
        // A warning's deadline is void once the clock stops.
        if (game->progress.paused || own->since > draft->now.service)
            clocks->warned &= ~seat_bit(seat);
    }
    clocks->running = running;
}
