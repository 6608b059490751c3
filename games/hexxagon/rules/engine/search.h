// What the two searches share. Both are paranoid: all the rivals are one side, which plays against
// the searcher. So alpha-beta holds for three seats too.
#pragma once

#include "common/base/memory.h"
#include "games/hexxagon/rules/engine/position.h"

enum {
    SCORE_INFINITE = 2 * SCORE_WON,
    NODES_BETWEEN_CHECKS = 2048
};

struct search {
    const struct hexx_setup *setup;
    const struct search_request *request;
    int seat; // the searcher
    int node_cost;
    int64_t nodes;
    int64_t next_check;
    bool stopped;
};

static inline struct search search_begin(const struct hexx_setup *setup, const struct state *state,
                                         const struct search_request *request, int node_cost)
{
    return (struct search){
        .setup = setup, .request = request, .seat = state->turn, .node_cost = node_cost};
}

static void check_budget(struct search *search)
{
    const struct bot_budget *budget = &search->request->budget;
    int64_t left = budget->nodes - search->nodes;
    search->stopped |= left <= 0 || (budget->should_stop && budget->should_stop(budget->context));
    search->next_check =
        search->nodes + (left < NODES_BETWEEN_CHECKS ? left : NODES_BETWEEN_CHECKS);
}

ALWAYS_INLINE void count_node(struct search *search)
{
    search->nodes += search->node_cost;
    if (search->nodes >= search->next_check)
        check_budget(search);
}

ALWAYS_INLINE bool on_same_side(const struct search *search, int seat, int other)
{
    return (seat == search->seat) == (other == search->seat);
}

// From the searcher's score to that of the side to move.
ALWAYS_INLINE int for_mover(const struct search *search, const struct position *position, int score)
{
    return position->turn == search->seat ? score : -score;
}

// Whether the score is settled: the game is over, or the searcher is out of it. If so, gives that
// score, for the side to move.
static inline bool is_decided(const struct search *search, const struct position *position,
                              int *score)
{
    const struct hexx_setup *setup = search->setup;
    enum ending ending = find_ending(setup, position, mover_can_move(&setup->layout, position));
    if (ending == ENDING_NONE && set_any(position->pieces[search->seat]))
        return false;
    int counts[PLAYERS_MAX];
    for (int seat = 0; seat < PLAYERS_MAX; seat++)
        counts[seat] = set_count(position->pieces[seat]);
    if (ending == ENDING_STUCK)
        counts[1 - position->turn] += set_count(position->empty);
    int second = counts[(search->seat + 1) % PLAYERS_MAX];
    int third = counts[(search->seat + 2) % PLAYERS_MAX];
    int lead = counts[search->seat] - (second > third ? second : third);
    if (lead == 0 || (ending == ENDING_MOVE_CLOCK && counts[search->seat] > 0))
        *score = 0;
    else
        *score = for_mover(search, position, (lead > 0 ? SCORE_WON : -SCORE_WON) + lead);
    return true;
}

static inline void shuffle_moves(struct move *moves, int count, struct quick_rng *rng)
{
    for (int i = count - 1; i > 0; i--) {
        int other = quick_below(rng, i + 1);
        struct move moved = moves[i];
        moves[i] = moves[other];
        moves[other] = moved;
    }
}
