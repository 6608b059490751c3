// A plan is all that one unit does in a turn. A bot weighs each by the exact odds of its outcomes,
// and the stronger ones also by the plans that could follow it in the same turn.
#include "common/games/doomball/bots.h"

enum {
    DEPTH_MAX = 4,
    SHORTLIST_MAX = 12,
    NODES_BETWEEN_CHECKS = 512
};

// A plan must gain this much, so that units do not wander.
#define LEAST_GAIN 0.01
#define WHIM 0.005 // breaks ties
#define DRAFT_WHIM 12.0

// How many plans are followed up, by how many came before them.
static const int widths[DEPTH_MAX] = {SHORTLIST_MAX, 4, 2, 1};
static const int depths[BOT_LEVEL_COUNT] = {
    [BOT_EASY] = 1, [BOT_HARD] = 2, [BOT_EXPERT] = DEPTH_MAX};

struct plan {
    int count;
    struct action actions[2];
    double value;
};

struct search {
    struct judge judge;
    const struct bot_budget *budget;
    struct quick_rng *rng;
    int64_t nodes;
    bool stopped;
    int depth;
};

// The plans that look best in one position, best first.
struct shortlist {
    struct search *search;
    const struct state *state;
    int width;
    int count;
    struct plan plans[SHORTLIST_MAX];
};

struct expectation {
    struct search *search;
    const struct plan *plan;
    int step;
    int made; // plans, this one included
    double sum;
};

static double value_of_position(struct search *search, const struct state *state, int made);

static double judge_position(struct search *search, const struct state *state)
{
    const struct bot_budget *budget = search->budget;
    if (++search->nodes % NODES_BETWEEN_CHECKS == 0)
        search->stopped |= search->nodes >= budget->nodes ||
                           (budget->should_stop && budget->should_stop(budget->context));
    return doom_judge(&search->judge, state);
}

static double expect(struct expectation expectation, const struct state *state);

static void add_outcome(void *context, const struct play *outcome, double chance)
{
    struct expectation *expectation = context;
    struct expectation next = *expectation;
    const struct state *state = outcome->state;
    // A river may have spoilt the rest of the plan.
    bool goes_on = ++next.step < next.plan->count &&
                   doom_allows(outcome->setup, state, next.search->judge.seat,
                               &next.plan->actions[next.step], NULL);
    expectation->sum +=
        chance * (goes_on ? expect(next, state) : value_of_position(next.search, state, next.made));
}

static double expect(struct expectation expectation, const struct state *state)
{
    const struct judge *judge = &expectation.search->judge;
    expectation.sum = 0;
    doom_walk_outcomes(judge->setup, state, judge->seat,
                       &expectation.plan->actions[expectation.step], add_outcome, &expectation);
    return expectation.sum;
}

static void consider(struct shortlist *list, struct plan plan)
{
    struct search *search = list->search;
    plan.value = expect((struct expectation){search, &plan, .made = DEPTH_MAX}, list->state) +
                 WHIM * quick_fraction(search->rng);
    if (list->count < list->width)
        list->count++;
    else if (plan.value <= list->plans[list->count - 1].value)
        return;
    int place = list->count - 1;
    for (; place > 0 && list->plans[place - 1].value < plan.value; place--)
        list->plans[place] = list->plans[place - 1];
    list->plans[place] = plan;
}

// Each thing that the unit could do on arriving.
static void consider_follow_ups(struct shortlist *list, const struct action *move)
{
    const struct setup *setup = list->search->judge.setup;
    struct state arrived = doom_after_move(list->state, move->from, move->to);
    struct plan plan = {2, {*move, {ACTION_RELOAD, .from = move->to}}, 0};
    struct action *next = &plan.actions[1];
    if (doom_unit_may(setup, &arrived, move->to, ACTION_RELOAD, NULL))
        consider(list, plan);
    for (int i = 0; i < 2; i++) {
        next->kind = i == 0 ? ACTION_ATTACK : ACTION_PASS_ARTIFACT;
        BITS_EACH (cell, doom_destinations(setup, &arrived, move->to, next->kind)) {
            next->to = cell;
            consider(list, plan);
        }
    }
}

