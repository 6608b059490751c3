// The expert: a principal variation search that deepens for as long as its budget lasts. It looks
// less deeply at late moves, and not at all at the last ones near the horizon.
#pragma once

#include "games/hexxagon/rules/engine/evaluate.h"
#include "games/hexxagon/rules/engine/ordering.h"
#include "games/hexxagon/rules/engine/search.h"

enum {
    MEMORY_SLOTS_MIN = 1 << 8,
    MEMORY_SLOTS_MAX = 1 << 19,
    NODES_A_SLOT = 4,
    CLOCK_MATTERS_FROM = 40, // a move clock below this is too far from the draw to count
    STANDING_DEPTH_MAX = 4,  // this near the horizon, a position far above beta is not searched
    STANDING_MARGIN = 70,    // for each depth
    MOVES_TRIED_LEAST = 3,
    MOVES_TRIED_FACTOR = 2, // times the square of the depth
    MOVES_TRIED_BY_RIVAL = 4,
    MOVES_UNREDUCED = 2,
    REDUCTION_BIAS = 1,
    REDUCTION_DIVISOR = 2,
    WEAKER_RIVAL_PIECE = 100
};

enum bound {
    BOUND_LOWER = 1,
    BOUND_UPPER = 2
};

struct deep_search {
    struct search search;
    struct search_memory memory;
    struct move_list room; // for the lists below the present node
    struct move killers[SEARCH_DEPTH_MAX + 1];
    int ply;
};

struct window {
    int alpha;
    int beta;
};

static inline uint64_t hash_position(const struct position *position)
{
    int clock = position->move_clock < CLOCK_MATTERS_FROM ? 0 : position->move_clock;
    struct quick_rng mixer = {(uint64_t)(clock * PLAYERS_MAX + position->turn)};
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        for (int i = 0; i < SET_WORDS; i++)
            mixer.state = quick_next(&mixer) ^ position->pieces[seat].words[i];
    }
    return quick_next(&mixer);
}

static inline int estimate(const struct search *search, const struct position *position)
{
    struct cell_set own = position->pieces[search->seat];
    struct cell_set rivals = rivals_of(position, search->seat);
    bool own_turn = position->turn == search->seat;
    int score = evaluate(&search->setup->layout, own_turn ? own : rivals, own_turn ? rivals : own,
                         position->empty);
    if (search->setup->seat_count == PLAYERS_MAX) {
        // Only the stronger rival has to be beaten, so the weaker one's pieces are given back.
        int second = set_count(position->pieces[(search->seat + 1) % PLAYERS_MAX]);
        int third = set_count(rivals) - second;
        score +=
            for_mover(search, position, WEAKER_RIVAL_PIECE * (second < third ? second : third));
    }
    // A lead fades as the draw comes near, so the leader clones in time.
    if (position->move_clock > CLOCK_MATTERS_FROM)
        return score * (MOVE_CLOCK_LIMIT - position->move_clock) /
               (MOVE_CLOCK_LIMIT - CLOCK_MATTERS_FROM);
    return score;
}

static int search_position(struct deep_search *deep, const struct position *position, int depth,
                           struct window window);

static inline int search_child(struct deep_search *deep, int mover, const struct position *child,
                               int depth, struct window window)
{
    if (on_same_side(&deep->search, mover, child->turn))
        return search_position(deep, child, depth, window);
    return -search_position(deep, child, depth, (struct window){-window.beta, -window.alpha});
}

static inline int log2_of(int number)
{
    return 31 - __builtin_clz((unsigned)number);
}

// A move after the first is expected to fail, so it must pass cheaper searches to earn a full one.
static inline int search_move(struct deep_search *deep, const struct position *position,
                              struct move move, int index, int depth, struct window window)
{
    struct position child = after_move(&deep->search.setup->layout, position, move);
    struct window narrow = {window.alpha, window.alpha + 1};
    int reduction = index < MOVES_UNREDUCED
                        ? 0
                        : (log2_of(depth) * log2_of(index) + REDUCTION_BIAS) / REDUCTION_DIVISOR;
    int score = SCORE_INFINITE;
    if (reduction > 0 && depth > 2)
        score = search_child(deep, position->turn, &child,
                             reduction < depth - 1 ? depth - 1 - reduction : 1, narrow);
    if (score > window.alpha && index > 0 && window.beta > narrow.beta)
        score = search_child(deep, position->turn, &child, depth - 1, narrow);
    if (score > window.alpha)
        score = search_child(deep, position->turn, &child, depth - 1, window);
    return score;
}

// The caller gives the room back by restoring `deep->room`.
static inline struct move_list take_list(struct deep_search *deep, const struct position *position,
                                         struct move known_best)
{
    const struct search *search = &deep->search;
    struct move_list list = deep->room;
    list.count = list_moves(&search->setup->layout, position, list.moves);
    deep->room.moves += list.count;
    deep->room.promises += list.count;
    if (deep->ply == 0)
        shuffle_moves(list.moves, list.count, search->request->rng);
    rate_moves(&search->setup->layout, &list, position->pieces[position->turn],
               rivals_of(position, position->turn), known_best, deep->killers[deep->ply]);
    return list;
}

