#include "common/bots/match.h"

// Puts the action in front of the reason that is in `error`.
static bool blame(const struct referee *referee, int seat, const void *action, const char *verdict,
                  struct error *error)
{
    struct buffer text = {0};
    referee_write_action(referee, action, seat, VIEWER_ADMIN, &(struct json_writer){.out = &text});
    error_format(error, ERROR_INTERNAL, "Seat %d's %s %s: %s", seat, buffer_text(&text), verdict,
                 error->detail);
    buffer_free(&text);
    return false;
}

static bool take_step(struct match *match, const struct referee *referee, void *state, int seat,
                      struct quick_rng *rng, struct buffer *events, struct error *error)
{
    if (++match->steps > MATCH_STEPS_MAX)
        return error_set(error, ERROR_INTERNAL, "The game does not end.");
    union action_space action;
    enum bot_level level = match->steps <= match->opening ? BOT_RANDOM : match->levels[seat];
    struct bot_budget budget = bot_usual_budget(level, referee->ruleset);
    if (match->effort_percent > 0)
        budget.nodes = budget.nodes * match->effort_percent / 100;
    bot_choose(level, &budget, referee, state, seat, rng, &action);
    events->size = 0;
    struct effects effects = {.events = match->observe ? events : NULL};
    if (!ASK(referee, apply, state, seat, &action, &effects, error))
        return blame(referee, seat, &action, "was refused", error);
    if (!referee_check_invariants(referee, state, error))
        return blame(referee, seat, &action, "broke an invariant", error);
    if (match->observe)
        match->observe(match->context, referee, seat, &action, buffer_bytes(events));
    return true;
}

bool match_play(struct match *match, struct error *error)
{
    struct referee referee = referee_begin(match->rules);
    void *state = referee_start(&referee, &match->seed);
    struct quick_rng rng = quick_from_seed(&match->seed);
    struct buffer events = {0};

    match->steps = 0;
    bool sound = referee_check_invariants(&referee, state, error);
    seat_set to_move;
    while (sound && (to_move = ASK(&referee, seats_to_move, state))) {
        sound = take_step(match, &referee, state, __builtin_ctz(to_move), &rng, &events, error);
        // What a referee holds, and the steps that it may take, are meant for one action.
        sound &= referee_end(&referee, error);
        referee = referee_begin(match->rules);
    }
    if (sound)
        ASK(&referee, result, state, &match->result);

    buffer_free(&events);
    state_free(referee.ruleset, state);
    return referee_end(&referee, error) && sound;
}
