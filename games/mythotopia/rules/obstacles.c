// Why the seat to move cannot do a thing at all. The legal walk says which things those are. The
// reason is the rules' own refusal if every target has one, and otherwise what the cards lack for
// the target that they come nearest to paying for.
#include "common/base/json_fields.h"
#include "common/base/memory.h"
#include "games/mythotopia/rules/legal.h"
#include "games/mythotopia/rules/view.h"

enum {
    REFUSALS_TOLD_MAX = 3
};

struct inquiry;
typedef void target_visitor(struct inquiry *inquiry);

// What a player thinks of as one thing to do.
struct deed {
    int kind;
    int structure;
    // Sets the action to each target that is worth considering.
    void (*each_target)(struct inquiry *inquiry, target_visitor *visit);
    const char *purpose; // starts a sentence about its cost
    const char *code;    // with `detail`, for when there is no target
    const char *detail;
};

struct inquiry {
    const struct deed *deed;
    struct json_writer *json;
    struct action action;
    struct move move;
    int told;
    struct error refusals[REFUSALS_TOLD_MAX];

    // Of the targets that the rules allow:
    struct set province_cards; // all that would serve for any
    struct bill nearest;       // with only its one nearest price; none if no target is allowed
    int nearest_province;
    int nearest_distance;
};

static void tell(struct inquiry *inquiry, const char *code, const char *detail)
{
    const struct deed *deed = inquiry->deed;
    struct json_writer *json = inquiry->json;
    json_object_begin(json);
    json_field_string(json, "action", myth_forms.actions[deed->kind].name);
    if (deed->structure != NONE)
        json_field_string(json, "structure", myth_structure_keys[deed->structure]);
    json_field_string(json, "code", code);
    json_field_string(json, "detail", detail);
    json_object_end(json);
    inquiry->told++;
}

#define tell_formatted(inquiry, lack_code, ...)              \
    do {                                                     \
        struct error lack;                                   \
        error_format_refusal(&lack, lack_code, __VA_ARGS__); \
        tell(inquiry, lack.code, lack.detail);               \
    } while (0)

static void each_province(struct inquiry *inquiry, struct set provinces, target_visitor *visit)
{
    SET_EACH (province, provinces) {
        inquiry->action.province = province;
        visit(inquiry);
    }
}

static void each_invasion(struct inquiry *inquiry, target_visitor *visit)
{
    const struct move *move = &inquiry->move;
    struct set targets = set_has(move->offered, CARD_PORTAL) ? move->setup->provinces : EMPTY_SET;
    SET_EACH (origin, move->player->provinces) {
        const struct province *land = &move->setup->world.provinces[origin];
        targets = set_union(targets, set_union(land->neighbours, land->overseas));
    }
    each_province(inquiry, set_minus(targets, footholds_of(move->player)), visit);
}

// They all cost the same.
static void any_foothold(struct inquiry *inquiry, target_visitor *visit)
{
    each_province(inquiry, set_of(set_first(footholds_of(inquiry->move.player))), visit);
}

static void each_sea(struct inquiry *inquiry, target_visitor *visit)
{
    for (int sea = 0; sea < inquiry->move.setup->world.sea_count; sea++) {
        inquiry->action.sea = sea;
        visit(inquiry);
    }
}

static void each_war(struct inquiry *inquiry, target_visitor *visit)
{
    each_province(inquiry, wars_of(inquiry->move.state, inquiry->move.player), visit);
}

static void least_purchase(struct inquiry *inquiry, target_visitor *visit)
{
    const struct forces *pool = &inquiry->move.player->pool;
    inquiry->action.armies = pool->armies > 0;
    inquiry->action.ships = pool->armies == 0;
    if (pool->armies + pool->ships > 0)
        visit(inquiry);
}

static void any_improvement(struct inquiry *inquiry, target_visitor *visit)
{
    inquiry->action.card = set_first(inquiry->move.state->display);
    if (inquiry->action.card != NONE)
        visit(inquiry);
}

static void each_card_in_hand(struct inquiry *inquiry, target_visitor *visit)
{
    SET_EACH (card, inquiry->move.player->piles[PILE_HAND]) {
        inquiry->action.chosen = set_of(card);
        visit(inquiry);
    }
}

static void each_site(struct inquiry *inquiry, target_visitor *visit)
{
    each_province(inquiry, inquiry->move.player->provinces, visit);
}

static void each_road(struct inquiry *inquiry, target_visitor *visit)
{
    struct set own = inquiry->move.player->provinces;
    SET_EACH (end, own) {
        struct set neighbours = inquiry->move.setup->world.provinces[end].neighbours;
        inquiry->action.to = end;
        each_province(inquiry, set_common(set_common(neighbours, own), set_below(end)), visit);
    }
}

static void the_action_itself(struct inquiry *inquiry, target_visitor *visit)
{
    visit(inquiry);
}