static bool consider_action(void *context, const void *any_action)
{
    const struct action *action = any_action;
    if (action->kind != ACTION_END_TURN)
        consider(context, (struct plan){1, {*action}, 0});
    if (action->kind == ACTION_MOVE)
        consider_follow_ups(context, action);
    return true;
}

static void fill_shortlist(struct shortlist *list)
{
    const struct judge *judge = &list->search->judge;
    doom_walk_legal(judge->setup, list->state, judge->seat, ACTION_KIND_ANY, consider_action, list);
}

// With the best of the plans that the depth still allows.
static double value_of_position(struct search *search, const struct state *state, int made)
{
    double best = judge_position(search, state);
    if (made >= search->depth || state->phase != PHASE_BATTLE || search->stopped)
        return best;
    bool is_last = made + 1 == search->depth;
    struct shortlist list = {search, state, .width = is_last ? 1 : widths[made]};
    fill_shortlist(&list);
    for (int i = 0; i < list.count; i++) {
        const struct plan *plan = &list.plans[i];
        double value = is_last
                           ? plan->value
                           : expect((struct expectation){search, plan, .made = made + 1}, state);
        best = value > best ? value : best;
    }
    return best;
}

// Of plans that end alike, in whatever order, the one that gains most at once is taken first.
#define HASTE 0.05

// Looks deeper for as long as the budget lasts, and keeps the choice of the last whole depth.
static const struct plan *deepen(struct shortlist *list, int depth)
{
    struct search *search = list->search;
    const struct plan *chosen = &list->plans[0];
    for (search->depth = 2; search->depth <= depth && list->count > 1; search->depth++) {
        const struct plan *best = NULL;
        double best_value = 0;
        for (int i = 0; i < list->count && !search->stopped; i++) {
            const struct plan *plan = &list->plans[i];
            double value = expect((struct expectation){search, plan, .made = 1}, list->state) +
                           HASTE * plan->value;
            if (!best || value > best_value) {
                best = plan;
                best_value = value;
            }
        }
        if (search->stopped)
            break;
        chosen = best;
    }
    return chosen;
}

// The army of most worth, give or take a whim, so that the rival cannot count on it.
static void draft(const struct judge *judge, enum role role, struct quick_rng *rng,
                  struct action *action)
{
    const struct setup *setup = judge->setup;
    double most = 0;
    for (int i = 0; i < setup->army_counts[judge->seat]; i++) {
        const struct army *army = &setup->armies[judge->seat][i];
        double worth = DRAFT_WHIM * quick_fraction(rng);
        for (int unit = 0; unit < DRAFTED_UNITS; unit++) {
            int type = army->types[unit];
            worth +=
                role == ATTACKER && setup->roster.types[type].move == 0 ? 0 : judge->worth[type];
        }
        if (i == 0 || worth > most) {
            most = worth;
            *action = (struct action){ACTION_DRAFT, .army = *army};
        }
    }
}

static void choose(enum bot_level level, const struct bot_budget *budget, const void *any_setup,
                   const void *any_state, int seat, struct quick_rng *rng, void *any_action)
{
    const struct state *state = any_state;
    struct action *action = any_action;
    struct search search = {.budget = budget, .rng = rng, .depth = 1};
    struct shortlist list = {&search, state, .width = SHORTLIST_MAX};
    doom_prepare_judge(&search.judge, any_setup, state, seat, level > BOT_EASY);
    doom_default_action(any_setup, state, seat, action);
    if (state->phase == PHASE_DRAFT) {
        draft(&search.judge, role_of(state, seat), rng, action);
        return;
    }
    fill_shortlist(&list);
    if (list.count == 0)
        return;
    if (state->phase != PHASE_BATTLE)
        *action = list.plans[0].actions[0];
    else if (list.plans[0].value > doom_judge(&search.judge, state) + LEAST_GAIN)
        *action = deepen(&list, depths[level])->actions[0];
}

const struct own_bots doom_bots = {
    .usual_nodes = {[BOT_HARD] = 50000, [BOT_EXPERT] = 500000},
    .choose = choose,
};
