// Buying armies and ships, placing them, and taking them back.
#include "games/mythotopia/rules/move.h"
#include "games/mythotopia/rules/war.h"

static const char *piece_noun(enum symbol piece, int count)
{
    if (piece == SYMBOL_ARMY)
        return count == 1 ? "army" : "armies";
    return count == 1 ? "ship" : "ships";
}

static const char *sea_name(const struct move *move)
{
    return move->setup->world.seas[move->action->sea].label.name;
}

static int quantity_or(const struct move *move, int otherwise)
{
    return move->action->quantity == NONE ? otherwise : move->action->quantity;
}

bool myth_bill_pieces(struct move *move, enum symbol piece)
{
    struct terms *terms = &move->bill.terms;
    int stock = piece == SYMBOL_ARMY ? move->player->stock.armies : move->player->stock.ships;
    terms->piece = piece;
    terms->least_pieces = quantity_or(move, 1);
    terms->most_pieces = quantity_or(move, stock);
    if (stock < terms->least_pieces)
        return refuse(move, "stockTooSmall",
                      "You have %d %s in stock, and need %d. Buy more, or take some off the map.",
                      stock, piece_noun(piece, stock), terms->least_pieces);
    return true;
}

void myth_send_armies(struct myth_game *game, const struct move *move)
{
    struct player *player = player_at(game, move->seat);
    int province = move->action->province;
    player->stock.armies -= move->payment.pieces;
    player->armies[province] += (uint8_t)move->payment.pieces;
    if (move->payment.has_hero)
        set_add(&player->hero_wars, province);
}

static bool check_place_armies(struct move *move)
{
    int province = move->action->province;
    bool at_war = set_has(provinces_at_war(move->state), province);
    if (!set_has(footholds_of(move->player), province))
        return refuse(move, at_war ? "notInWar" : "notYourProvince",
                      "Armies go to a province of yours or a war that you are in. Invade %s first.",
                      target_name(move));
    move->bill.terms.purpose = "Placing armies";
    move->bill.terms.welcomes_hero = at_war && !set_has(move->player->hero_wars, province);
    add_price(&move->bill, SYMBOL_ARMY, 0);
    return myth_bill_pieces(move, SYMBOL_ARMY);
}

static void perform_place_armies(struct myth_game *game, const struct move *move)
{
    myth_send_armies(game, move);
    EFFECTS_ADD(game->effects, EVENT_ARMIES_PLACED, move->seat, move->action->province,
                move->payment.pieces);
}

static bool check_enough_to_remove(const struct move *move, enum symbol piece, int present,
                                   const char *place)
{
    if (present < quantity_or(move, 1))
        return refuse(move, "tooFewPieces", "You have %d %s in %s, so you cannot remove %d.",
                      present, piece_noun(piece, present), place, quantity_or(move, 1));
    return true;
}

static bool check_remove_armies(struct move *move)
{
    return check_enough_to_remove(
        move, SYMBOL_ARMY, troops_in(move->player, move->action->province), target_name(move));
}

static void perform_remove_armies(struct myth_game *game, const struct move *move)
{
    int province = move->action->province;
    myth_withdraw(game, move->seat, province, quantity_or(move, troops_in(move->player, province)));
}

static bool check_place_ships(struct move *move)
{
    if (!set_overlaps(move->setup->world.seas[move->action->sea].coast, move->player->provinces))
        return refuse(move, "outOfReach", "None of your provinces touches %s.", sea_name(move));
    move->bill.terms.purpose = "Placing ships";
    add_price(&move->bill, SYMBOL_SHIP, 0);
    return myth_bill_pieces(move, SYMBOL_SHIP);
}

static void perform_place_ships(struct myth_game *game, const struct move *move)
{
    struct player *player = player_at(game, move->seat);
    int quantity = move->payment.pieces;
    player->stock.ships -= quantity;
    player->ships[move->action->sea] += (uint8_t)quantity;
    EFFECTS_ADD(game->effects, EVENT_SHIPS_PLACED, move->seat, move->action->sea, quantity);
}

static bool check_remove_ships(struct move *move)
{
    return check_enough_to_remove(move, SYMBOL_SHIP, move->player->ships[move->action->sea],
                                  sea_name(move));
}

static void perform_remove_ships(struct myth_game *game, const struct move *move)
{
    struct player *player = player_at(game, move->seat);
    int quantity = quantity_or(move, player->ships[move->action->sea]);
    player->stock.ships += quantity;
    player->ships[move->action->sea] -= (uint8_t)quantity;
    EFFECTS_ADD(game->effects, EVENT_SHIPS_REMOVED, move->seat, move->action->sea, quantity);
}

static bool check_buy(struct move *move)
{
    const struct action *action = move->action;
    const struct forces *pool = &move->player->pool;
    if (action->armies > pool->armies || action->ships > pool->ships)
        return refuse(move, "poolTooSmall", "You have only %d %s and %d %s left to buy.",
                      pool->armies, piece_noun(SYMBOL_ARMY, pool->armies), pool->ships,
                      piece_noun(SYMBOL_SHIP, pool->ships));
    move->bill.terms.purpose = "This purchase";
    move->bill.terms.allows_alchemist = true;
    add_price(&move->bill, SYMBOL_GOLD,
              (action->armies + action->ships) * move->setup->amounts.piece_gold);
    return true;
}

static void perform_buy(struct myth_game *game, const struct move *move)
{
    const struct action *action = move->action;
    struct player *player = player_at(game, move->seat);
    player->pool.armies -= action->armies;
    player->stock.armies += action->armies;
    player->pool.ships -= action->ships;
    player->stock.ships += action->ships;
    EFFECTS_ADD(game->effects, EVENT_BOUGHT, move->seat, action->armies, action->ships);
}

const struct rule myth_place_armies = {check_place_armies, perform_place_armies};
const struct rule myth_remove_armies = {check_remove_armies, perform_remove_armies};
const struct rule myth_place_ships = {check_place_ships, perform_place_ships};
const struct rule myth_remove_ships = {check_remove_ships, perform_remove_ships};
const struct rule myth_buy = {check_buy, perform_buy};
