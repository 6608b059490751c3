#include "games/zoo/rules/bots.h"

#include <float.h>

#include "common/base/memory.h"

enum {
    CANDIDATES_MAX = 12,
    NODES_BETWEEN_CHECKS = 1024,
    SAME_CHOICE_SHARE = 3, // at most one in so many candidates differ only in cells or tokens
    SITE_SORTS = 4,        // beside rock, water, both or neither
    POINTS_A_LAST_TURN = 7,
    QUICK_TOKENS_MAX = 2,   // spent at once in a playout
    FIRST_LOOK_PLAYOUTS = 2 // what a candidate's own turn counts for
};

struct plan {
    int candidates;    // how many of the actions that look best are played out
    int further_turns; // of the bot's own, after this one
};

static const struct plan plans[BOT_LEVEL_COUNT] = {
    [BOT_EASY] = {1, 0},
    [BOT_HARD] = {6, 3},
    [BOT_EXPERT] = {10, 5},
};

struct candidate {
    struct action action;
    float total; // at first the worth of its turn; then the sum of its playouts
};

struct search {
    const struct zoo_setup *setup;
    const struct bot_budget *budget;
    struct plan plan;
    int seat;
    int turns_left;
    int64_t nodes;
    bool stopped;
    struct state world; // one way that the hidden cards could lie
    int count;
    struct candidate shortlist[CANDIDATES_MAX];
};

// Gives whether the seat's turn goes on.
static bool play(struct search *search, struct state *state, int seat, const struct action *action)
{
    const struct bot_budget *budget = search->budget;
    struct effects effects = {0};
    if (++search->nodes % NODES_BETWEEN_CHECKS == 0 && budget->should_stop &&
        budget->should_stop(budget->context))
        search->stopped = true;
    return zoo_apply(search->setup, state, seat, action, &effects, NULL) && !effects.ended_turn;
}

static bool has_safe_lead(const struct search *search, const struct state *state)
{
    for (int rival = 0; rival < search->setup->seat_count; rival++) {
        const struct zoo *zoo = &state->zoos[rival];
        if (rival != search->seat && !zoo->has_resigned &&
            zoo_score(zoo) + POINTS_A_LAST_TURN > zoo_score(&state->zoos[search->seat]))
            return false;
    }
    return true;
}

static float worth_of(const struct search *search, const struct state *state, int turns_left)
{
    // Else a leader would put off the end, for the sake of more turns.
    if (state->finisher == search->seat && has_safe_lead(search, state))
        return (float)(zoo_score(&state->zoos[search->seat]) +
                       POINTS_A_LAST_TURN * (turns_left + 2));
    return zoo_worth(search->setup, state, search->seat, turns_left);
}

struct site {
    int promise;
    cell_set cells;
};

struct pick {
    struct search *search;
    const struct state *state;
    int turns_left;
    float best;
    struct action action;
    // Most placements are much alike, so only the likeliest of each sort is tried.
    struct site sites[BUILDING_TYPE_COUNT][SITE_SORTS];
};

static void finish_turn(struct search *search, struct state *state, struct action action,
                        int turns_left);

// An action card is judged by the whole turn that follows, and anything else by itself.
static void try_action(struct pick *pick, struct action action)
{
    struct state after = *pick->state;
    if (action.kind == ACTION_CHOOSE)
        finish_turn(pick->search, &after, action, pick->turns_left);
    else
        play(pick->search, &after, pick->search->seat, &action);
    float worth = worth_of(pick->search, &after, pick->turns_left);
    if (worth > pick->best) {
        pick->best = worth;
        pick->action = action;
    }
}

static void note_site(struct pick *pick, const struct action *action)
{
    const struct zoo_map *map = &pick->search->setup->map;
    const struct zoo *zoo = &pick->state->zoos[pick->search->seat];
    cell_set around = zoo_map_around(map, action->cells);
    cell_set partners = action->subject == BUILDING_KIOSK ? zoo->covered : zoo->kiosks;
    int promise = 1 + 5 * cells_count(action->cells & map->bonus_cells) +
                  3 * cells_count(around & partners) +
                  cells_count(around & (map->bonus_cells | ~map->land) & ~zoo->covered);
    bool holds_animals = action->subject != BUILDING_KIOSK && action->subject != BUILDING_PAVILION;
    int sort = holds_animals ? ((around & map->rock) != 0) + 2 * ((around & map->water) != 0) : 0;
    struct site *kept = &pick->sites[action->subject][sort];
    if (promise > kept->promise)
        *kept = (struct site){promise, action->cells};
}

static bool is_worth_trying(const struct zoo *zoo, const struct action *action)
{
    int slot = slot_of(zoo, action->subject);
    if (action->kind == ACTION_TAKE_TOKEN)
        return slot == 1;
    return action->x_tokens == 0 ||
           (action->x_tokens <= QUICK_TOKENS_MAX && slot + action->x_tokens <= SLOTS);
}

static bool sift(void *context, const void *any_action)
{
    struct pick *pick = context;
    const struct action *action = any_action;
    if (action->kind == ACTION_PLACE)
        note_site(pick, action);
    else if (is_worth_trying(&pick->state->zoos[pick->search->seat], action))
        try_action(pick, *action);
    return true;
}

