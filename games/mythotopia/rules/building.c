// Cities, castles and roads.
#include "games/mythotopia/rules/move.h"

// A build card, stone, and the card of a site or of a province joined to it by road.
static void bill_building(struct move *move, const char *purpose, struct set sites, int stone)
{
    struct price *price = add_price(&move->bill, SYMBOL_STONE, stone);
    price->province_cards = myth_road_network(move->state, move->player, sites);
    price->text_cards = build_cards();
    move->bill.terms.purpose = purpose;
}

static void offer_counter(struct move *move, enum victory victory, enum symbol symbol, int cost)
{
    if (!has_counter(move->state, (int)victory))
        return;
    move->bill.terms.extra = symbol;
    move->bill.terms.extra_cost = cost;
}

static bool check_city(struct move *move, int site)
{
    const struct amounts *amounts = &move->setup->amounts;
    if (set_has(move->state->cities, site))
        return refuse(move, "alreadyBuilt", "%s already has a city.", target_name(move));
    if (cities_of(move->state, move->player) >= amounts->cities)
        return refuse(move, "stockTooSmall", "All %d of your cities are on the map.",
                      amounts->cities);
    bill_building(move, "Building a city", set_of(site), amounts->city_stone);
    offer_counter(move, VICTORY_GUILDS, SYMBOL_GOLD, amounts->guild_gold);
    return true;
}

static bool check_castle(struct move *move, int site)
{
    const struct amounts *amounts = &move->setup->amounts;
    if (set_has(move->state->castles, site))
        return refuse(move, "alreadyBuilt", "%s already has a castle.", target_name(move));
    if (set_count(move->state->castles) >= amounts->castles)
        return refuse(move, "supplyEmpty", "All %d castles have been built.", amounts->castles);
    bill_building(move, "Building a castle", set_of(site), amounts->castle_stone);
    return true;
}

static bool check_road(struct move *move, int site, int to)
{
    const struct amounts *amounts = &move->setup->amounts;
    const struct province *land = &move->setup->world.provinces[site];
    const char *other = name_of(move->setup, to);
    if (!myth_require_own(move, to))
        return false;
    if (!set_has(land->neighbours, to))
        return refuse(move, "outOfReach", "A road joins neighbours, and %s does not border %s.",
                      target_name(move), other);
    if (set_has(land->across[BORDER_MOUNTAINS], to))
        return refuse(move, "mountains", "No road can cross the mountains between %s and %s.",
                      target_name(move), other);
    if (myth_has_road(move->state, site, to))
        return refuse(move, "alreadyBuilt", "A road already joins %s and %s.", target_name(move),
                      other);
    if (move->state->road_count >= amounts->roads)
        return refuse(move, "supplyEmpty", "All %d roads have been built.", amounts->roads);
    bill_building(move, "Building a road", set_with(set_of(site), to), amounts->road_stone);
    offer_counter(move, VICTORY_INNS, SYMBOL_FOOD, amounts->inn_food);
    return true;
}

static bool check_build(struct move *move)
{
    const struct action *action = move->action;
    if (!myth_require_own(move, action->province))
        return false;
    if (action->structure == STRUCTURE_CITY)
        return check_city(move, action->province);
    if (action->structure == STRUCTURE_CASTLE)
        return check_castle(move, action->province);
    return check_road(move, action->province, action->to);
}

static void lay_road(struct state *state, int a, int b)
{
    state->roads[state->road_count++] =
        (struct road){{(uint8_t)(a < b ? a : b), (uint8_t)(a < b ? b : a)}};
}

static void perform_build(struct myth_game *game, const struct move *move)
{
    const struct action *action = move->action;
    EFFECTS_ADD(game->effects, EVENT_BUILT, move->seat, action->structure, action->province,
                action->to);
    if (action->structure == STRUCTURE_CITY) {
        set_add(&game->state->cities, action->province);
        myth_take_counter(game, move->seat, VICTORY_CITY);
        if (move->payment.pays_extra)
            myth_take_counter(game, move->seat, VICTORY_GUILDS);
    } else if (action->structure == STRUCTURE_CASTLE) {
        set_add(&game->state->castles, action->province);
        myth_take_counter(game, move->seat, VICTORY_CASTLE);
    } else {
        lay_road(game->state, action->province, action->to);
        myth_take_counter(game, move->seat, VICTORY_ROADS);
        if (move->payment.pays_extra)
            myth_take_counter(game, move->seat, VICTORY_INNS);
    }
}

const struct rule myth_build = {check_build, perform_build};
