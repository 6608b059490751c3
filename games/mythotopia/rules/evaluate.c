// The weights are a bot's taste and no part of the rules. Each step toward a point is worth less
// than the step after it, so that a bot which looks one action ahead follows through.
#include "games/mythotopia/rules/war.h"

enum {
    POINT = 100,
    WIN = 1000 * POINT,

    ARMY_OWNED = 14,
    ARMY_IN_STOCK = 3,
    SHIP_OWNED = 8,
    SHIP_AT_SEA = 12,
    ARMIES_NEEDED = 10, // more are worth little
    CITY = 25,
    CASTLE = 10,

    WINNING_PERCENT = 62, // of the prize, for an attacker who could end the war
    MARGIN_PERCENT = 6,   // for each point of strength beyond that, up to
    MARGIN_MAX = 2,
    BEHIND_PERCENT = 32, // for an attacker one point of strength short
    BEHIND_STEP_PERCENT = 9,
    CARD_AT_WAR = 15,

    CARD_IN_DECK = 6, // the cost of each card that slows the deck down
    CARD_REMOVED = 25,
    WORKING_IN_RESERVE = 25,
    BUILD_CARD_IN_RESERVE = 12,
    IDLE_IN_RESERVE = 6,
    READY_TO_BUILD = 22,
    READY_TO_INVADE = 16,
    CARD_TO_DRAW = 3
};

static int improvement_worth(int card)
{
    static const uint8_t worths[CARD_COUNT] = {
        [CARD_ARMY] = 45,        [CARD_BUILD] = 45,      [CARD_MARKET] = 38,
        [CARD_SHIP] = 28,        [CARD_DIPLOMAT] = 30,   [CARD_CAVALRY] = 48,
        [CARD_LEVIES] = 42,      [CARD_QUARRY] = 36,     [CARD_QUEEN] = 40,
        [CARD_GENERAL] = 36,     [CARD_HERO] = 36,       [CARD_PROVIDENCE] = 30,
        [CARD_LIMES] = 24,       [CARD_PORTAL] = 24,     [CARD_MERCENARY] = 20,
        [CARD_PHILOSOPHER] = 26, [CARD_MYSTIC] = 24,     [CARD_MILITIA] = 24,
        [CARD_MARAUDERS] = 16,   [CARD_RANGER] = 18,     [CARD_SCRIBE] = 16,
        [CARD_WAREHOUSE] = 14,   [CARD_COUNSELLOR] = 12, [CARD_RESERVE_ARMY] = 14,
    };
    return worths[card];
}

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

static int next_counter(const struct myth_setup *setup, const struct state *state, int victory)
{
    return has_counter(state, victory) ? setup->victories[victory].points[0] : 0;
}

static int prize_for(const struct myth_setup *setup, const struct state *state, int province,
                     int owner)
{
    int points = setup->amounts.province_points;
    if (owner != NONE)
        points += next_counter(setup, state, VICTORY_SPOILS);
    if (set_has(state->citadels, province))
        points += next_counter(setup, state, VICTORY_CITADEL);
    if (set_has(state->dragons, province))
        points += next_counter(setup, state, VICTORY_DRAGONS);
    if (set_has(state->runestones, province))
        points += next_counter(setup, state, VICTORY_RUNESTONES);
    return points * POINT;
}

static int attackers_chance(const struct state *state, const struct war *war,
                            const struct side *attacker)
{
    int opposed = 0;
    for (const struct side *side = war->sides; side < war->sides + war->side_count; side++) {
        if (side != attacker && side->strength > opposed)
            opposed = side->strength;
    }
    int margin = attacker->strength + attacker->has_hero - opposed - 1;
    if (war->winner == attacker->seat)
        return WINNING_PERCENT + MARGIN_PERCENT * smaller(margin, MARGIN_MAX);
    if (-margin > state->players[attacker->seat].stock.armies)
        return 0;
    int chance = BEHIND_PERCENT + BEHIND_STEP_PERCENT * (margin + 1);
    return chance > 0 ? chance : 0;
}

