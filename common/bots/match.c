#include "common/bots/match.h"

#include "common/base/memory.h"

// Puts the action in front of the reason that is in `error`.
static bool blame(const struct rules *rules, int seat, const void *action, const char *verdict,
                  struct error *error)
{
    struct buffer text = {0};
    rules->ruleset->write_action(rules->setup, action, seat, VIEWER_ADMIN,
                                 &(struct json_writer){.out = &text});
    error_format(error, ERROR_INTERNAL, "Seat %d's %s %s: %s", seat, buffer_text(&text), verdict,
                 error->detail);
    buffer_free(&text);
    return false;
}

static bool take_step(struct match *match, void *state, int seat, struct quick_rng *rng,
                      struct buffer *events, struct error *error)
{
    const struct rules *rules = match->rules;
    if (++match->steps > MATCH_STEPS_MAX)
        return error_set(error, ERROR_INTERNAL, "The game does not end.");
    union action_space action;
    enum bot_level level = match->steps <= match->opening ? BOT_RANDOM : match->levels[seat];
    struct bot_budget budget = bot_usual_budget(level, rules->ruleset);
    if (match->effort_percent > 0)
        budget.nodes = budget.nodes * match->effort_percent / 100;
    bot_choose(level, &budget, rules, state, seat, rng, &action);
    events->size = 0;
    struct effects effects = {.events = match->observe ? events : NULL};
    if (!rules->ruleset->apply(rules->setup, state, seat, &action, &effects, error))
        return blame(rules, seat, &action, "was refused", error);
    if (!rules->ruleset->check_invariants(rules->setup, state, error))
        return blame(rules, seat, &action, "broke an invariant", error);
    if (match->observe)
        match->observe(match->context, seat, &action, buffer_bytes(events));
    return true;
}

bool match_play(struct match *match, struct error *error)
{
    const struct ruleset *ruleset = match->rules->ruleset;
    const void *setup = match->rules->setup;
    void *state = memory_zeroed(match->rules->state_size);
    struct quick_rng rng = quick_from_seed(&match->seed);
    struct buffer events = {0};

    match->steps = 0;
    ruleset->start(setup, &match->seed, state);
    bool sound = ruleset->check_invariants(setup, state, error);
    seat_set to_move;
    while (sound && (to_move = ruleset->seats_to_move(setup, state)))
        sound = take_step(match, state, __builtin_ctz(to_move), &rng, &events, error);
    if (sound)
        ruleset->result(setup, state, &match->result);

    buffer_free(&events);
    free(state);
    return sound;
}
