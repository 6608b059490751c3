// What a seat can choose, and what may come of it.
#include "games/doomball/rules/rules.h"

enum {
    // How much likelier a random player is to take such an action than any other.
    WEIGHT_TO_END_TURN = 4,
    WEIGHT_TO_ADVANCE = 8,
    WEIGHT_TO_FIGHT = 200,
    // An action's tosses: an attack, then a coin for the way and one for a river at each half row.
    TOSSES_MAX = 8 * ROWS
};

struct walk {
    const struct doom_setup *setup;
    const struct state *state;
    int seat;
    int kind;
    action_visitor *visit;
    void *context;
    bool stopped;
};

static bool wants(const struct walk *walk, enum action_kind kind)
{
    return !walk->stopped && (walk->kind == ACTION_KIND_ANY || walk->kind == (int)kind);
}

static void offer(struct walk *walk, const struct action *action)
{
    if (wants(walk, action->kind))
        walk->stopped = !walk->visit(walk->context, action);
}

static void offer_each(struct walk *walk, struct action action, cell_set cells)
{
    BITS_EACH (cell, cells) {
        action.to = cell;
        offer(walk, &action);
    }
}

static void walk_deployments(struct walk *walk)
{
    const struct state *state = walk->state;
    cell_set cells = doom_deployment_cells(walk->setup, state, walk->seat);
    BITS_EACH (id, units_of(state, walk->seat)) {
        int type = state->units[id].type;
        if (doom_waiting_unit(state, walk->seat, type) == id)
            offer_each(walk, (struct action){ACTION_DEPLOY, .type = type}, cells);
    }
}

static void walk_battle(struct walk *walk)
{
    BITS_EACH (from, walk->state->held[walk->seat]) {
        for (enum action_kind kind = ACTION_MOVE; kind < ACTION_END_TURN; kind++) {
            struct action action = {kind, .from = from};
            if (!wants(walk, kind))
                continue;
            if (kind != ACTION_RELOAD)
                offer_each(walk, action, doom_destinations(walk->setup, walk->state, from, kind));
            else if (doom_unit_may(walk->setup, walk->state, from, kind, NULL))
                offer(walk, &action);
        }
    }
    offer(walk, &(struct action){.kind = ACTION_END_TURN});
}

void doom_walk_legal(const void *any_setup, const void *any_state, int seat, int kind,
                     action_visitor *visit, void *context)
{
    const struct doom_setup *setup = any_setup;
    const struct state *state = any_state;
    struct walk walk = {setup, state, seat, kind, visit, context, false};
    if (!seat_in(doom_seats_to_move(setup, state), seat))
        return;
    if (state->phase == PHASE_DRAFT) {
        for (int i = 0; i < setup->army_counts[seat]; i++)
            offer(&walk, &(struct action){ACTION_DRAFT, .army = setup->armies[seat][i]});
    } else if (state->phase == PHASE_DEPLOY) {
        walk_deployments(&walk);
    } else if (state->phase == PHASE_ARTIFACT) {
        offer_each(&walk, (struct action){.kind = ACTION_GIVE_ARTIFACT}, state->held[seat]);
    } else {
        walk_battle(&walk);
    }
}

static bool take_first(void *chosen, const void *action)
{
    *(struct action *)chosen = *(const struct action *)action;
    return false;
}

void doom_default_action(const void *any_setup, const void *any_state, int seat, void *action)
{
    *(struct action *)action = (struct action){.kind = ACTION_END_TURN};
    if (((const struct state *)any_state)->phase != PHASE_BATTLE)
        doom_walk_legal(any_setup, any_state, seat, ACTION_KIND_ANY, take_first, action);
}

struct sampling {
    const uint8_t *steps_to_goal;
    struct lottery lottery;
    struct action *chosen;
};

static int weight_of(const struct sampling *sampling, const struct action *action)
{
    const uint8_t *steps = sampling->steps_to_goal;
    if (action->kind == ACTION_ATTACK || action->kind == ACTION_RELOAD)
        return WEIGHT_TO_FIGHT;
    if (action->kind == ACTION_MOVE || action->kind == ACTION_PASS_ARTIFACT)
        return steps[action->to] < steps[action->from] ? WEIGHT_TO_ADVANCE : 1;
    return WEIGHT_TO_END_TURN;
}

static bool draw_lots(void *context, const void *action)
{
    struct sampling *sampling = context;
    if (lottery_enter(&sampling->lottery, weight_of(sampling, action)))
        *sampling->chosen = *(const struct action *)action;
    return true;
}

void doom_sample_action(const void *any_setup, const void *any_state, int seat,
                        struct quick_rng *rng, void *action)
{
    const struct field *field = field_of(any_setup, any_state);
    struct sampling sampling = {field->steps_to_goal[role_of(any_state, seat)], {rng, 0}, action};
    *sampling.chosen = (struct action){.kind = ACTION_END_TURN};
    doom_walk_legal(any_setup, any_state, seat, ACTION_KIND_ANY, draw_lots, &sampling);
}

// Coins that fall every way in turn, like the wheels of a counter. Only the number of heads in a
// toss matters, so each toss is one wheel.
struct script {
    struct coins coins;
    int used;
    int set; // how many wheels keep their place from the last run
    double chance;
    struct {
        int heads;
        int count;
    } tosses[TOSSES_MAX];
};

static unsigned toss_by_script(struct coins *coins, int count)
{
    struct script *script = (struct script *)coins;
    int index = script->used++;
    int heads = index < script->set ? script->tosses[index].heads : 0;
    int ways = 1;
    for (int i = 0; i < heads; i++)
        ways = ways * (count - i) / (i + 1);
    script->tosses[index].heads = heads;
    script->tosses[index].count = count;
    script->chance *= (double)ways / (1 << count);
    return (1U << heads) - 1;
}

// False once every way has been run.
static bool turn_wheels(struct script *script)
{
    for (script->set = script->used; script->set > 0; script->set--) {
        if (++script->tosses[script->set - 1].heads <= script->tosses[script->set - 1].count)
            return true;
    }
    return false;
}

void doom_walk_outcomes(const struct doom_setup *setup, const struct state *state, int seat,
                        const struct action *action, outcome_visitor *visit, void *context)
{
    struct script script;
    script.coins.toss = toss_by_script;
    script.set = 0;
    do {
        struct state after = *state;
        struct play play = {setup, &after, &(struct effects){0}, &script.coins, 0};
        script.used = 0;
        script.chance = 1;
        doom_resolve(&play, seat, action);
        visit(context, &play, script.chance);
    } while (turn_wheels(&script));
}