static void weigh_war(const struct myth_setup *setup, const struct state *state, int province,
                      int *scores)
{
    struct war war;
    myth_assess_war(setup, state, province, &war);
    int owner = war.sides[0].seat;
    int prize = prize_for(setup, state, province, owner);
    int danger = 0;
    for (const struct side *side = war.sides + 1; side < war.sides + war.side_count; side++) {
        int chance = attackers_chance(state, &war, side);
        scores[side->seat] += prize * chance / 100;
        danger = chance > danger ? chance : danger;
    }
    if (owner != NONE)
        scores[owner] -= CARD_AT_WAR + setup->amounts.province_points * POINT * danger / 100;
}

static int weigh_pieces(const struct myth_setup *setup, const struct state *state,
                        const struct player *player)
{
    const struct amounts *amounts = &setup->amounts;
    int armies = amounts->stock_armies + amounts->pool_armies - player->pool.armies;
    int ships = amounts->stock_ships + amounts->pool_ships - player->pool.ships;
    int worth = ARMY_OWNED * smaller(armies, ARMIES_NEEDED) + ARMY_IN_STOCK * player->stock.armies +
                SHIP_OWNED * ships + CITY * cities_of(state, player) +
                CASTLE * set_count(set_common(player->provinces, state->castles));
    for (int sea = 0; sea < setup->world.sea_count; sea++)
        worth += player->ships[sea] ? SHIP_AT_SEA + player->ships[sea] : 0;
    return worth;
}

static int weigh_cards(const struct player *player)
{
    struct set removed = player->piles[PILE_REMOVED];
    int worth = -CARD_REMOVED * set_count(removed);
    SET_EACH (card, set_common(set_minus(all_cards_of(player), removed), improvement_cards()))
        worth += improvement_worth(card) - CARD_IN_DECK;
    SET_EACH (card, player->piles[PILE_RESERVE]) {
        if (myth_card_timing(card) == TIMING_RESERVE)
            worth += WORKING_IN_RESERVE;
        else
            worth += set_has(build_cards(), card) ? BUILD_CARD_IN_RESERVE : -IDLE_IN_RESERVE;
    }
    return worth;
}

// A rough look at what the cards could do, so that a poor hand is thrown away.
static int weigh_hand(const struct myth_setup *setup, const struct state *state,
                      const struct player *player)
{
    struct set cards = set_minus(held_cards(player), provinces_at_war(state));
    struct set stone = set_minus(set_common(cards, setup->cards_with[SYMBOL_STONE]), build_cards());
    int provinces = set_count(set_common(cards, player->provinces));
    int to_draw = setup->amounts.hand - set_count(player->piles[PILE_HAND]);
    int worth = to_draw > 0 ? CARD_TO_DRAW * to_draw : 0;
    if (set_overlaps(cards, build_cards()) && !set_is_empty(stone) && provinces > 1)
        worth += READY_TO_BUILD;
    if (set_overlaps(cards, setup->cards_with[SYMBOL_ARMY]) &&
        set_overlaps(cards, setup->cards_with[SYMBOL_FOOD]) && provinces > 1)
        worth += READY_TO_INVADE;
    return worth;
}

void myth_evaluate(const void *any_setup, const void *any_state, int scores[SEATS_MAX])
{
    const struct myth_setup *setup = any_setup;
    const struct state *state = any_state;
    struct result result = {0};
    memset(scores, 0, SEATS_MAX * sizeof scores[0]);
    if (state->phase == PHASE_OVER)
        myth_result(setup, state, &result);
    for (int seat = 0; seat < setup->seat_count; seat++) {
        const struct player *player = &state->players[seat];
        if (player->status != STATUS_PLAYING)
            continue;
        scores[seat] = POINT * myth_score(setup, player);
        if (state->phase == PHASE_OVER)
            scores[seat] += seat_in(result.winners, seat) ? WIN : 0;
        else
            scores[seat] += weigh_pieces(setup, state, player) + weigh_cards(player) +
                            weigh_hand(setup, state, player);
    }
    if (state->phase == PHASE_OVER)
        return;
    SET_EACH (province, provinces_at_war(state))
        weigh_war(setup, state, province, scores);
}
