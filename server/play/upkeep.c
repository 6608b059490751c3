#include "server/play/upkeep.h"

#include "server/play/clocks.h"
#include "server/play/tables.h"
#include "server/play/turns.h"

enum duty_kind {
    DUTY_NONE,
    DUTY_EXPIRE,
    DUTY_REMOVE_HOST,
    DUTY_UNSEAT,
    DUTY_RESIGN,
    DUTY_ALLOW_FOR_VACATION,
    DUTY_PASS,
    DUTY_TIME_OUT,
    DUTY_WARN
};

struct duty {
    enum duty_kind kind;
    int seat;
    int64_t at; // 0 for at once
};

static const struct duty no_duty = {DUTY_NONE, -1, NEVER};

static struct duty duty_of_table(const struct game *game)
{
    if (game->table.host_deleted)
        return (struct duty){DUTY_REMOVE_HOST, -1, 0};
    for (int seat = 0; seat < game->table.seat_count; seat++) {
        if (game->table.seats[seat].deleted)
            return (struct duty){DUTY_UNSEAT, seat, 0};
    }
    return (struct duty){DUTY_EXPIRE, -1, game->progress.expires_at};
}

static struct duty duty_of_seat(const struct game *game, int seat, struct moment now)
{
    const struct clocks *clocks = &game->progress.clocks;
    enum timeout_policy policy = game->table.clock.on_timeout;
    if (game->table.seats[seat].deleted)
        return (struct duty){DUTY_RESIGN, seat, 0};
    if (clock_is_set(&game->table.clock) &&
        game->table.seats[seat].vacation_until != clocks->seats[seat].away_until)
        return (struct duty){DUTY_ALLOW_FOR_VACATION, seat, 0};
    if (!seat_in(clocks->running, seat))
        return no_duty;
    if (seat_in(clocks->overdue, seat) && policy == TIMEOUT_REMIND)
        return no_duty;
    if (seat_in(clocks->overdue, seat))
        return (struct duty){policy == TIMEOUT_RESIGN ? DUTY_RESIGN : DUTY_PASS, seat, 0};
    int64_t deadline = clocks_deadline(game, seat);
    int64_t warning = clocks_warning_time(game, seat);
    if (warning != NEVER && now.service < deadline)
        return (struct duty){DUTY_WARN, seat, warning};
    return (struct duty){DUTY_TIME_OUT, seat, deadline};
}

static struct duty next_duty(const struct game *game, struct moment now)
{
    if (game->damaged || game_is_over(game))
        return no_duty;
    if (game->progress.status == GAME_OPEN)
        return duty_of_table(game);
    struct duty first = no_duty;
    for (int seat = 0; seat < game->table.seat_count; seat++) {
        struct duty duty =
            seat_in(game->progress.playing, seat) ? duty_of_seat(game, seat, now) : no_duty;
        if (duty.at < first.at)
            first = duty;
    }
    return first;
}

int upkeep_bot_seat(const struct game *game)
{
    seat_set seats = game->progress.to_move & ~game_human_seats(game);
    return seats && !game->progress.paused && !game->damaged ? __builtin_ctz(seats) : -1;
}

int64_t upkeep_due_at(const struct game *game, struct moment now)
{
    // In case it has been repaired by then, or for another server to find.
    if (game->damaged && !game_is_over(game))
        return now.service + (game->is_too_new ? 5 * SECOND : HOUR);
    // A bot's turn is stored as due, so that a restart takes it up.
    return time_min(next_duty(game, now).at, upkeep_bot_seat(game) >= 0 ? now.service : NEVER);
}

bool upkeep_is_needed(const struct game *game, struct moment now)
{
    bool is_due_for_nothing = game->due_at <= now.service && upkeep_bot_seat(game) < 0;
    return is_due_for_nothing || next_duty(game, now).at <= now.service;
}

static bool pass(struct draft *draft, int seat, struct error *error)
{
    const struct rules *rules = &draft->game->setup->rules;
    union action_space action;
    rules->ruleset->default_action(rules->setup, draft->game->state, seat, &action);
    return turn_act(draft, seat, &action, error);
}

// The pass or resignation that follows is a duty, and a version, of its own.
static void time_out(struct draft *draft, int seat)
{
    struct progress *progress = &draft->game->progress;
    enum timeout_policy policy = draft->game->table.clock.on_timeout;
    if (policy == TIMEOUT_BOT)
        progress->covered |= seat_bit(seat);
    else
        progress->clocks.overdue |= seat_bit(seat);
    json_field_string(&draft->detail_fields, "policy", timeout_policies[policy]);
    draft_record(draft, ENTRY_TIMEOUT, seat);
}

bool upkeep_perform(struct draft *draft, struct error *error)
{
    const struct game *before = draft->before;
    struct duty duty = next_duty(before, draft->now);
    switch (duty.at <= draft->now.service ? duty.kind : DUTY_NONE) {
    case DUTY_EXPIRE:
        return table_abort(draft, ENTRY_EXPIRED, NULL, error);
    case DUTY_REMOVE_HOST:
        return table_leave(draft, before->table.host_id, error);
    case DUTY_UNSEAT:
        draft->actor_id = before->table.seats[duty.seat].user_id;
        return table_leave(draft, draft->actor_id, error);
    case DUTY_RESIGN:
        return turn_resign(draft, duty.seat, error);
    case DUTY_PASS:
        return pass(draft, duty.seat, error);
    case DUTY_TIME_OUT:
        time_out(draft, duty.seat);
        break;
    case DUTY_ALLOW_FOR_VACATION:
        draft_record(draft, ENTRY_CLOCK_CHANGED, duty.seat);
        break;
    case DUTY_WARN:
        draft->game->progress.clocks.warned |= seat_bit(duty.seat);
        break;
    case DUTY_NONE: // the commit corrects the stored due time
        break;
    }
    return true;
}
