// A plan is all that one unit does in a turn. `easy` takes the plan whose outcomes, at their exact
// odds, look best. `hard` minds the danger, and adds the best plan that could follow. `expert` also
// plays the best few out, to the end of the rival's next turn.
#include "games/doomball/rules/bots.h"
#include "common/base/memory.h"

enum {
    SHORTLIST_MAX = 12,
    PLAYED_OUT_MAX = 4,
    NODES_BETWEEN_CHECKS = 512
};

#define LEAST_GAIN 0.01 // of a plan, so that units do not wander
#define WHIM 0.005      // breaks ties
#define DRAFT_WHIM 40.0
// Of two plans that end alike in either order, the one that gains most at once comes first.
#define HASTE 0.05
// Playouts are noisy, so a plan's value without them still counts for this much.
#define FIRST_IMPRESSION 0.5

struct plan {
    int count;
    struct action actions[2];
    double value;
};

struct search {
    const struct bot_budget *budget;
    struct quick_rng *rng;
    int64_t nodes;
    bool stopped;
};

// The plans that look best in one position, best first.
struct shortlist {
    struct search *search;
    const struct judge *judge;
    const struct state *state;
    int width;
    int count;
    struct plan plans[SHORTLIST_MAX];
};

struct expectation {
    const struct shortlist *list;
    const struct plan *plan;
    int step;
    bool looks_further;
    double sum;
};

static double judge_position(struct search *search, const struct judge *judge,
                             const struct state *state)
{
    const struct bot_budget *budget = search->budget;
    if (++search->nodes % NODES_BETWEEN_CHECKS == 0)
        search->stopped |= search->nodes >= budget->nodes ||
                           (budget->should_stop && budget->should_stop(budget->context));
    return doom_judge(judge, state);
}

static struct plan best_plan(struct search *search, const struct judge *judge,
                             const struct state *state);
static double expect(struct expectation expectation, const struct state *state);

static void add_outcome(void *context, const struct play *outcome, double chance)
{
    struct expectation *expectation = context;
    struct expectation next = *expectation;
    const struct shortlist *list = next.list;
    const struct state *state = outcome->state;
    // A river may have spoilt the rest of the plan.
    bool goes_on =
        ++next.step < next.plan->count &&
        doom_allows(outcome->setup, state, list->judge->seat, &next.plan->actions[next.step], NULL);
    double value = goes_on              ? expect(next, state)
                   : next.looks_further ? best_plan(list->search, list->judge, state).value
                                        : judge_position(list->search, list->judge, state);
    expectation->sum += chance * value;
}

static double expect(struct expectation expectation, const struct state *state)
{
    const struct judge *judge = expectation.list->judge;
    expectation.sum = 0;
    doom_walk_outcomes(judge->setup, state, judge->seat,
                       &expectation.plan->actions[expectation.step], add_outcome, &expectation);
    return expectation.sum;
}

static void keep_if_good(struct shortlist *list, const struct plan *plan)
{
    if (list->count < list->width)
        list->count++;
    else if (plan->value <= list->plans[list->count - 1].value)
        return;
    int place = list->count - 1;
    for (; place > 0 && list->plans[place - 1].value < plan->value; place--)
        list->plans[place] = list->plans[place - 1];
    list->plans[place] = *plan;
}

static void consider(struct shortlist *list, struct plan plan)
{
    plan.value = expect((struct expectation){list, .plan = &plan}, list->state) +
                 WHIM * quick_fraction(list->search->rng);
    keep_if_good(list, &plan);
}

