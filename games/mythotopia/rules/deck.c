// Drawing cards, and the actions that move them between piles.
#include "games/mythotopia/rules/move.h"

struct set myth_pick(struct rng *rng, struct set members, int count)
{
    if (count == 0)
        return EMPTY_SET;
    int list[SET_CAPACITY];
    int available = set_list(members, list);
    if (count >= available)
        return members;
    struct set picked = EMPTY_SET;
    rng_shuffle(rng, list, (size_t)available, sizeof list[0]);
    for (int i = 0; i < count; i++)
        set_add(&picked, list[i]);
    return picked;
}

void myth_lose_cards(struct player *player, struct set cards)
{
    for (int pile = 0; pile < PILE_COUNT; pile++)
        player->piles[pile] = set_minus(player->piles[pile], cards);
}

void myth_move_cards(struct player *player, struct set cards, enum pile pile)
{
    myth_lose_cards(player, cards);
    player->piles[pile] = set_union(player->piles[pile], cards);
}

static void note_odds(struct forecast *forecast, struct set deck, int count)
{
    if (count >= set_count(deck)) {
        forecast->certain = set_union(forecast->certain, deck);
    } else {
        forecast->possible = deck;
        forecast->chances = count;
    }
}

// Gives how many cards are still to be drawn.
static int draw_from_deck(struct myth_game *game, int seat, int count)
{
    struct player *player = player_at(game, seat);
    if (count <= 0 || set_is_empty(player->piles[PILE_DECK]))
        return count;
    if (game->forecast)
        note_odds(game->forecast, player->piles[PILE_DECK], count);
    struct set drawn = myth_pick(&game->state->rng, player->piles[PILE_DECK], count);
    myth_move_cards(player, drawn, PILE_HAND);
    report_set(game->effects, EVENT_DREW, seat, drawn);
    game->effects->revealed = true;
    return count - set_count(drawn);
}

void myth_draw(struct myth_game *game, int seat, int count)
{
    struct player *player = player_at(game, seat);
    int owed = draw_from_deck(game, seat, count);
    if (owed <= 0 || set_is_empty(player->piles[PILE_DISCARDS]))
        return;
    myth_move_cards(player, player->piles[PILE_DISCARDS], PILE_DECK);
    report_plain(game->effects, EVENT_SHUFFLED, seat);
    draw_from_deck(game, seat, owed);
}

static bool check_draft(struct move *move)
{
    if (!set_has(move->state->display, move->action->card))
        return refuse(move, "notOnDisplay", "%s is not among the improvements on display.",
                      name_of(move->setup, move->action->card));
    move->bill.terms.purpose = "Drafting a card";
    move->bill.terms.allows_alchemist = true;
    add_price(&move->bill, SYMBOL_GOLD, move->setup->amounts.draft_gold);
    return true;
}

static void perform_draft(struct myth_game *game, const struct move *move)
{
    int card = move->action->card;
    set_remove(&game->state->display, card);
    set_add(&player_at(game, move->seat)->piles[PILE_DISCARDS], card);
    EFFECTS_ADD(game->effects, EVENT_DRAFTED, move->seat, card);
}

static bool check_reserve(struct move *move)
{
    struct set cards = move->action->chosen;
    if (!myth_require_in_hand(move, cards))
        return false;
    if (set_has(cards, CARD_RESERVE_ARMY) && move->state->reserve_army_expired)
        return refuse(move, "cannotReserve",
                      "The %s left your reserve as this turn started, and cannot return in it.",
                      name_of(move->setup, CARD_RESERVE_ARMY));
    struct set reserve = set_union(move->player->piles[PILE_RESERVE], cards);
    int size = reserve_size(move->setup, cities_of(move->state, move->player), reserve);
    if (reserve_slots_used(cards) > 0 && reserve_slots_used(reserve) > size)
        return refuse(move, "reserveFull",
                      "Your reserve holds %d cards, and this would make %d. Each city adds room.",
                      size, reserve_slots_used(reserve));
    return true;
}

static void move_chosen_cards(struct myth_game *game, const struct move *move, enum pile pile,
                              enum event_type event)
{
    myth_move_cards(player_at(game, move->seat), move->action->chosen, pile);
    report_set(game->effects, event, move->seat, move->action->chosen);
}

static void perform_reserve(struct myth_game *game, const struct move *move)
{
    move_chosen_cards(game, move, PILE_RESERVE, EVENT_RESERVED);
}

static bool check_discard(struct move *move)
{
    return myth_require_held(move, move->action->chosen);
}

static void perform_discard(struct myth_game *game, const struct move *move)
{
    move_chosen_cards(game, move, PILE_DISCARDS, EVENT_DISCARDED);
}

static bool check_remove_cards(struct move *move)
{
    int limit = move->setup->amounts.remove_limit;
    if (set_count(move->action->chosen) > limit)
        return refuse(move, "wrongCount", "One action removes at most %d cards.", limit);
    return myth_require_in_hand(move, move->action->chosen);
}

static void perform_remove_cards(struct myth_game *game, const struct move *move)
{
    move_chosen_cards(game, move, PILE_REMOVED, EVENT_CARDS_REMOVED);
}

const struct rule myth_draft = {check_draft, perform_draft};
const struct rule myth_reserve = {check_reserve, perform_reserve};
const struct rule myth_discard = {check_discard, perform_discard};
const struct rule myth_remove_cards = {check_remove_cards, perform_remove_cards};
