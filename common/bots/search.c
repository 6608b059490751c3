#include "common/bots/search.h"

#include <limits.h>

#include "common/base/memory.h"

enum {
    SHORTLIST_MAX = 32,
    TIE_BREAKS = 64,
    SIFTED_MAX = 200,           // a longer list is sampled instead
    NODES_BETWEEN_CHECKS = 256, // a power of two, as is the next
    SCRIPT_NODES_BETWEEN_CHECKS = 8,
    TURN_STEPS_MAX = 40 // a playout goes on as if a longer turn had ended
};

struct candidate {
    union action_space action;
    int64_t total; // at first its value at once; then the sum of its playouts
};

struct search {
    const struct referee *referee;
    const struct bot_budget *budget;
    struct search_plan plan;
    const void *truth; // only ever copied, and redealt
    int seat;
    seat_set rivals;
    struct quick_rng *rng;
    int64_t nodes;
    bool stopped;
    bool is_sealed; // the line's last action was, so the next seat must not answer it
    void *world;    // one way that the hidden things could lie
    void *line;     // a playout in that world
    void *trial;    // one action further
    int count;
    struct candidate shortlist[SHORTLIST_MAX];
};

static void deal_world(struct search *search)
{
    const struct referee *referee = search->referee;
    struct seed seed = quick_seed(search->rng);
    state_assign(referee->ruleset, search->world, search->truth);
    referee_redeal(referee, search->world, seat_bit(search->seat), &seed);
}

// How far the seat is ahead of the best of the others.
static int64_t lead_of(const struct search *search, const void *state, int seat)
{
    int scores[SEATS_MAX];
    referee_evaluate(search->referee, state, scores);
    seat_set others = (search->rivals | seat_bit(search->seat)) & ~seat_bit(seat);
    int best = others ? INT_MIN : 0;
    for (; others; others &= others - 1)
        best = scores[__builtin_ctz(others)] > best ? scores[__builtin_ctz(others)] : best;
    return (int64_t)scores[seat] - best;
}

static void count_node(struct search *search)
{
    const struct bot_budget *budget = search->budget;
    // A script may be far slower than most, and is asked about more often for that.
    int between =
        search->referee->ruleset->script ? SCRIPT_NODES_BETWEEN_CHECKS : NODES_BETWEEN_CHECKS;
    if ((++search->nodes & (between - 1)) == 0 && budget->should_stop &&
        budget->should_stop(budget->context))
        search->stopped = true;
}

// INT64_MIN if the action is refused.
static int64_t try_action(struct search *search, const void *state, int seat, const void *action)
{
    const struct referee *referee = search->referee;
    count_node(search);
    state_assign(referee->ruleset, search->trial, state);
    if (!ASK(referee, apply, search->trial, seat, action, &(struct effects){0}, NULL))
        return INT64_MIN;
    return lead_of(search, search->trial, seat);
}

static bool consider(void *context, const void *action)
{
    struct search *search = context;
    struct candidate *list = search->shortlist;
    int64_t lead = try_action(search, search->world, search->seat, action);
    if (lead == INT64_MIN)
        return false; // a listed action is refused only once the rules have failed
    // The low bits break ties by lot.
    int64_t value = lead * TIE_BREAKS + quick_below(search->rng, TIE_BREAKS);
    if (search->count < SHORTLIST_MAX)
        search->count++;
    else if (value <= list[SHORTLIST_MAX - 1].total)
        return !search->stopped;
    int place = search->count - 1;
    for (; place > 0 && list[place - 1].total < value; place--)
        list[place] = list[place - 1];
    memcpy(&list[place].action, action, search->referee->ruleset->forms->action_size);
    list[place].total = value;
    return !search->stopped;
}

// Fills the shortlist, best first.
static struct search *begin_search(const struct bot_budget *budget, const struct referee *referee,
                                   const void *state, int seat, struct quick_rng *rng)
{
    struct search *search = memory_zeroed(sizeof *search);
    search->referee = referee;
    search->budget = budget;
    search->truth = state;
    search->seat = seat;
    search->rivals = ASK(referee, seats_playing, state) & ~seat_bit(seat);
    search->rng = rng;
    search->world = state_copy(referee->ruleset, state);
    search->line = state_copy(referee->ruleset, state);
    search->trial = state_copy(referee->ruleset, state);
    deal_world(search);
    ASK(referee, walk_legal, search->world, seat, ACTION_KIND_ANY, consider, search);
    return search;
}

static void end_search(struct search *search)
{
    state_free(search->referee->ruleset, search->world);
    state_free(search->referee->ruleset, search->line);
    state_free(search->referee->ruleset, search->trial);
    free(search);
}

void search_one_action(const struct bot_budget *budget, const struct referee *referee,
                       const void *state, int seat, struct quick_rng *rng,
                       union action_space *action)
{
    struct search *search = begin_search(budget, referee, state, seat, rng);
    *action = search->shortlist[0].action;
    end_search(search);
}

// Plays one action on the line, and says whether that seat's turn goes on.
static bool play(struct search *search, int seat, const void *action)
{
    const struct referee *referee = search->referee;
    struct effects effects = {0};
    count_node(search);
    ASK(referee, apply, search->line, seat, action, &effects, NULL);
    search->is_sealed = effects.sealed && !effects.revealed;
    return !effects.ended_turn && seat_in(ASK(referee, seats_to_move, search->line), seat);
}

