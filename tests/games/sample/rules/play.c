// The rules of rules.md.
#include "tests/games/sample/rules/game.h"

static void fill_hand(struct state *state, int seat, int size, struct effects *effects)
{
    struct player *player = &state->players[seat];
    while (__builtin_popcount(player->hand) < size) {
        int card = 1 + (int)rng_below(&state->rng, CARD_MAX);
        if (holds_card(player, card))
            continue;
        player->hand |= 1U << card;
        effects->revealed = true;
        EFFECTS_ADD(effects, EVENT_DREW, seat, card);
    }
}

void sample_start(const void *any_setup, const struct seed *seed, void *any_state)
{
    const struct sample_setup *setup = any_setup;
    struct state *state = any_state;
    bool is_draft = setup->opening == OPENING_DRAFT;
    seat_set all = seat_bit(setup->seat_count) - 1;
    *state =
        (struct state){.rng.key = *seed, .playing = all, .drafting = all * is_draft, .round = 1};
    for (int seat = 0; seat < setup->seat_count; seat++) {
        char digit = setup->head_start[seat];
        state->players[seat].cell = setup->homes[seat];
        state->players[seat].score = digit ? digit - '0' : 0;
        if (setup->opening != OPENING_NO_CARDS)
            fill_hand(state, seat, HAND_SIZE + is_draft, &(struct effects){0});
    }
}

seat_set sample_seats_to_move(const void *any_setup, const void *any_state)
{
    const struct state *state = any_state;
    if (state->turn == NOBODY)
        return 0;
    return state->drafting ? state->drafting : seat_bit(state->turn);
}

static bool allows_step(const struct board *board, int from, int to, struct error *error)
{
    int border = board_border_between_cells(board, from, to);
    if (border != NOWHERE && elements_find(&board->borders[border].elements, "fence"))
        return error_refuse(error, "fenced", "A fence is in the way.");
    for (int i = 0; i < board->cells[from].neighbour_count; i++) {
        if (board->cells[from].neighbours[i] == to)
            return true;
    }
    return error_refuse(error, "notANeighbour", "Cell %d is not next to your pawn.", to);
}

static bool allows(const struct sample_setup *setup, const struct state *state, int seat,
                   struct action action, struct error *error)
{
    if (!seat_in(sample_seats_to_move(setup, state), seat))
        return error_set(error, ERROR_NOT_YOUR_TURN, "It is not your turn.");
    const struct player *player = &state->players[seat];
    if (state->drafting && action.kind != ACTION_DISCARD)
        return error_refuse(error, "stillDrafting", "First discard a card.");
    if (action.kind == ACTION_ROLL && setup->opening == OPENING_NO_CARDS)
        return error_refuse(error, "noDie", "This game has no die.");
    if (action.kind == ACTION_PLAY || action.kind == ACTION_DISCARD)
        return holds_card(player, action.target) ||
               error_refuse(error, "notInHand", "You do not hold the %d.", action.target);
    if (action.kind == ACTION_JUMP)
        return is_gate(setup->board, action.target) ||
               error_refuse(error, "noGate", "A jump goes to a gate.");
    return action.kind != ACTION_STEP ||
           allows_step(setup->board, player->cell, action.target, error);
}

void sample_walk_legal(const void *any_setup, const void *any_state, int seat, int kind,
                       action_visitor *visit, void *context)
{
    const struct sample_setup *setup = any_setup;
    for (int each = ACTION_PASS; each <= ACTION_END_TURN; each++) {
        int last = each == ACTION_PLAY || each == ACTION_DISCARD ? CARD_MAX : 0;
        if (each == ACTION_STEP || each == ACTION_JUMP)
            last = setup->board->cell_count - 1;
        for (int target = 0; target <= last && (kind == ACTION_KIND_ANY || kind == each);
             target++) {
            struct action action = {each, target};
            if (allows(setup, any_state, seat, action, NULL) && !visit(context, &action))
                return;
        }
    }
}

