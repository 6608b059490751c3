// Invading: who may be attacked, from where, and at what price.
#include "games/mythotopia/rules/move.h"

// The player's provinces among `places` that the invasion may start from.
static struct set origins_among(const struct move *move, struct set places)
{
    struct set origins = set_common(places, move->player->provinces);
    return move->action->from == NONE ? origins : set_common(origins, set_of(move->action->from));
}

// NULL if the route starts from no province of the player's.
static struct price *add_route(struct move *move, enum route route, struct set places)
{
    const struct amounts *amounts = &move->setup->amounts;
    struct set origins = origins_among(move, places);
    if (set_is_empty(origins))
        return NULL;
    struct price *price =
        add_price(&move->bill, SYMBOL_FOOD,
                  route == ROUTE_HILLS ? amounts->hills_food : amounts->invade_food);
    price->route = route;
    price->origins = origins;
    price->province_cards =
        set_with(myth_road_network(move->state, move->player, origins), CARD_GENERAL);
    if (route == ROUTE_SEA)
        price->text_cards = ship_cards();
    if (route == ROUTE_PORTAL)
        price->text_cards = set_of(CARD_PORTAL);
    return price;
}

// To a ranger, hills count as open, and mountains as hills.
static void add_rangers_routes(struct move *move, const struct province *target)
{
    if (!has_in_reserve(move->player, CARD_RANGER))
        return;
    struct price *over_hills = add_route(move, ROUTE_OPEN, target->across[BORDER_HILLS]);
    struct price *over_mountains = add_route(move, ROUTE_HILLS, target->across[BORDER_MOUNTAINS]);
    if (over_hills)
        over_hills->kept_cards = set_of(CARD_RANGER);
    if (over_mountains)
        over_mountains->kept_cards = set_of(CARD_RANGER);
}

static bool bill_routes(struct move *move)
{
    const struct province *target = &move->setup->world.provinces[move->action->province];
    add_route(move, ROUTE_OPEN, target->across[BORDER_OPEN]);
    add_rangers_routes(move, target);
    add_route(move, ROUTE_HILLS, target->across[BORDER_HILLS]);
    add_route(move, ROUTE_SEA, target->overseas);
    if (set_has(move->offered, CARD_PORTAL))
        add_route(move, ROUTE_PORTAL, move->player->provinces);

    struct set behind_mountains = origins_among(move, target->across[BORDER_MOUNTAINS]);
    move->bill.terms.cards_behind_mountains = behind_mountains;
    if (move->bill.price_count > 0)
        return true;
    if (!set_is_empty(behind_mountains))
        return refuse(move, "mountains", "Mountains bar the way from %s to %s.",
                      name_of(move->setup, set_first(behind_mountains)), target_name(move));
    if (move->action->from != NONE)
        return refuse(move, "outOfReach", "%s has no border or sea route to %s.",
                      name_of(move->setup, move->action->from), target_name(move));
    return refuse(move, "outOfReach", "None of your provinces has a border or sea route to %s.",
                  target_name(move));
}

static struct set targets_paid_for(const struct move *move)
{
    struct set targets = EMPTY_SET;
    struct action other = *move->action;
    struct move trial;
    myth_move_init(&trial, move->setup, move->state, move->seat, &other);
    SET_EACH (province, set_minus(move->setup->provinces, move->player->provinces)) {
        other.province = province;
        if (myth_check_rule(&trial) && myth_work_out_payment(trial.setup, trial.player, &trial.bill,
                                                             trial.offered, &trial.payment))
            set_add(&targets, province);
    }
    return targets;
}

// A caller who names their own province has often mistaken the field for the origin.
static bool refuse_own_province(const struct move *move)
{
    if (!move->error)
        return false;
    struct set targets = targets_paid_for(move);
    return refuse(move, "ownProvince",
                  "%s is yours: name the province to invade. These cards could invade %s.",
                  target_name(move),
                  set_is_empty(targets) ? "none" : myth_names(move->setup, targets).text);
}

static bool check_invade(struct move *move)
{
    const struct state *state = move->state;
    const struct player *player = move->player;
    int target = move->action->province;
    int owner = owner_of(state, target);
    if (state->phase == PHASE_LAST_ROUND)
        return refuse(move, "noInvading", "Nobody may invade in the last round.");
    if (owner == move->seat)
        return refuse_own_province(move);
    if (set_has(player->attacks, target))
        return refuse(move, "alreadyAtWar",
                      "You are already at war in %s. Place armies there to reinforce it.",
                      target_name(move));
    if (owner != NONE && has_in_reserve(&state->players[owner], CARD_RESERVE_ARMY))
        return refuse(move, "protected", "The %s protects %s until its owner's next turn.",
                      name_of(move->setup, CARD_RESERVE_ARMY), target_name(move));
    if (towns_in_stock(move->setup, state, player) <= set_count(player->attacks))
        return refuse(move, "noTown",
                      "You need a town in stock for each war that you attack in, and have none to "
                      "spare. Building a city frees one.");
    if (move->action->from != NONE && !myth_require_own(move, move->action->from))
        return false;
    move->bill.terms.welcomes_hero = true;
    return bill_routes(move) && myth_bill_pieces(move, SYMBOL_ARMY);
}

int myth_invasion_origin(const struct move *move)
{
    struct set origins = move->payment.price->origins;
    int card = move->payment.province_card;
    if (set_has(origins, card))
        return card;
    if (card != CARD_GENERAL)
        origins = set_common(origins, myth_road_network(move->state, move->player, set_of(card)));
    return set_first(origins);
}

static void perform_invade(struct myth_game *game, const struct move *move)
{
    int target = move->action->province;
    set_add(&player_at(game, move->seat)->attacks, target);
    myth_send_armies(game, move);
    EFFECTS_ADD(game->effects, EVENT_INVADED, move->seat, target, myth_invasion_origin(move),
                (int)move->payment.price->route, move->payment.pieces,
                owner_of(game->state, target));
}

const struct rule myth_invade = {check_invade, perform_invade};
