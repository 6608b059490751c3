// The refusals that several rules share, in a player's words.
#include <stdio.h>

#include "games/mythotopia/rules/move.h"

const char *const myth_shortage_codes[SYMBOL_COUNT] = {
    "notEnoughArmies", "notEnoughShips", "notEnoughFood", "notEnoughGold", "notEnoughStone"};

struct names myth_names(const struct myth_setup *setup, struct set cards)
{
    static const char cut[] = " or others";
    struct names names = {""};
    size_t size = 0;
    for (int card; (card = set_pop(&cards)) != NONE;) {
        const char *joint = set_is_empty(cards) ? " or " : ", ";
        const char *name = name_of(setup, card);
        if (size + strlen(joint) + strlen(name) + sizeof cut > sizeof names.text) {
            memcpy(names.text + size, cut, sizeof cut);
            break;
        }
        size += (size_t)snprintf(names.text + size, sizeof names.text - size, "%s%s",
                                 size ? joint : "", name);
    }
    return names;
}

static bool require_cards(const struct move *move, struct set cards, struct set held,
                          const char *where)
{
    int missing = set_first(set_minus(cards, held));
    if (missing != NONE)
        return refuse(move, "cardNotHeld", "The card %s is not in your %s.",
                      name_of(move->setup, missing), where);
    return true;
}

bool myth_require_in_hand(const struct move *move, struct set cards)
{
    return require_cards(move, cards, move->player->piles[PILE_HAND], "hand");
}

bool myth_require_held(const struct move *move, struct set cards)
{
    return require_cards(move, cards, held_cards(move->player), "hand or reserve");
}

bool myth_require_own(const struct move *move, int province)
{
    if (!set_has(move->player->provinces, province))
        return refuse(move, "notYourProvince", "%s is not one of your provinces.",
                      name_of(move->setup, province));
    return true;
}

static bool refuse_without_province_card(const struct move *move, const char *purpose)
{
    const struct bill *bill = &move->bill;
    int blocked = set_first(set_common(move->offered, bill->terms.cards_behind_mountains));
    if (blocked != NONE)
        return refuse(move, "mountains", "Mountains bar the way from %s to %s.",
                      name_of(move->setup, blocked), target_name(move));
    struct set cards = EMPTY_SET;
    for (int i = 0; i < bill->price_count; i++)
        cards = set_union(cards, bill->prices[i].province_cards);
    return refuse(move, "needProvinceCard", "%s needs the card of %s.", purpose,
                  myth_names(move->setup, set_common(cards, move->setup->provinces)).text);
}

static bool refuse_without_symbols(const struct move *move, const char *purpose, int symbol,
                                   int needed)
{
    const char *code = myth_shortage_codes[symbol];
    const char *hills = symbol == SYMBOL_FOOD && move->payment.price->route == ROUTE_HILLS
                            ? " crosses hills and"
                            : "";
    const char *unit = "";
    if (symbol == SYMBOL_ARMY || symbol == SYMBOL_SHIP)
        unit = needed == 1 ? " symbol" : " symbols";
    int given = move->payment.given[symbol];
    if (given == 0)
        return refuse(move, code, "%s%s needs %d %s%s; these cards have none to spare.", purpose,
                      hills, needed, myth_symbol_keys[symbol], unit);
    return refuse(move, code, "%s%s needs %d %s%s; these cards give %d.", purpose, hills, needed,
                  myth_symbol_keys[symbol], unit, given);
}

static bool refuse_idle_cards(const struct move *move, const char *purpose)
{
    struct set idle = EMPTY_SET;
    for (int i = 0; i < move->payment.count; i++) {
        if (move->payment.uses[i].role == ROLE_IDLE)
            set_add(&idle, move->payment.uses[i].card);
    }
    return refuse(move, "cardNotNeeded", "%s has no use for %s. Leave %s out.", purpose,
                  myth_names(move->setup, idle).text, set_count(idle) == 1 ? "it" : "them");
}

static void describe_purpose(const struct move *move, char *text, size_t size)
{
    if (move->action->kind != ACTION_INVADE)
        snprintf(text, size, "%s", move->bill.terms.purpose);
    else if (move->payment.province_card == NONE)
        snprintf(text, size, "Invading %s", target_name(move));
    else
        snprintf(text, size, "Invading %s from %s%s", target_name(move),
                 name_of(move->setup, myth_invasion_origin(move)),
                 move->payment.price->route == ROUTE_SEA ? " by sea" : "");
}

bool myth_refuse_payment(const struct move *move)
{
    const struct payment *payment = &move->payment;
    const struct price *price = payment->price;
    const struct terms *terms = &move->bill.terms;
    char purpose[3 * NAME_SIZE];
    if (!move->error)
        return false;
    describe_purpose(move, purpose, sizeof purpose);

    if (payment->province_card == NONE && !set_is_empty(price->province_cards))
        return refuse_without_province_card(move, purpose);
    if (!payment->has_text && move->action->kind == ACTION_BUILD)
        return refuse(move, "needBuildCard", "%s needs a build card.", purpose);
    if (!payment->has_text && !set_is_empty(price->text_cards))
        return refuse(move, "needShipCard", "%s needs a ship card to carry it.", purpose);
    for (int symbol = 0; symbol < SYMBOL_COUNT; symbol++) {
        if (payment->given[symbol] < price->cost[symbol])
            return refuse_without_symbols(move, purpose, symbol, price->cost[symbol]);
    }
    if (payment->pieces < terms->least_pieces)
        return refuse_without_symbols(move, purpose, (int)terms->piece, terms->least_pieces);
    return refuse_idle_cards(move, purpose);
}