static struct action pick_greedily(struct search *search, const struct state *state, int turns_left)
{
    struct pick pick = {search, state, turns_left, .best = -FLT_MAX};
    zoo_walk_legal(search->setup, state, search->seat, ACTION_KIND_ANY, sift, &pick);
    for (int type = 0; type < BUILDING_TYPE_COUNT; type++) {
        for (int sort = 0; sort < SITE_SORTS; sort++) {
            cell_set cells = pick.sites[type][sort].cells;
            if (cells)
                try_action(&pick, (struct action){ACTION_PLACE, type, .cells = cells});
        }
    }
    return pick.action;
}

static void finish_turn(struct search *search, struct state *state, struct action action,
                        int turns_left)
{
    while (play(search, state, search->seat, &action))
        action = pick_greedily(search, state, turns_left);
}

static bool is_same_choice(const struct action *a, const struct action *b)
{
    return a->kind == b->kind && (a->subject == b->subject || a->kind == ACTION_TAKE_TOKEN);
}

// Best first. Of equals, the earlier stays ahead.
static void rank(struct candidate *candidates, int count)
{
    for (int i = 1; i < count; i++) {
        struct candidate moved = candidates[i];
        int place = i;
        for (; place > 0 && candidates[place - 1].total < moved.total; place--)
            candidates[place] = candidates[place - 1];
        candidates[place] = moved;
    }
}

static bool consider(void *context, const void *action)
{
    struct search *search = context;
    struct state after = search->world;
    struct candidate candidate = {.action = *(const struct action *)action};
    finish_turn(search, &after, candidate.action, search->turns_left);
    candidate.total = worth_of(search, &after, search->turns_left);

    // It competes with the worst of its own sort if that has had its share, so the list is varied.
    int rival = search->count < search->plan.candidates ? search->count : search->count - 1;
    for (int i = 0, alike = 0; i < search->count; i++) {
        if (is_same_choice(&search->shortlist[i].action, action) &&
            ++alike == search->plan.candidates / SAME_CHOICE_SHARE)
            rival = i;
    }
    if (rival == search->count)
        search->shortlist[search->count++] = candidate;
    else if (candidate.total > search->shortlist[rival].total)
        search->shortlist[rival] = candidate;
    rank(search->shortlist, search->count);
    return !search->stopped;
}

// Rivals matter mostly by bringing the break, so they play at random. False if the game ends.
static bool await_turn(struct search *search, struct state *state, int turns_left,
                       struct quick_rng *rng)
{
    for (seat_set to_move; (to_move = zoo_seats_to_move(search->setup, state));) {
        int seat = __builtin_ctz(to_move);
        struct action action;
        if (seat != search->seat)
            zoo_sample_action(search->setup, state, seat, rng, &action);
        else if (state->phase == PHASE_BREAK)
            action = pick_greedily(search, state, turns_left);
        else
            return true;
        play(search, state, seat, &action);
    }
    return false;
}

static float play_out(struct search *search, const struct action *action, uint64_t luck)
{
    struct state line = search->world;
    struct quick_rng rng = {luck};
    int turns_left = search->turns_left;
    finish_turn(search, &line, *action, turns_left);
    float total = 0;
    for (int turn = 0; turn < search->plan.further_turns; turn++) {
        struct quick_rng turn_rng = {quick_next(&rng)};
        if (turns_left > 0 && await_turn(search, &line, turns_left, &turn_rng)) {
            turns_left--;
            finish_turn(search, &line, pick_greedily(search, &line, turns_left), turns_left);
        }
        total += worth_of(search, &line, turns_left);
    }
    return total;
}

static void deal_world(struct search *search, const struct state *truth, struct quick_rng *rng)
{
    struct seed seed = quick_seed(rng);
    search->world = *truth;
    zoo_redeal(search->setup, &search->world, seat_bit(search->seat), &seed);
}

static void choose(enum bot_level level, const struct bot_budget *budget, const void *setup,
                   const void *state, int seat, struct quick_rng *rng, void *action)
{
    struct search search = {setup, budget, plans[level], seat,
                            .turns_left = zoo_turns_left(setup, state, seat)};
    deal_world(&search, state, rng);
    zoo_walk_legal(setup, &search.world, seat, ACTION_KIND_ANY, consider, &search);
    for (int i = 0; i < search.count; i++)
        search.shortlist[i].total *= (float)(FIRST_LOOK_PLAYOUTS * search.plan.further_turns);
    // Each round plays all out in the same worlds, with the same luck, and drops the worse half.
    for (int count = search.count; count > 1 && !search.stopped && search.nodes < budget->nodes;
         count = (count + 1) / 2) {
        int rounds_left = 32 - __builtin_clz((unsigned)count - 1);
        int64_t end = search.nodes + (budget->nodes - search.nodes) / rounds_left;
        do {
            uint64_t luck = quick_next(rng);
            deal_world(&search, state, rng);
            for (int i = 0; i < count; i++)
                search.shortlist[i].total += play_out(&search, &search.shortlist[i].action, luck);
        } while (search.nodes < end && !search.stopped);
        rank(search.shortlist, count);
    }
    *(struct action *)action = search.shortlist[0].action;
}

const struct own_bots zoo_bots = {
    .usual_nodes = {[BOT_HARD] = 150000, [BOT_EXPERT] = 1500000},
    .choose = choose,
};
