#include "games/mythotopia/rules/state.h"
#include "tests/bench/rules_limits.h"

enum {
    LARGEST_HAND = 14
};

void make_worst_case(const void *any_setup, void *any_state, int seat, struct quick_rng *rng)
{
    const struct myth_setup *setup = any_setup;
    struct player *player = &((struct state *)any_state)->players[seat];
    struct set pool = set_union(player->provinces, set_minus(setup->cards, setup->provinces));
    player->piles[PILE_HAND] = EMPTY_SET;
    while (set_count(held_cards(player)) < LARGEST_HAND) {
        int card = quick_below(rng, CARD_COUNT);
        if (set_has(pool, card))
            set_add(&player->piles[PILE_HAND], card);
    }
}
