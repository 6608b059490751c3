// A state as bytes, and what must be true of any state.
#include "games/zoo/rules/rules.h"

enum {
    FORMAT = 1,
    AMOUNT_MAX = 100000, // far more money, appeal or conservation than a game can give
    STRENGTH_MAX = SLOTS + X_TOKENS_MAX
};

#define ALL_OF(count) ((1U << (count)) - 1)

// Earlier releases wrote cards and tiles as plain bytes, which are their encoding only below 128.
_Static_assert(CARDS_MAX < 128 && ALL_OF(REWARD_COUNT) < 128, "Stored games must still open.");

static void code_pile(struct codec *codec, const struct zoo_setup *setup, struct pile *pile)
{
    unsigned card_count = (unsigned)setup->catalogue.count;
    CODE_UINT(codec, pile->count, card_count);
    code_small_numbers(codec, pile->cards, pile->count, card_count - 1);
}

// What is in play is added again as it is decoded, which works out all that follows from it.
static void code_sponsors(struct codec *codec, const struct zoo_setup *setup, struct zoo *zoo)
{
    struct pile played = zoo->sponsors;
    code_pile(codec, setup, &played);
    for (int i = 0; i < played.count && is_decoding(codec); i++) {
        codec->in.failed |= !card_at(setup, played.cards[i])->is_sponsor;
        zoo_add_sponsor(setup, zoo, played.cards[i]);
    }
}

static void code_buildings(struct codec *codec, const struct zoo_setup *setup, struct zoo *zoo)
{
    const struct zoo_map *map = &setup->map;
    int count = zoo->building_count;
    CODE_INT(codec, count, 0, map->cell_count);
    for (int i = 0; i < count && !codec->in.failed; i++) {
        int type = zoo->buildings[i].type;
        cell_set cells = is_decoding(codec) ? 1 : building_cells(setup, &zoo->buildings[i]);
        int first = cells_first(cells);
        cell_set from_first = cells >> first;
        CODE_UINT(codec, type, BUILDING_TYPE_COUNT - 1);
        CODE_INT(codec, first, 0, map->cell_count - 1);
        CODE_UINT(codec, from_first, UINT64_MAX);
        if (!is_decoding(codec))
            continue;
        int footprint = zoo_find_footprint(map, type, from_first << first);
        if (footprint == NOWHERE)
            codec->in.failed = true;
        else
            zoo_add_building(map, zoo, type, footprint);
    }
}

static void code_animals(struct codec *codec, const struct zoo_setup *setup, struct state *state,
                         int seat)
{
    const struct zoo *zoo = &state->zoos[seat];
    struct pile played = zoo->animals;
    code_pile(codec, setup, &played);
    for (int i = 0; i < played.count && !codec->in.failed; i++) {
        const struct card *card = card_at(setup, played.cards[i]);
        int home = state->homes[played.cards[i]];
        CODE_UINT(codec, home, CELLS_MAX - 1);
        if (!is_decoding(codec))
            continue;
        if (card->is_sponsor || home >= zoo->building_count ||
            !zoo_suits(zoo, &zoo->buildings[home], &card->animal, NULL))
            codec->in.failed = true;
        else
            zoo_add_animal(setup, state, seat, played.cards[i], home);
    }
}

static void code_zoo(struct codec *codec, const struct zoo_setup *setup, struct state *state,
                     int seat)
{
    struct zoo *zoo = &state->zoos[seat];
    CODE_INT(codec, zoo->money, 0, AMOUNT_MAX);
    CODE_INT(codec, zoo->appeal, 0, AMOUNT_MAX);
    CODE_INT(codec, zoo->reputation, 1, REPUTATION_MAX);
    CODE_INT(codec, zoo->conservation, 0, AMOUNT_MAX);
    CODE_INT(codec, zoo->x_tokens, 0, X_TOKENS_MAX);
    CODE_UINT(codec, zoo->has_resigned, 1);
    code_small_numbers(codec, zoo->row, SLOTS, SLOTS - 1);
    CODE_UINT(codec, zoo->upgraded_cards, ALL_OF(SLOTS));
    CODE_UINT(codec, zoo->universities, ALL_OF(UNIVERSITY_COUNT));
    CODE_UINT(codec, zoo->tasks_done, ALL_OF(TASK_COUNT));
    code_small_numbers(codec, zoo->sets_claimed, CLASS_COUNT, SET_SIZES);
    code_pile(codec, setup, &zoo->hand);
    code_sponsors(codec, setup, zoo);
    code_buildings(codec, setup, zoo);
    code_animals(codec, setup, state, seat);
}

static void code_decisions(struct codec *codec, struct state *state)
{
    struct card_in_use *in_use = &state->in_use;
    CODE_UINT(codec, in_use->card, SLOTS - 1);
    CODE_UINT(codec, in_use->strength, STRENGTH_MAX);
    CODE_UINT(codec, in_use->is_upgraded, 1);
    CODE_UINT(codec, in_use->left, STRENGTH_MAX);
    CODE_UINT(codec, in_use->placed_types, ALL_OF(BUILDING_TYPE_COUNT));
    CODE_UINT(codec, in_use->has_copied, 1);
    CODE_UINT(codec, in_use->has_acted, 1);
    CODE_INT(codec, state->depth, 0, DECISIONS_MAX);
    for (int i = 0; i < state->depth; i++) {
        CODE_UINT(codec, state->pending[i].gain, GAIN_TYPE_COUNT - 1);
        CODE_UINT(codec, state->pending[i].cause.type, CAUSE_TYPE_COUNT - 1);
        CODE_UINT(codec, state->pending[i].cause.value, UINT8_MAX);
    }
}