void sample_write_obstacles(const void *any_setup, const void *any_state, int seat,
                            struct json_writer *json)
{
    struct error error;
    if (allows(any_setup, any_state, seat, (struct action){ACTION_ROLL, 0}, &error))
        return;
    json_object_begin(json);
    json_field_string(json, "action", "roll");
    json_field_string(json, "code", error.code);
    json_field_string(json, "detail", error.detail);
    json_object_end(json);
}

static void pass_turn(const struct sample_setup *setup, struct state *state,
                      struct effects *effects)
{
    EFFECTS_ADD(effects, EVENT_TURN_ENDED, state->turn, state->round);
    effects->ended_turn = true;
    state->actions_taken = 0;
    do {
        if (++state->turn < setup->seat_count)
            continue;
        state->turn = state->round < setup->max_rounds ? 0 : NOBODY;
        state->round += state->turn != NOBODY;
    } while (state->turn != NOBODY && !seat_in(state->playing, state->turn));
}

static void take_action(struct state *state, struct action action, struct effects *effects)
{
    struct player *player = &state->players[state->turn];
    if (action.kind == ACTION_STEP || action.kind == ACTION_JUMP) {
        player->cell = action.target;
        player->score++;
        EFFECTS_ADD(effects, EVENT_STEPPED, state->turn, action.target);
    } else if (action.kind == ACTION_PLAY) {
        player->hand &= ~(1U << action.target);
        player->score += action.target;
        EFFECTS_ADD(effects, EVENT_PLAYED, state->turn, action.target);
    } else if (action.kind == ACTION_ROLL) {
        int pips = 1 + (int)rng_below(&state->rng, DIE_SIDES);
        player->score += pips;
        effects->revealed = true;
        EFFECTS_ADD(effects, EVENT_ROLLED, state->turn, pips);
    } else {
        effects_add(effects, EVENT_PASSED, state->turn, NULL, 0);
    }
}

bool sample_apply(const void *any_setup, void *any_state, int seat, const void *any_action,
                  struct effects *effects, struct error *error)
{
    const struct sample_setup *setup = any_setup;
    struct state *state = any_state;
    struct action action = *(const struct action *)any_action;
    if (!allows(setup, state, seat, action, error))
        return false;
    if (action.kind == ACTION_DISCARD) {
        state->players[seat].hand &= ~(1U << action.target);
        effects->ended_turn = state->drafting != 0;
        state->drafting &= ~seat_bit(seat);
        EFFECTS_ADD(effects, EVENT_DISCARDED, seat, action.target);
    } else if (action.kind == ACTION_END_TURN) {
        fill_hand(state, seat, setup->opening == OPENING_NO_CARDS ? 0 : HAND_SIZE, effects);
        pass_turn(setup, state, effects);
    } else {
        take_action(state, action, effects);
        if (++state->actions_taken == setup->actions_a_turn)
            pass_turn(setup, state, effects);
    }
    return true;
}

static bool is_abandoned(const struct sample_setup *setup, const struct state *state)
{
    return __builtin_popcount(state->playing) < (setup->seat_count == 1 ? 1 : 2);
}

void sample_resign(const void *any_setup, void *any_state, int seat, struct effects *effects)
{
    struct state *state = any_state;
    state->playing &= ~seat_bit(seat);
    state->drafting &= state->playing;
    if (is_abandoned(any_setup, state))
        state->turn = NOBODY;
    else if (seat == state->turn)
        pass_turn(any_setup, state, effects);
}

void sample_result(const void *any_setup, const void *any_state, struct result *result)
{
    const struct state *state = any_state;
    *result = result_for(is_abandoned(any_setup, state) ? "lastSeatLeft" : "maxRounds");
    for (int seat = 0; seat < PLAYERS_MAX; seat++)
        result->scores[seat] = state->players[seat].score;
    result->winners = seats_in_the_lead(state->playing, result->scores);
}

void sample_redeal(const void *any_setup, void *any_state, seat_set knowers,
                   const struct seed *seed)
{
    struct state *state = any_state;
    state->rng = (struct rng){.key = *seed};
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (seat_in(knowers, seat))
            continue;
        int size = __builtin_popcount(state->players[seat].hand);
        state->players[seat].hand = 0;
        fill_hand(state, seat, size, &(struct effects){0});
    }
}
