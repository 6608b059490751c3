// The easy and hard bots: negamax with alpha-beta to a fixed depth, counting only pieces.
#pragma once

#include "games/hexxagon/rules/engine/search.h"

static int negamax(struct search *search, const struct position *position, int depth, int alpha,
                   int beta, struct move *moves);

static int score_shallow_move(struct search *search, const struct position *position,
                              struct move move, int depth, int alpha, int beta, struct move *moves)
{
    struct position next = after_move(&search->setup->layout, position, move);
    return on_same_side(search, position->turn, next.turn)
               ? negamax(search, &next, depth - 1, alpha, beta, moves)
               : -negamax(search, &next, depth - 1, -beta, -alpha, moves);
}

static int negamax(struct search *search, const struct position *position, int depth, int alpha,
                   int beta, struct move *moves)
{
    int score = 0;
    count_node(search);
    if (is_decided(search, position, &score))
        return score;
    if (depth == 0)
        return for_mover(search, position,
                         set_count(position->pieces[search->seat]) -
                             set_count(rivals_of(position, search->seat)));
    int count = list_moves(&search->setup->layout, position, moves);
    // From the end, where the clones are: they cut the search short most often.
    for (int i = count - 1; i >= 0 && alpha < beta; i--) {
        score = score_shallow_move(search, position, moves[i], depth, alpha, beta, moves + count);
        alpha = score > alpha ? score : alpha;
    }
    return alpha;
}

// Each depth tries the last one's choice first, so a search that is cut short is no worse for it.
static struct move search_shallow(const struct hexx_setup *setup, const struct state *state,
                                  const struct search_request *request)
{
    struct search search = search_begin(setup, state, request, SET_WORDS);
    struct position position = position_of(setup, state);
    struct move *moves = memory_resize(NULL, (size_t)request->depth *
                                                 (size_t)setup->layout.moves_max * sizeof *moves);
    int count = list_moves(&setup->layout, &position, moves);
    shuffle_moves(moves, count, request->rng);
    for (int depth = 1; depth <= request->depth; depth++) {
        int alpha = -SCORE_INFINITE;
        for (int i = 0; i < count && (depth == 1 || !search.stopped); i++) {
            struct move move = moves[i];
            int score = score_shallow_move(&search, &position, move, depth, alpha, SCORE_INFINITE,
                                           moves + count);
            if (score > alpha) {
                alpha = score;
                moves[i] = moves[0];
                moves[0] = move;
            }
        }
    }
    struct move best = moves[0];
    free(moves);
    return best;
}