void zoo_code_state(const void *any_setup, void *any_state, struct codec *codec)
{
    const struct zoo_setup *setup = any_setup;
    struct state *state = any_state;
    code_format(codec, FORMAT);
    code_rng(codec, &state->rng);
    CODE_UINT(codec, state->phase, PHASE_OVER);
    CODE_INT(codec, state->round, 1, zoo_round_limit(setup));
    CODE_INT(codec, state->turn, 0, setup->seat_count - 1);
    CODE_INT(codec, state->finisher, NOBODY, setup->seat_count - 1);
    CODE_INT(codec, state->break_steps, 0, zoo_break_length(setup));
    code_small_numbers(codec, state->tiles, REWARD_STOPS, ALL_OF(REWARD_COUNT));
    code_decisions(codec, state);
    code_pile(codec, setup, &state->deck);
    code_pile(codec, setup, &state->discards);
    for (int seat = 0; seat < setup->seat_count; seat++)
        code_zoo(codec, setup, state, seat);
}

static bool has_each_card_once(const struct zoo_setup *setup, const struct state *state)
{
    const struct pile *piles[2 + 3 * PLAYERS_MAX] = {&state->deck, &state->discards};
    int pile_count = 2;
    for (int seat = 0; seat < setup->seat_count; seat++) {
        piles[pile_count++] = &state->zoos[seat].hand;
        piles[pile_count++] = &state->zoos[seat].animals;
        piles[pile_count++] = &state->zoos[seat].sponsors;
    }
    bool seen[CARDS_MAX] = {0};
    int total = 0;
    for (int pile = 0; pile < pile_count; pile++) {
        for (int i = 0; i < piles[pile]->count; i++, total++) {
            if (seen[piles[pile]->cards[i]])
                return false;
            seen[piles[pile]->cards[i]] = true;
        }
    }
    return total == setup->catalogue.count;
}

static bool buildings_are_sound(const struct zoo_setup *setup, const struct zoo *zoo)
{
    cell_set covered = 0;
    unsigned types = 0;
    for (int i = 0; i < zoo->building_count; i++) {
        const struct building *building = &zoo->buildings[i];
        bool is_special = is_special_enclosure(building->type);
        int room =
            is_special ? zoo_blueprints[building->type].spaces : is_plain_enclosure(building->type);
        if ((covered & building_cells(setup, building)) || building->used > room ||
            (is_special && has_bit(types, building->type)))
            return false;
        covered |= building_cells(setup, building);
        types |= 1U << building->type;
    }
    return covered == zoo->covered &&
           (has_bit(zoo->perks, PERK_DIVERSITY) || !(covered & ~setup->map.land));
}

static bool tracks_are_sound(const struct zoo *zoo)
{
    unsigned cards = 0;
    for (int i = 0; i < SLOTS; i++)
        cards |= 1U << zoo->row[i];
    int most_reputation =
        has_bit(zoo->upgraded_cards, CARD_CARDS) ? REPUTATION_MAX : REPUTATION_MAX_WITH_CARDS_1;
    return cards == ALL_OF(SLOTS) && zoo->money >= 0 && zoo->reputation <= most_reputation &&
           zoo->x_tokens >= 0 && zoo->x_tokens <= X_TOKENS_MAX;
}

static bool turn_is_sound(const struct zoo_setup *setup, const struct state *state)
{
    int actions = 0;
    for (int i = 0; i < state->depth; i++) {
        struct gain gain = {state->pending[i].gain, 1};
        if (gain.type != GAIN_NONE && !gain_needs_choice(gain))
            return false;
        actions += gain.type == GAIN_NONE;
    }
    if (actions != (state->in_use.strength > 0))
        return false;
    if (state->phase == PHASE_TURN)
        return !state->zoos[state->turn].has_resigned;
    return state->depth == 0 && (state->phase == PHASE_OVER || zoo_seats_discarding(setup, state));
}

bool zoo_check_invariants(const void *any_setup, const void *any_state, struct error *error)
{
    const struct zoo_setup *setup = any_setup;
    const struct state *state = any_state;
    if (!has_each_card_once(setup, state))
        return error_set(error, ERROR_DAMAGED, "A card is missing, or in two places.");
    if (!turn_is_sound(setup, state))
        return error_set(error, ERROR_DAMAGED, "The turn and its decisions do not agree.");
    for (int seat = 0; seat < setup->seat_count; seat++) {
        if (!buildings_are_sound(setup, &state->zoos[seat]))
            return error_set(error, ERROR_DAMAGED, "Seat %d's buildings cannot stand so.", seat);
        if (!tracks_are_sound(&state->zoos[seat]))
            return error_set(error, ERROR_DAMAGED, "Seat %d's row or tracks are wrong.", seat);
    }
    return true;
}
