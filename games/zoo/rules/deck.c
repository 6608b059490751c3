// The deck and the hands, which are all that is secret.
#include "games/zoo/rules/rules.h"

static void refill_deck(const struct move *move)
{
    struct state *state = move->state;
    state->deck = state->discards;
    state->discards.count = 0;
    rng_shuffle(&state->rng, state->deck.cards, state->deck.count, 1);
    EFFECTS_ADD(move->effects, EVENT_RESHUFFLED, NOBODY, state->deck.count);
}

// The deck and the discards have that many between them.
void zoo_draw(const struct move *move, int count)
{
    struct pile *deck = &move->state->deck;
    int drawn[GAIN_AMOUNT_MAX];
    if (count == 0)
        return;
    for (int i = 0; i < count; i++) {
        if (deck->count == 0)
            refill_deck(move);
        drawn[i] = deck->cards[--deck->count];
        pile_add(&move->zoo->hand, drawn[i]);
    }
    move->effects->revealed = true;
    effects_add(move->effects, EVENT_DREW, move->seat, drawn, count);
}

bool zoo_check_in_hand(const struct position *at, int card, struct error *error)
{
    return pile_has(&at->zoo->hand, card) ||
           error_refuse(error, "notInHand", "%s is not in your hand.",
                        card_at(at->setup, card)->name);
}

void zoo_take_from_hand(struct zoo *zoo, int card)
{
    uint8_t kept = 0;
    for (int i = 0; i < zoo->hand.count; i++) {
        if (zoo->hand.cards[i] != card)
            zoo->hand.cards[kept++] = zoo->hand.cards[i];
    }
    zoo->hand.count = kept;
}

void zoo_redeal(const void *any_setup, void *any_state, seat_set knowers, const struct seed *seed)
{
    const struct zoo_setup *setup = any_setup;
    struct state *state = any_state;
    struct pile *hidden[1 + PLAYERS_MAX] = {&state->deck};
    int pile_count = 1;
    for (int seat = 0; seat < setup->seat_count; seat++) {
        if (!seat_in(knowers, seat))
            hidden[pile_count++] = &state->zoos[seat].hand;
    }
    // The pool is in the cards' own order, so that the deal owes nothing to where they were.
    bool is_hidden[CARDS_MAX] = {0};
    struct pile pool = {0};
    for (int pile = 0; pile < pile_count; pile++) {
        for (int i = 0; i < hidden[pile]->count; i++)
            is_hidden[hidden[pile]->cards[i]] = true;
    }
    for (int card = 0; card < CARDS_MAX; card++) {
        if (is_hidden[card])
            pile_add(&pool, card);
    }
    state->rng = (struct rng){.key = *seed};
    rng_shuffle(&state->rng, pool.cards, pool.count, 1);
    for (int pile = 0; pile < pile_count; pile++) {
        for (int i = 0; i < hidden[pile]->count; i++)
            hidden[pile]->cards[i] = pool.cards[--pool.count];
    }
}