static const struct deed deeds[] = {
    {ACTION_INVADE, NONE, each_invasion, "Invading", "outOfReach",
     "No province is within your reach."},
    {ACTION_PLACE_ARMIES, NONE, any_foothold, "Placing armies", NULL, NULL},
    {ACTION_PLACE_SHIPS, NONE, each_sea, "Placing ships", "outOfReach",
     "None of your provinces touches a sea."},
    {ACTION_END_WAR, NONE, each_war, NULL, "noWar", "You are not in any war."},
    {ACTION_BUY, NONE, least_purchase, "An army or a ship", "poolTooSmall",
     "You have bought all your armies and ships."},
    {ACTION_DRAFT, NONE, any_improvement, "Drafting a card", "notOnDisplay",
     "Every improvement has been drafted."},
    {ACTION_RESERVE, NONE, each_card_in_hand, NULL, "cardNotHeld", "Your hand is empty."},
    {ACTION_DISCARD, NONE, each_card_in_hand, NULL, "cardNotHeld", "You hold no cards."},
    {ACTION_REMOVE_CARDS, NONE, each_card_in_hand, NULL, "cardNotHeld", "Your hand is empty."},
    {ACTION_BUILD, STRUCTURE_CITY, each_site, "A city", "alreadyBuilt",
     "You have no province without a city."},
    {ACTION_BUILD, STRUCTURE_CASTLE, each_site, "A castle", "alreadyBuilt",
     "You have no province without a castle."},
    {ACTION_BUILD, STRUCTURE_ROAD, each_road, "A road", "outOfReach",
     "You have no two neighbouring provinces that a new road could join."},
    {ACTION_PATRONAGE, NONE, the_action_itself, "Patronage", NULL, NULL},
    {ACTION_END_GAME, NONE, the_action_itself, NULL, NULL, NULL},
};

static bool lacks_one_of(struct set cards, struct set wanted)
{
    return !set_is_empty(wanted) && !set_overlaps(cards, wanted);
}

// A missing province's card counts for more than a missing ship, and that for more than any cost.
static int distance_from(const struct price *price, struct set cards)
{
    return 200 * lacks_one_of(cards, price->province_cards) +
           100 * lacks_one_of(cards, price->text_cards) + 2 * price->cost[SYMBOL_FOOD] +
           !set_is_empty(price->text_cards);
}

static void weigh_target(struct inquiry *inquiry)
{
    const struct bill *bill = &inquiry->move.bill;
    if (!myth_check_rule(&inquiry->move))
        return;
    for (const struct price *price = bill->prices; price < bill->prices + bill->price_count;
         price++) {
        int distance = distance_from(price, inquiry->move.offered);
        inquiry->province_cards = set_union(inquiry->province_cards, price->province_cards);
        if (inquiry->nearest.price_count > 0 && distance >= inquiry->nearest_distance)
            continue;
        inquiry->nearest.terms = bill->terms;
        inquiry->nearest.prices[0] = *price;
        inquiry->nearest.price_count = 1;
        inquiry->nearest_province = inquiry->action.province;
        inquiry->nearest_distance = distance;
    }
}

// A refusal that only says "not this one" explains nothing about the rest.
static void tell_refusal(struct inquiry *inquiry)
{
    static const char *const passed_over[] = {"outOfReach", "mountains", "alreadyBuilt", NULL};
    if (inquiry->told == REFUSALS_TOLD_MAX)
        return;
    struct error *refusal = inquiry->move.error = &inquiry->refusals[inquiry->told];
    if (myth_check_rule(&inquiry->move) || words_find(passed_over, refusal->code) >= 0)
        return;
    for (const struct error *earlier = inquiry->refusals; earlier < refusal; earlier++) {
        if (strcmp(earlier->detail, refusal->detail) == 0)
            return;
    }
    tell(inquiry, refusal->code, refusal->detail);
}

// All that could go into the payment. A card that only works from the reserve is left at work.
static struct set cards_to_try(const struct move *move, const struct price *price)
{
    struct set with_symbols = EMPTY_SET;
    for (int symbol = 0; symbol < SYMBOL_COUNT; symbol++)
        with_symbols = set_union(with_symbols, move->setup->cards_with[symbol]);
    struct set cards = EMPTY_SET;
    SET_EACH (card, set_minus(move->offered, price->kept_cards)) {
        bool stays = myth_card_timing(card) == TIMING_RESERVE && !set_has(with_symbols, card);
        if (!stays && set_count(cards) < CARD_LIST_MAX)
            set_add(&cards, card);
    }
    return cards;
}

