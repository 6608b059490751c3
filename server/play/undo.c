#include "server/play/undo.h"

#include "server/play/attendance.h"
#include "server/play/clocks.h"

static bool check_undo(const struct game *game, int seat, struct moment now, struct error *error)
{
    const struct undo_stack *undo = &game->progress.undo;
    if (!game_check_status(game, GAME_ACTIVE, error))
        return false;
    if (undo->depth == 0 || undo->seat != seat || game->past || game->table.held)
        return error_set(error, ERROR_UNDO_CLOSED,
                         "You have nothing to undo. Undo stops at a draw, a coin, a reveal or "
                         "another player's action.");
    return now.service < undo->until ||
           error_set(error, ERROR_UNDO_CLOSED, "The time for that turn has run out.");
}

int undo_target(const struct game *game, int seat, struct moment now, struct error *error)
{
    const struct undo_stack *undo = &game->progress.undo;
    return check_undo(game, seat, now, error) ? undo->versions[undo->depth - 1] : 0;
}

static void restore_state(struct draft *draft, const struct game *past)
{
    game_set_state(draft->game, state_copy(past->setup->rules.ruleset, past->state));
    json_field_int(&draft->detail_fields, "restores", past->version);
}

bool undo_apply(struct draft *draft, int seat, const struct game *past, struct error *error)
{
    struct progress *progress = &draft->game->progress;
    int target = undo_target(draft->game, seat, draft->now, error);
    if (target == 0)
        return false;
    if (target != past->version)
        return error_set(error, ERROR_CONFLICT, "The game has just changed. Try again.");
    restore_state(draft, past);
    if (!draft_read_position(draft, error))
        return false;
    // The old turn goes on, and has been on the clock all along.
    draft->turns_begun = draft->turns_ended = 0;
    seat_set warned = progress->clocks.warned & seat_bit(seat);
    progress->clocks = past->progress.clocks;
    progress->clocks.warned |= warned;
    progress->undo.depth--;
    progress->undo.until = past->progress.undo.until;
    draft_record(draft, ENTRY_UNDO, seat);
    return true;
}

bool rewind_apply(struct draft *draft, const struct game *past, const struct seed *seed,
                  const char *reason, struct error *error)
{
    struct game *game = draft->game;
    if (!past->state || past->progress.status != GAME_ACTIVE)
        return error_set(error, ERROR_WRONG_STATUS, "At version %d the game was not under way.",
                         past->version);
    restore_state(draft, past);
    draft->new_seed = *seed;
    referee_redeal(draft_referee(draft), game->state, seat_bit(game->table.seat_count) - 1,
                   &draft->new_seed);
    draft->entry.seed = (struct bytes){(const char *)&draft->new_seed, sizeof draft->new_seed};

    if (game_is_over(game))
        game->table.held = false;
    game->damaged = false;
    game->progress = (struct progress){.started = true, .clocks = past->progress.clocks};
    game->progress.clocks.running = 0;
    for (int seat = 0; seat < game->table.seat_count; seat++)
        clocks_grant_grace(game, seat);
    json_field_string(&draft->detail_fields, "reason", reason);
    draft_record(draft, ENTRY_REWIND, -1);
    return draft_read_position(draft, error);
}

static void push(struct draft *draft)
{
    const struct game *before = draft->before;
    struct undo_stack *undo = &draft->game->progress.undo;
    int seat = draft->entry.seat;
    if (undo->depth == 0 || undo->seat != seat)
        *undo = (struct undo_stack){.seat = seat};
    bool only_reminds = before->table.clock.on_timeout == TIMEOUT_REMIND;
    undo->until = only_reminds ? NEVER : clocks_deadline(before, seat);
    if (undo->depth == UNDO_DEPTH_MAX)
        memmove(undo->versions, undo->versions + 1, (size_t)--undo->depth * sizeof *undo->versions);
    undo->versions[undo->depth++] = before->version;
}

// Not one made while the seat's clock stood still, since undoing it would give time back.
static bool is_own_action(const struct draft *draft)
{
    return draft->actor_id && !game_is_deserted(draft->before) &&
           !seat_in(draft->before->progress.covered, draft->entry.seat);
}

// Whether the lone person's undo may take this action of a bot back with their own.
static bool can_take_back_reply(struct draft *draft)
{
    const struct game *game = draft->game;
    int person = draft->lone_seat;
    // Once their undos are used up, the reply stands, and that gives them more.
    return game->progress.undo.depth > 0 && seat_in(game->progress.playing, person) &&
           game->attendance.reversals[person] < REVERSALS_MAX &&
           !referee_action_tells_secret(draft_referee(draft), draft->before->state,
                                        draft->entry.seat, buffer_bytes(&draft->action), person);
}

// Gives false if nothing up to this action can be undone any more.
static bool note_action(struct draft *draft)
{
    if (draft->revealed || draft->game->progress.status != GAME_ACTIVE)
        return false;
    if (draft->lone_seat >= 0 && draft->entry.seat != draft->lone_seat)
        return can_take_back_reply(draft);
    if (!is_own_action(draft))
        return false;
    push(draft);
    return true;
}

void undo_settle(struct draft *draft)
{
    enum entry_kind kind = draft->entry.kind;
    bool stays_open = kind == ENTRY_ACTION ? note_action(draft)
                                           : kind == ENTRY_UNDO || kind == ENTRY_PAUSE_REQUESTED;
    if (!stays_open)
        draft->game->progress.undo.depth = 0;
}
