// The start, the order of turns, the score and the end.
#include "games/zoo/rules/rules.h"

enum {
    CONSERVATION_AT_TWO_POINTS = 10
};

static void open_zoo(const struct zoo_setup *setup, struct state *state, int seat)
{
    struct zoo *zoo = &state->zoos[seat];
    *zoo = (struct zoo){
        .money = STARTING_MONEY,
        .appeal = setup->seat_count == 1 ? setup->solo_appeal : seat,
        .reputation = 1,
        .row = {CARD_ANIMALS, CARD_BUILD, CARD_CARDS, CARD_SPONSORS, CARD_ASSOCIATION},
    };
    rng_shuffle(&state->rng, zoo->row + 1, SLOTS - 1, 1);
    while (zoo->hand.count < STARTING_CARDS && state->deck.count > 0)
        pile_add(&zoo->hand, state->deck.cards[--state->deck.count]);
}

static void draw_tiles(struct state *state)
{
    uint8_t tiles[REWARD_COUNT - 1];
    for (int i = 0; i < REWARD_COUNT - 1; i++)
        tiles[i] = (uint8_t)(REWARD_10_MONEY + i);
    rng_shuffle(&state->rng, tiles, sizeof tiles, 1);
    for (int i = 0; i < REWARD_STOPS * TILES_A_STOP; i++)
        state->tiles[i / TILES_A_STOP] |= (uint8_t)(1U << tiles[i]);
}

void zoo_start(const void *any_setup, const struct seed *seed, void *any_state)
{
    const struct zoo_setup *setup = any_setup;
    struct state *state = any_state;
    *state = (struct state){.rng.key = *seed, .round = 1, .finisher = NOBODY};
    for (int card = 0; card < setup->catalogue.count; card++)
        pile_add(&state->deck, card);
    rng_shuffle(&state->rng, state->deck.cards, state->deck.count, 1);
    draw_tiles(state);
    for (int seat = 0; seat < setup->seat_count; seat++)
        open_zoo(setup, state, seat);
}

int zoo_round_limit(const struct zoo_setup *setup)
{
    return setup->seat_count == 1 ? SOLO_ROUNDS : ROUNDS_MAX;
}

int zoo_conservation_points(int conservation)
{
    return conservation <= CONSERVATION_AT_TWO_POINTS ? 2 * conservation - 14
                                                      : 3 * conservation - 24;
}

int zoo_score(const struct zoo *zoo)
{
    return zoo->appeal + zoo_conservation_points(zoo->conservation);
}

// NOBODY if no turn is left.
static int next_seat(const struct zoo_setup *setup, const struct state *state)
{
    for (int steps = 1; steps <= setup->seat_count; steps++) {
        int seat = (state->turn + steps) % setup->seat_count;
        if (seat == state->finisher || (seat == 0 && state->round == zoo_round_limit(setup)))
            break;
        if (!state->zoos[seat].has_resigned)
            return seat;
    }
    return NOBODY;
}

void zoo_pass_turn(const struct zoo_setup *setup, struct state *state, struct effects *effects)
{
    int seat = next_seat(setup, state);
    if (seat == NOBODY) {
        state->phase = PHASE_OVER;
        return;
    }
    if (seat <= state->turn) {
        state->round++;
        EFFECTS_ADD(effects, EVENT_ROUND_BEGAN, NOBODY, state->round);
    }
    state->turn = seat;
}

void zoo_end_turn(const struct move *move)
{
    const struct zoo_setup *setup = move->setup;
    struct state *state = move->state;
    int score = zoo_score(move->zoo);
    move->effects->ended_turn = true;
    TELL(move, EVENT_TURN_ENDED, state->round, score);
    if (state->finisher == NOBODY && score >= setup->target_score && !move->zoo->has_resigned) {
        state->finisher = move->seat;
        TELL(move, EVENT_TARGET_REACHED, score);
    }
    if (!zoo_break_is_due(setup, state) || next_seat(setup, state) == NOBODY) {
        zoo_pass_turn(setup, state, move->effects);
        return;
    }
    state->phase = PHASE_BREAK;
    EFFECTS_ADD(move->effects, EVENT_BREAK_BEGAN, NOBODY, state->round);
    zoo_try_to_end_break(setup, state, move->effects);
}

seat_set zoo_seats_to_move(const void *any_setup, const void *any_state)
{
    const struct state *state = any_state;
    if (state->phase == PHASE_BREAK)
        return zoo_seats_discarding(any_setup, state);
    return state->phase == PHASE_TURN ? seat_bit(state->turn) : 0;
}

seat_set zoo_seats_playing(const void *any_setup, const void *any_state)
{
    const struct zoo_setup *setup = any_setup;
    const struct state *state = any_state;
    seat_set playing = 0;
    for (int seat = 0; seat < setup->seat_count; seat++) {
        if (!state->zoos[seat].has_resigned)
            playing |= seat_bit(seat);
    }
    return playing;
}

static bool is_deserted(const struct zoo_setup *setup, const struct state *state)
{
    return __builtin_popcount(zoo_seats_playing(setup, state)) < (setup->seat_count == 1 ? 1 : 2);
}

void zoo_resign(const void *any_setup, void *any_state, int seat, struct effects *effects)
{
    const struct zoo_setup *setup = any_setup;
    struct state *state = any_state;
    struct move move = move_by(setup, state, seat, effects);
    move.zoo->has_resigned = true;
    if (seat == state->turn || is_deserted(setup, state)) {
        state->depth = 0;
        state->in_use = (struct card_in_use){0};
    }
    if (is_deserted(setup, state))
        state->phase = PHASE_OVER;
    else if (state->phase == PHASE_BREAK)
        zoo_try_to_end_break(setup, state, effects);
    else if (seat == state->turn)
        zoo_end_turn(&move);
}

void zoo_result(const void *any_setup, const void *any_state, struct result *result)
{
    const struct zoo_setup *setup = any_setup;
    const struct state *state = any_state;
    *result = result_for(is_deserted(setup, state)   ? "abandoned"
                         : state->finisher != NOBODY ? "targetScore"
                                                     : "maxRounds");
    for (int seat = 0; seat < setup->seat_count; seat++)
        result->scores[seat] = zoo_score(&state->zoos[seat]);
    // A player alone wins only by reaching the target.
    if (setup->seat_count > 1 || result->scores[0] >= setup->target_score)
        result->winners = seats_in_the_lead(zoo_seats_playing(setup, state), result->scores);
}