// Two rivals do not really combine. So each is allowed only the few moves that look best for
// itself.
static inline int moves_to_try(const struct deep_search *deep, const struct position *position,
                               int depth)
{
    if (deep->ply == 0)
        return INT_MAX;
    if (position->turn != deep->search.seat && count_seats_left(position) == PLAYERS_MAX)
        return MOVES_TRIED_BY_RIVAL;
    return MOVES_TRIED_LEAST + MOVES_TRIED_FACTOR * depth * depth;
}

// `*best` is the move to try first, and becomes any that raises alpha.
static int search_moves(struct deep_search *deep, const struct position *position, int depth,
                        struct window window, struct move *best)
{
    struct move_list list = take_list(deep, position, *best);
    int tried_max = moves_to_try(deep, position, depth);
    int best_score = -SCORE_INFINITE;
    deep->ply++;
    // A position is given up as lost only once every move has been tried.
    for (int i = 0; i < list.count && (i < tried_max || best_score <= -SCORE_WON); i++) {
        struct move move = pick_move(&list, i);
        int score = search_move(deep, position, move, i, depth, window);
        if (deep->search.stopped)
            break;
        best_score = score > best_score ? score : best_score;
        if (score > window.alpha) {
            window.alpha = score;
            *best = move;
        }
        if (score >= window.beta) {
            deep->killers[deep->ply - 1] = move;
            break;
        }
    }
    deep->ply--;
    deep->room = list;
    return best_score;
}

static int search_position(struct deep_search *deep, const struct position *position, int depth,
                           struct window window)
{
    int score = 0;
    count_node(&deep->search);
    if (is_decided(&deep->search, position, &score))
        return score;
    if (depth == 0)
        return estimate(&deep->search, position);

    uint64_t hash = hash_position(position);
    struct known_position *slot = &deep->memory.slots[hash & (deep->memory.size - 1)];
    bool is_known = slot->bound && slot->check == (uint32_t)(hash >> 32);
    bool is_narrow = window.beta - window.alpha == 1;
    if (is_narrow && is_known && slot->depth >= depth &&
        (slot->bound & (slot->score >= window.beta ? BOUND_LOWER : BOUND_UPPER)))
        return slot->score;
    if (is_narrow && depth <= STANDING_DEPTH_MAX && abs(window.beta) < SCORE_WON) {
        score = estimate(&deep->search, position) - STANDING_MARGIN * depth;
        if (score >= window.beta)
            return score;
    }

    struct move best = is_known ? slot->best : PASS;
    score = search_moves(deep, position, depth, window, &best);
    int bound = (score > window.alpha ? BOUND_LOWER : 0) | (score < window.beta ? BOUND_UPPER : 0);
    if (!deep->search.stopped)
        *slot = (struct known_position){(uint32_t)(hash >> 32), score, best, (uint8_t)depth,
                                        (uint8_t)bound};
    return score;
}

static inline struct search_memory make_memory(int64_t nodes)
{
    size_t size = MEMORY_SLOTS_MIN;
    while (size < MEMORY_SLOTS_MAX && (int64_t)size < nodes / NODES_A_SLOT)
        size *= 2;
    return (struct search_memory){memory_zeroed(size * sizeof(struct known_position)), size};
}

static struct move deepen(struct deep_search *deep, const struct position *position)
{
    const struct search_request *request = deep->search.request;
    struct move_list list = take_list(deep, position, PASS);
    struct search_progress progress = {.best = pick_move(&list, 0)};
    deep->room = list;
    int depth_max = request->depth ? request->depth : SEARCH_DEPTH_MAX;
    while (list.count > 1 && progress.depth < depth_max) {
        progress.score =
            search_moves(deep, position, ++progress.depth,
                         (struct window){-SCORE_INFINITE, SCORE_INFINITE}, &progress.best);
        progress.nodes = deep->search.nodes;
        if (deep->search.stopped)
            break;
        if (request->report)
            request->report(request->budget.context, &progress);
        // The first win found is the nearest. Looking for a wider one could put it off for ever.
        if (progress.score >= SCORE_WON)
            break;
    }
    return progress.best;
}

static struct move search_deep(const struct hexx_setup *setup, const struct state *state,
                               const struct search_request *request)
{
    // A position on a large board takes longer to judge, so it counts as several nodes.
    int node_cost = 1 + SET_WORDS * setup->layout.cell_count / (2 * WORD_BITS);
    size_t room = (size_t)setup->layout.moves_max * (SEARCH_DEPTH_MAX + 1);
    struct deep_search deep = {
        .search = search_begin(setup, state, request, node_cost),
        .memory = request->memory ? *request->memory : make_memory(request->budget.nodes),
        .room = {.moves = memory_resize(NULL, room * sizeof(struct move)),
                 .promises = memory_resize(NULL, room * sizeof(int))},
    };
    struct position position = position_of(setup, state);
    struct move best = deepen(&deep, &position);
    free(deep.room.moves);
    free(deep.room.promises);
    if (!request->memory)
        free(deep.memory.slots);
    return best;
}