static void tell_missing_province_card(struct inquiry *inquiry)
{
    const struct move *move = &inquiry->move;
    struct set cards = set_common(inquiry->province_cards, move->setup->provinces);
    struct set at_war = provinces_at_war(move->state);
    if (!set_within(cards, at_war)) {
        tell_formatted(inquiry, "needProvinceCard",
                       inquiry->deed->kind == ACTION_INVADE
                           ? "You need the card of a province to invade from: %s."
                           : "You need the card of a province to build in: %s.",
                       myth_names(move->setup, set_minus(cards, at_war)).text);
        cards = set_common(cards, held_cards(move->player));
    }
    SET_EACH (card, set_common(cards, at_war))
        tell_formatted(inquiry, "cardAtWar", "%s is at war, so its card cannot be played.",
                       name_of(move->setup, card));
}

static void tell_missing_cards(struct inquiry *inquiry, const struct payment *payment)
{
    const struct myth_setup *setup = inquiry->move.setup;
    const struct price *price = payment->price;
    if (payment->province_card == NONE && !set_is_empty(price->province_cards))
        tell_missing_province_card(inquiry);
    if (payment->has_text || set_is_empty(price->text_cards))
        return;
    struct names names = myth_names(setup, price->text_cards);
    if (inquiry->deed->kind == ACTION_BUILD)
        tell_formatted(inquiry, "needBuildCard", "You need a card that builds: %s.", names.text);
    else
        tell_formatted(inquiry, "needShipCard", "To invade %s by sea, you need the card %s.",
                       name_of(setup, inquiry->nearest_province), names.text);
}

static void tell_missing_symbols(struct inquiry *inquiry, const struct payment *payment, int symbol,
                                 int needed)
{
    const struct move *move = &inquiry->move;
    const char *code = myth_shortage_codes[symbol];
    const char *key = myth_symbol_keys[symbol];
    const char *purpose = inquiry->deed->purpose;
    bool holds_some = set_overlaps(move->offered, move->setup->cards_with[symbol]);
    if (symbol == SYMBOL_ARMY || symbol == SYMBOL_SHIP) {
        tell_formatted(inquiry, code,
                       holds_some
                           ? "%s needs a card with the %s symbol, and you have none to spare."
                           : "%s needs a card with the %s symbol, and you have none.",
                       purpose, key);
        return;
    }
    if (payment->price->route == ROUTE_HILLS)
        purpose = "Invading across hills";
    if (payment->given[symbol] > 0)
        tell_formatted(inquiry, code, "%s needs %d %s, and your cards have only %d to spare.",
                       purpose, needed, key, payment->given[symbol]);
    else
        tell_formatted(inquiry, code,
                       holds_some ? "%s needs %d %s, and your cards have none to spare."
                                  : "%s needs %d %s, and you have none.",
                       purpose, needed, key);
}

static void tell_what_is_missing(struct inquiry *inquiry)
{
    const struct move *move = &inquiry->move;
    const struct bill *bill = &inquiry->nearest;
    const struct price *price = &bill->prices[0];
    struct payment payment;
    myth_work_out_payment(move->setup, move->player, bill, cards_to_try(move, price), &payment);
    tell_missing_cards(inquiry, &payment);
    for (int symbol = 0; symbol < SYMBOL_COUNT; symbol++) {
        int pieces = symbol == (int)bill->terms.piece ? bill->terms.least_pieces : 0;
        if (payment.given[symbol] < price->cost[symbol] + pieces)
            tell_missing_symbols(inquiry, &payment, symbol, price->cost[symbol] + pieces);
    }
}

static void explain(const struct move *turn, const struct deed *deed, struct json_writer *json)
{
    struct inquiry inquiry = {.deed = deed, .json = json, .action = blank_action(deed->kind)};
    inquiry.action.structure = deed->structure;
    myth_move_init(&inquiry.move, turn->setup, turn->state, turn->seat, &inquiry.action);
    inquiry.move.offered = turn->offered;

    deed->each_target(&inquiry, weigh_target);
    if (inquiry.nearest.price_count > 0)
        tell_what_is_missing(&inquiry);
    else
        deed->each_target(&inquiry, tell_refusal);
    if (inquiry.told == 0 && deed->detail)
        tell(&inquiry, deed->code, deed->detail);
}

static bool stop_at_structure(void *structure, const void *action)
{
    return ((const struct action *)action)->structure != *(const int *)structure;
}

void myth_write_obstacles(const void *setup, const void *any_state, int seat,
                          struct json_writer *json)
{
    const struct state *state = any_state;
    if (state->phase == PHASE_DRAFT)
        return;
    struct walk walk;
    int structure = NONE;
    myth_walk_init(&walk, setup, state, seat, stop_at_structure, &structure);
    // A walk in a random order looks for one payment, and not for all.
    walk.rng = &(struct quick_rng){0};
    for (const struct deed *deed = deeds; deed < deeds + COUNT_OF(deeds); deed++) {
        structure = deed->structure;
        walk.stopped = false;
        myth_walk_kind(&walk, deed->kind);
        if (!walk.stopped)
            explain(&walk.move, deed, json);
    }
}
