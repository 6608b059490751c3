// What must hold in every position. Each check gives what is broken, or NULL.
#include "games/mythotopia/rules/state.h"

static int sum(const uint8_t *pieces, int count)
{
    int total = 0;
    for (int i = 0; i < count; i++)
        total += pieces[i];
    return total;
}

static int sum_in(const uint8_t *pieces, struct set places)
{
    int total = 0;
    SET_EACH (place, places)
        total += pieces[place];
    return total;
}

static const char *check_cards(const struct player *player)
{
    struct set cards = EMPTY_SET;
    for (int pile = 0; pile < PILE_COUNT; pile++) {
        if (set_overlaps(cards, player->piles[pile]))
            return "a card is in two piles";
        cards = set_union(cards, player->piles[pile]);
    }
    if (!set_equals(set_minus(cards, improvement_cards()),
                    set_union(player->provinces, start_cards())))
        return "a seat's cards are not its provinces and the start cards";
    return NULL;
}

static const char *check_pieces(const struct myth_setup *setup, const struct state *state,
                                const struct player *player)
{
    const struct amounts *amounts = &setup->amounts;
    int armies = sum(player->armies, PROVINCES_MAX);
    int ships = sum(player->ships, SEAS_MAX);
    if (player->stock.armies < 0 || player->stock.ships < 0 || player->pool.armies < 0 ||
        player->pool.ships < 0)
        return "a stock or pool is overdrawn";
    if (armies + player->stock.armies + player->pool.armies !=
            amounts->stock_armies + amounts->pool_armies ||
        ships + player->stock.ships + player->pool.ships !=
            amounts->stock_ships + amounts->pool_ships)
        return "armies or ships have been gained or lost";
    if (armies != sum_in(player->armies, footholds_of(player)))
        return "an army stands where its seat neither rules nor attacks";
    if (towns_in_stock(setup, state, player) < set_count(player->attacks) ||
        cities_of(state, player) > amounts->cities)
        return "a seat needs more towns or cities than it has";
    return NULL;
}

static const char *check_wars(const struct state *state, const struct player *player)
{
    struct set wars = wars_of(state, player);
    if (set_overlaps(player->attacks, player->provinces))
        return "a seat attacks itself";
    SET_EACH (province, player->attacks) {
        if (troops_in(player, province) == 0)
            return "an attacker has no army";
    }
    if (!set_within(player->hero_wars, wars) ||
        sum(player->mercenaries, PROVINCES_MAX) != sum_in(player->mercenaries, wars))
        return "a hero or mercenary is not at war";
    return NULL;
}

static const char *check_standing(const struct myth_setup *setup, const struct state *state,
                                  const struct player *player)
{
    bool on_the_map = !set_is_empty(footholds_of(player));
    bool playing = player->status == STATUS_PLAYING;
    if (playing ? !on_the_map && state->phase != PHASE_OVER : on_the_map)
        return "a seat's status does not match the map";
    if (playing && state->phase == PHASE_DRAFT &&
        set_count(player->provinces) != provinces_dealt(setup))
        return "a seat in the draft lacks the provinces that it was dealt";
    if (has_returned(player) &&
        (state->phase != PHASE_DRAFT || !set_within(player->returning, player->provinces) ||
         set_count(player->returning) != setup->amounts.draft_extra))
        return "a seat returns what it may not";
    return NULL;
}

static const char *check_players(const struct myth_setup *setup, const struct state *state)
{
    struct set claimed = state->display; // provinces and improvements, of which there is one each
    for (int seat = 0; seat < setup->seat_count; seat++) {
        const struct player *player = &state->players[seat];
        struct set own = set_minus(all_cards_of(player), start_cards());
        const char *fault;
        if ((fault = check_cards(player)) || (fault = check_pieces(setup, state, player)) ||
            (fault = check_wars(state, player)) || (fault = check_standing(setup, state, player)))
            return fault;
        if (set_overlaps(claimed, own))
            return "a province or improvement is in two places";
        claimed = set_union(claimed, own);
    }
    if (set_count(set_common(claimed, improvement_cards())) != setup->amounts.display)
        return "an improvement has been gained or lost";
    if (!set_within(state->cities, claimed))
        return "a neutral province has a city";
    if (set_overlaps(set_union(state->dragons, state->runestones), claimed))
        return "a province kept its dragon or runestone when it was taken";
    return NULL;
}

static const char *check_supply(const struct myth_setup *setup, const struct state *state)
{
    if (state->road_count > setup->amounts.roads ||
        set_count(state->castles) > setup->amounts.castles ||
        myth_mercenaries_left(setup, state) < 0)
        return "the supply is overdrawn";
    for (int i = 0; i < state->road_count; i++) {
        const uint8_t *ends = state->roads[i].ends;
        const struct province *land = &setup->world.provinces[ends[0]];
        if (ends[0] >= ends[1] || !set_has(land->neighbours, ends[1]) ||
            set_has(land->across[BORDER_MOUNTAINS], ends[1]))
            return "a road lies where none can";
        for (int j = 0; j < i; j++) {
            if (memcmp(ends, state->roads[j].ends, sizeof state->roads[j].ends) == 0)
                return "two roads share a border";
        }
    }
    return NULL;
}

static const char *check_counters(const struct myth_setup *setup, const struct state *state)
{
    for (int victory = 0; victory < VICTORY_COUNT; victory++) {
        uint32_t all = set_has(state->victories, victory) ? all_counters(setup, victory) : 0;
        int points = 0;
        for (uint32_t taken = all ^ state->counters[victory]; taken; taken &= taken - 1)
            points += setup->victories[victory].points[__builtin_ctz(taken)];
        for (int seat = 0; seat < setup->seat_count; seat++)
            points -= state->players[seat].points[victory];
        if (points != 0)
            return "the seats' points do not match the counters taken";
    }
    return NULL;
}

static const char *check_progress(const struct myth_setup *setup, const struct state *state)
{
    seat_set playing = myth_seats_playing(setup, state);
    if (state->round < 1 || state->round > setup->max_rounds)
        return "the round is out of range";
    if (state->phase == PHASE_OVER)
        return playing ? NULL : "nobody has won";
    if (__builtin_popcount(playing) < PLAYERS_MIN || !(myth_seats_to_move(setup, state) & playing))
        return "the game cannot go on";
    if (state->phase == PHASE_DRAFT)
        return set_is_empty(set_union(provinces_at_war(state), state->cities))
                   ? NULL
                   : "play has begun before the draft is over";
    return state->actions_left > 0 ? NULL : "a turn goes on with no action left";
}

bool myth_check_invariants(const void *setup, const void *state, struct error *error)
{
    const char *fault;
    if ((fault = check_players(setup, state)) || (fault = check_supply(setup, state)) ||
        (fault = check_counters(setup, state)) || (fault = check_progress(setup, state)))
        return error_set(error, ERROR_DAMAGED, "The position is broken: %s.", fault);
    return true;
}
