// What follows an action, and how one turn leads to the next.
#include "games/mythotopia/rules/game.h"

void myth_change_phase(struct myth_game *game, enum phase phase)
{
    game->state->phase = (int)phase;
    EFFECTS_ADD(game->effects, EVENT_PHASE_CHANGED, NONE, (int)phase);
}

void myth_start_turn(struct myth_game *game, int seat)
{
    struct state *state = game->state;
    struct player *player = player_at(game, seat);
    state->turn = seat;
    state->actions_left = game->setup->amounts.actions;
    state->used_this_turn = EMPTY_SET;
    EFFECTS_ADD(game->effects, EVENT_TURN_STARTED, seat, state->round);

    state->reserve_army_expired = has_in_reserve(player, CARD_RESERVE_ARMY);
    if (state->reserve_army_expired) {
        myth_move_cards(player, set_of(CARD_RESERVE_ARMY), PILE_DISCARDS);
        EFFECTS_ADD(game->effects, EVENT_CARD_EXPIRED, seat, CARD_RESERVE_ARMY);
    }
}

static void refill_hand(struct myth_game *game, int seat)
{
    const struct amounts *amounts = &game->setup->amounts;
    const struct player *player = player_at(game, seat);
    int size = has_in_reserve(player, CARD_QUEEN) ? amounts->queen_hand : amounts->hand;
    myth_draw(game, seat, size - set_count(player->piles[PILE_HAND]));
}

// Rounds, and the laps of the lastRound ending, also turn at a seat that is out.
static void pass_turn_on(struct myth_game *game)
{
    struct state *state = game->state;
    int seat = state->turn;
    do {
        seat = (seat + 1) % game->setup->seat_count;
        bool lap_ends = seat == state->closing_seat;
        if (lap_ends && state->phase == PHASE_LAST_ROUND) {
            myth_finish(game, END_LAST_ROUND);
            return;
        }
        if (seat == 0 && state->round == game->setup->max_rounds) {
            myth_finish(game, END_MAX_ROUNDS);
            return;
        }
        if (seat == 0)
            state->round++;
        if (lap_ends && state->phase == PHASE_CLOSING)
            myth_change_phase(game, PHASE_LAST_ROUND);
    } while (player_at(game, seat)->status != STATUS_PLAYING);
    myth_start_turn(game, seat);
}

static void end_turn(struct myth_game *game)
{
    struct state *state = game->state;
    refill_hand(game, state->turn);
    myth_report_scores(game, EVENT_TURN_ENDED, state->turn, &state->round, 1);
    game->effects->ended_turn = true;
    pass_turn_on(game);
}

static void start_closing_if_due(struct myth_game *game)
{
    struct state *state = game->state;
    if (game->setup->ending != ENDING_LAST_ROUND || state->phase != PHASE_PLAY ||
        myth_empty_victory_cards(state) < game->setup->amounts.empty_for_last_round)
        return;
    state->closing_seat = state->turn;
    myth_change_phase(game, PHASE_CLOSING);
}

void myth_follow_up(struct myth_game *game)
{
    struct state *state = game->state;
    if (state->phase == PHASE_OVER)
        return;
    myth_knock_out_the_landless(game);
    if (state->phase != PHASE_DRAFT)
        myth_reward_holdings(game);

    seat_set playing = myth_seats_playing(game->setup, state);
    if (__builtin_popcount(playing) <= 1) {
        myth_finish(game, END_LAST_SEAT_LEFT);
    } else if (state->phase == PHASE_DRAFT) {
        myth_finish_draft_if_ready(game);
    } else {
        start_closing_if_due(game);
        if (state->actions_left == 0 || !seat_in(playing, state->turn))
            end_turn(game);
    }
}