// The best of a few sampled actions and of the shortlist's first `follow_ups`, most of which are
// still legal later in the same turn. It is far cheaper than a whole list.
static void choose_quickly(struct search *search, int seat, int samples, int follow_ups,
                           struct quick_rng *rng, union action_space *chosen)
{
    const struct referee *referee = search->referee;
    int64_t best = INT64_MIN;
    for (int i = 0; i < samples + follow_ups && (i == 0 || !search->stopped); i++) {
        union action_space sample;
        const union action_space *action = &sample;
        if (i < samples)
            referee_sample_action(referee, search->line, seat, rng, &sample);
        else
            action = &search->shortlist[i - samples].action;
        int64_t value = try_action(search, search->line, seat, action);
        if (i == 0 || value > best) {
            best = value;
            *chosen = *action;
        }
    }
}

struct sifting {
    struct search *search;
    int seat;
    struct quick_rng *rng;
    int count;
    int64_t best;
    union action_space *chosen;
};

static bool count_listed(void *context, const void *action)
{
    (void)action;
    return ++((struct sifting *)context)->count < SIFTED_MAX;
}

static bool sift(void *context, const void *action)
{
    struct sifting *sifting = context;
    struct search *search = sifting->search;
    if (quick_below(sifting->rng, sifting->count) >= search->plan.listed)
        return true;
    int64_t lead = try_action(search, search->line, sifting->seat, action);
    if (lead == INT64_MIN)
        return false;
    int64_t value = lead * TIE_BREAKS + quick_below(sifting->rng, TIE_BREAKS);
    if (value > sifting->best) {
        sifting->best = value;
        memcpy(sifting->chosen, action, search->referee->ruleset->forms->action_size);
    }
    return !search->stopped;
}

static void choose_from_list(struct search *search, int seat, struct quick_rng *rng,
                             union action_space *chosen)
{
    const struct referee *referee = search->referee;
    struct sifting sifting = {search, seat, rng, 0, INT64_MIN, chosen};
    referee_sample_action(referee, search->line, seat, rng, chosen);
    if (search->is_sealed)
        return;
    ASK(referee, walk_legal, search->line, seat, ACTION_KIND_ANY, count_listed, &sifting);
    if (sifting.count == SIFTED_MAX)
        choose_quickly(search, seat, search->plan.listed / 4, 0, rng, chosen);
    else if (sifting.count > 1)
        ASK(referee, walk_legal, search->line, seat, ACTION_KIND_ANY, sift, &sifting);
}

static void play_turn(struct search *search, int seat, int samples, int follow_ups, uint64_t luck)
{
    struct quick_rng rng = {luck};
    union action_space action;
    int steps = 0;
    do {
        if (search->plan.listed)
            choose_from_list(search, seat, &rng, &action);
        else
            choose_quickly(search, seat, samples, follow_ups, &rng, &action);
    } while (play(search, seat, &action) && ++steps < TURN_STEPS_MAX && !search->stopped);
}

// Adds up the seat's lead at the end of this turn and of its next ones. Every candidate gets the
// same `luck` in one world, so that what differs between them is their own doing.
static int64_t play_out(struct search *search, const void *action, uint64_t luck)
{
    const struct referee *referee = search->referee;
    const struct search_plan *plan = &search->plan;
    state_assign(referee->ruleset, search->line, search->world);
    if (play(search, search->seat, action))
        play_turn(search, search->seat, plan->own_samples, search->count, luck);
    int64_t total = lead_of(search, search->line, search->seat);
    for (int own_turn = 0; own_turn < plan->further_turns; own_turn++) {
        bool is_own = false;
        for (int turn = 0; turn < SEATS_MAX && !is_own; turn++) {
            seat_set to_move = ASK(referee, seats_to_move, search->line);
            if (!to_move || search->stopped)
                break;
            is_own = seat_in(to_move, search->seat);
            luck = quick_next(&(struct quick_rng){luck});
            if (is_own)
                play_turn(search, search->seat, plan->own_samples, 0, luck);
            else
                play_turn(search, __builtin_ctz(to_move), plan->rival_samples, 0, luck);
        }
        total += lead_of(search, search->line, search->seat);
    }
    return total;
}

// Best first. Of equals, the one that looked better at once stays ahead.
static void rank(struct candidate **candidates, int count)
{
    for (int i = 1; i < count; i++) {
        struct candidate *moved = candidates[i];
        int place = i;
        for (; place > 0 && candidates[place - 1]->total < moved->total; place--)
            candidates[place] = candidates[place - 1];
        candidates[place] = moved;
    }
}

static void run_round(struct search *search, struct candidate **candidates, int count,
                      int64_t nodes)
{
    int64_t end = search->nodes + nodes;
    do {
        uint64_t luck = quick_next(search->rng);
        deal_world(search);
        int64_t leads[SHORTLIST_MAX] = {0};
        for (int i = 0; i < count && !search->stopped; i++)
            leads[i] = play_out(search, &candidates[i]->action, luck);
        // A world that was cut short would favour some of them.
        for (int i = 0; i < count && !search->stopped; i++)
            candidates[i]->total += leads[i];
    } while (search->nodes < end && !search->stopped);
    rank(candidates, count);
}

void search_worlds(struct search_plan plan, const struct bot_budget *budget,
                   const struct referee *referee, const void *state, int seat,
                   struct quick_rng *rng, union action_space *action)
{
    struct search *search = begin_search(budget, referee, state, seat, rng);
    struct candidate *candidates[SHORTLIST_MAX];
    int count = search->count < plan.candidates ? search->count : plan.candidates;
    search->plan = plan;
    for (int i = 0; i < SHORTLIST_MAX; i++) {
        candidates[i] = &search->shortlist[i];
        candidates[i]->total = 0;
    }
    for (; count > 1 && !search->stopped && search->nodes < budget->nodes;
         count = (count + 1) / 2) {
        int rounds_left = 32 - __builtin_clz((unsigned)count - 1);
        run_round(search, candidates, count, (budget->nodes - search->nodes) / rounds_left);
    }
    *action = candidates[0]->action;
    end_search(search);
}
