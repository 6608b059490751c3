// The improvements that are played for their text. Those that change a payment are in payment.c
// and invasion.c, and those that work from the reserve are in the rules that they change.
#include "games/mythotopia/rules/war.h"

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

static bool check_diplomat(struct move *move)
{
    return myth_require_winning(move);
}

static void perform_diplomat(struct myth_game *game, const struct move *move)
{
    myth_settle_war(game, move->action->province, move->seat);
}

static bool check_counsellor(struct move *move)
{
    if (set_has(move->action->chosen, CARD_COUNSELLOR))
        return refuse(move, "cardNotHeld", "The %s is being played, so choose other cards.",
                      name_of(move->setup, CARD_COUNSELLOR));
    return myth_require_in_hand(move, move->action->chosen);
}

static void perform_counsellor(struct myth_game *game, const struct move *move)
{
    myth_discard.perform(game, move);
    myth_draw(game, move->seat, set_count(move->action->chosen));
}

static bool check_marauders(struct move *move)
{
    int province = move->action->province;
    int rival = move->action->rival;
    struct set neighbours = move->setup->world.provinces[province].neighbours;
    if (!set_has(wars_of(move->state, move->player), province) &&
        !set_overlaps(neighbours, move->player->provinces))
        return refuse(move, "outOfReach",
                      "%s is neither a war that you are in nor next to a province of yours.",
                      target_name(move));
    if (rival == move->seat)
        return refuse(move, "noRivalArmy", "Name a rival's seat, not your own.");
    if (troops_in(&move->state->players[rival], province) == 0)
        return refuse(move, "noRivalArmy", "That rival has no army in %s.", target_name(move));
    return true;
}

static void perform_marauders(struct myth_game *game, const struct move *move)
{
    const struct action *action = move->action;
    int present = troops_in(player_at(game, action->rival), action->province);
    myth_withdraw(game, action->rival, action->province,
                  smaller(present, game->setup->amounts.marauders_armies));
}

static bool check_mercenary(struct move *move)
{
    const struct amounts *amounts = &move->setup->amounts;
    if (!myth_require_in_war(move))
        return false;
    if (myth_mercenaries_left(move->setup, move->state) == 0)
        return refuse(move, "supplyEmpty", "All %d mercenaries are away at war.",
                      amounts->mercenaries);
    if (set_has(move->action->cards_used, CARD_MERCENARY))
        return refuse(move, "cardNotNeeded", "The %s card cannot pay for itself. Leave it out.",
                      name_of(move->setup, CARD_MERCENARY));
    move->bill.terms.purpose = "Hiring a mercenary";
    add_price(&move->bill, SYMBOL_GOLD, amounts->mercenary_gold)->kept_cards =
        set_of(CARD_MERCENARY);
    return true;
}

static void perform_mercenary(struct myth_game *game, const struct move *move)
{
    player_at(game, move->seat)->mercenaries[move->action->province]++;
}

static bool check_militia(struct move *move)
{
    if (move->player->pool.armies == 0)
        return refuse(move, "poolTooSmall", "You have no army left in your pool.");
    return true;
}

static void perform_militia(struct myth_game *game, const struct move *move)
{
    struct player *player = player_at(game, move->seat);
    int raised = smaller(player->pool.armies, game->setup->amounts.militia_armies);
    player->pool.armies -= raised;
    player->stock.armies += raised;
}

static bool require_in_pile(const struct move *move, enum pile pile, const char *where)
{
    if (!set_has(move->player->piles[pile], move->action->take))
        return refuse(move, "notInPile", "The card %s is not in your %s.",
                      name_of(move->setup, move->action->take), where);
    return true;
}

static void take_card(struct myth_game *game, const struct move *move, enum pile pile)
{
    myth_move_cards(player_at(game, move->seat), set_of(move->action->take), PILE_HAND);
    EFFECTS_ADD(game->effects, EVENT_CARD_TAKEN, move->seat, (int)pile, move->action->take);
}

static bool check_mystic(struct move *move)
{
    return require_in_pile(move, PILE_DISCARDS, "discards");
}

static void perform_mystic(struct myth_game *game, const struct move *move)
{
    take_card(game, move, PILE_DISCARDS);
}

static bool check_philosopher(struct move *move)
{
    return require_in_pile(move, PILE_DECK, "deck");
}

static void perform_philosopher(struct myth_game *game, const struct move *move)
{
    take_card(game, move, PILE_DECK);
    game->effects->revealed = true; // it counts as a shuffle
}

static void perform_providence(struct myth_game *game, const struct move *move)
{
    myth_draw(game, move->seat, game->setup->amounts.providence_draws);
}

static const struct rule texts[CARD_COUNT] = {
    [CARD_DIPLOMAT] = {check_diplomat, perform_diplomat},
    [CARD_COUNSELLOR] = {check_counsellor, perform_counsellor},
    [CARD_MARAUDERS] = {check_marauders, perform_marauders},
    [CARD_MERCENARY] = {check_mercenary, perform_mercenary},
    [CARD_MILITIA] = {check_militia, perform_militia},
    [CARD_MYSTIC] = {check_mystic, perform_mystic},
    [CARD_PHILOSOPHER] = {check_philosopher, perform_philosopher},
    [CARD_PROVIDENCE] = {NULL, perform_providence},
};

static bool check_play_card(struct move *move)
{
    int card = move->action->card;
    const char *name = name_of(move->setup, card);
    if (!texts[card].perform)
        return refuse(move, "notPlayable", "%s is not played by itself. %s", name,
                      myth_card_timing(card) == TIMING_RESERVE
                          ? "It works while it lies in your reserve."
                          : "Use it among the cards that pay for an action.");
    if (set_has(move->state->used_this_turn, card))
        return refuse(move, "alreadyPlayed", "You have already played %s in this turn.", name);
    return myth_require_held(move, set_of(card)) && (!texts[card].check || texts[card].check(move));
}

static void perform_play_card(struct myth_game *game, const struct move *move)
{
    const struct action *action = move->action;
    myth_move_cards(player_at(game, move->seat), set_of(action->card), PILE_DISCARDS);
    EFFECTS_ADD(game->effects, EVENT_CARD_PLAYED, move->seat, action->card, action->province,
                action->rival);
    texts[action->card].perform(game, move);
}

const struct rule myth_play_card = {check_play_card, perform_play_card};