// Each thing that the unit could do on arriving.
static void consider_follow_ups(struct shortlist *list, const struct action *move)
{
    const struct doom_setup *setup = list->judge->setup;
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

// In battle, doing no more is a plan too, with no actions.
static void fill_shortlist(struct shortlist *list)
{
    const struct judge *judge = list->judge;
    if (list->state->phase >= PHASE_BATTLE) {
        double value = judge_position(list->search, judge, list->state);
        keep_if_good(list, &(struct plan){.value = value + LEAST_GAIN});
    }
    doom_walk_legal(judge->setup, list->state, judge->seat, ACTION_KIND_ANY, consider_action, list);
}

static struct plan best_plan(struct search *search, const struct judge *judge,
                             const struct state *state)
{
    struct shortlist list = {search, judge, state, .width = 1};
    fill_shortlist(&list);
    return list.plans[0];
}

// Ranks the plans again, each with the best that could follow it. If the budget runs out, those not
// reached are dropped.
static void look_further(struct shortlist *list)
{
    struct shortlist first = *list;
    list->count = 0;
    for (int i = 0; i < first.count && (i == 0 || !list->search->stopped); i++) {
        struct plan plan = first.plans[i];
        if (plan.count == 0)
            continue;
        plan.value = HASTE * plan.value +
                     expect((struct expectation){list, &plan, .looks_further = true}, list->state);
        keep_if_good(list, &plan);
    }
}

struct quick_coins {
    struct coins coins;
    struct quick_rng rng;
};

static unsigned toss_quickly(struct coins *coins, int count)
{
    return (unsigned)quick_below(&CONTAINER_OF(coins, struct quick_coins, coins)->rng, 1 << count);
}

static void play_plan(struct play *play, int seat, const struct plan *plan)
{
    for (int i = 0; i < plan->count; i++) {
        if (doom_allows(play->setup, play->state, seat, &plan->actions[i], NULL))
            doom_resolve(play, seat, &plan->actions[i]);
    }
}

// Gives the seat's opinion of where that leaves it.
static double play_turn(struct search *search, const struct judge *judge, struct play *play)
{
    for (;;) {
        struct plan plan = best_plan(search, judge, play->state);
        if (plan.count == 0)
            return plan.value;
        play_plan(play, judge->seat, &plan);
    }
}

// Every plan gets the same `luck`, so that what differs between them is their own doing.
static double play_out(const struct shortlist *list, const struct judge *rival,
                       const struct plan *plan, struct quick_rng luck)
{
    struct state state = *list->state;
    struct quick_coins coins = {{toss_quickly}, {quick_next(&luck)}};
    struct play play = {list->judge->setup, &state, &(struct effects){0}, &coins.coins, 0};
    play_plan(&play, list->judge->seat, plan);
    double value = play_turn(list->search, list->judge, &play);
    if (state.phase == PHASE_BATTLE)
        doom_end_turn(&play);
    coins.rng.state = quick_next(&luck);
    return (value - play_turn(list->search, rival, &play)) / 2;
}

struct candidate {
    const struct plan *plan;
    double playouts; // their sum
    double value;
};

static int compare_candidates(const void *left, const void *right)
{
    const struct candidate *a = left;
    const struct candidate *b = right;
    return a->value != b->value ? (a->value < b->value ? 1 : -1) : (int)(a->plan - b->plan);
}

// Half of the budget narrows them to two, and the rest chooses between those.
static const struct plan *best_by_playouts(const struct shortlist *list)
{
    struct search *search = list->search;
    struct judge rival;
    struct candidate candidates[PLAYED_OUT_MAX] = {0};
    int count = list->count < PLAYED_OUT_MAX ? list->count : PLAYED_OUT_MAX;
    doom_prepare_judge(&rival, list->judge->setup, list->state, rival_of(list->judge->seat), true);
    for (int i = 0; i < PLAYED_OUT_MAX; i++)
        candidates[i].plan = &list->plans[i];
    for (int runs = 0; count > 1 && !search->stopped; count = (count + 1) / 2) {
        int64_t end = search->budget->nodes / (count > 2 ? 2 : 1);
        do {
            struct quick_rng luck = {quick_next(search->rng)};
            runs++;
            for (struct candidate *each = candidates; each < candidates + count; each++) {
                each->playouts += play_out(list, &rival, each->plan, luck);
                each->value = each->playouts / runs + FIRST_IMPRESSION * each->plan->value;
            }
        } while (search->nodes < end && !search->stopped);
        qsort(candidates, (size_t)count, sizeof *candidates, compare_candidates);
    }
    return candidates[0].plan;
}

// The army of most worth, give or take a whim, so that the rival cannot count on it.
static void draft(const struct judge *judge, enum role role, struct quick_rng *rng,
                  struct action *action)
{
    const struct doom_setup *setup = judge->setup;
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
    struct judge judge;
    struct search search = {.budget = budget, .rng = rng};
    struct shortlist list = {&search, &judge, state, .width = SHORTLIST_MAX};
    doom_prepare_judge(&judge, any_setup, state, seat, level >= BOT_HARD);
    if (state->phase == PHASE_DRAFT) {
        draft(&judge, role_of(state, seat), rng, action);
        return;
    }
    fill_shortlist(&list);
    if (list.plans[0].count == 0) {
        *action = (struct action){.kind = ACTION_END_TURN};
        return;
    }
    if (state->phase == PHASE_BATTLE && level >= BOT_HARD)
        look_further(&list);
    const struct plan *chosen = state->phase == PHASE_BATTLE && level == BOT_EXPERT
                                    ? best_by_playouts(&list)
                                    : &list.plans[0];
    *action = chosen->actions[0];
}

const struct own_bots doom_bots = {
    .usual_nodes = {[BOT_HARD] = 50000, [BOT_EXPERT] = 400000},
    .choose = choose,
};
