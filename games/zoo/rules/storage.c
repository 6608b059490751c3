#include "games/zoo/rules/storage.h"

#include "games/zoo/rules/rules.h"

enum {
    FORMAT = 1,
    AMOUNT_MAX = 100000, // far more money, appeal or conservation than a game can give
    STRENGTH_MAX = SLOTS + X_TOKENS_MAX
};

#define ALL_OF(count) ((1U << (count)) - 1)

static void encode_pile(struct buffer *out, const struct pile *pile)
{
    encode_uint(out, pile->count);
    buffer_append(out, pile->cards, pile->count);
}

static void encode_zoo(struct buffer *out, const struct zoo_setup *setup, const struct state *state,
                       const struct zoo *zoo)
{
    encode_int(out, zoo->money);
    encode_int(out, zoo->appeal);
    encode_int(out, zoo->reputation);
    encode_int(out, zoo->conservation);
    encode_int(out, zoo->x_tokens);
    encode_uint(out, zoo->has_resigned);
    buffer_append(out, zoo->row, SLOTS);
    encode_uint(out, zoo->upgraded_cards);
    encode_uint(out, zoo->universities);
    encode_uint(out, zoo->tasks_done);
    buffer_append(out, zoo->sets_claimed, CLASS_COUNT);
    encode_pile(out, &zoo->hand);
    encode_pile(out, &zoo->sponsors);
    encode_int(out, zoo->building_count);
    for (int i = 0; i < zoo->building_count; i++) {
        cell_set cells = building_cells(setup, &zoo->buildings[i]);
        encode_uint(out, zoo->buildings[i].type);
        encode_int(out, cells_first(cells));
        encode_uint(out, cells >> cells_first(cells));
    }
    encode_pile(out, &zoo->animals);
    for (int i = 0; i < zoo->animals.count; i++)
        encode_uint(out, state->homes[zoo->animals.cards[i]]);
}

static void encode_decisions(struct buffer *out, const struct state *state)
{
    const struct card_in_use *in_use = &state->in_use;
    encode_uint(out, in_use->card);
    encode_uint(out, in_use->strength);
    encode_uint(out, in_use->is_upgraded);
    encode_uint(out, in_use->left);
    encode_uint(out, in_use->placed_types);
    encode_uint(out, in_use->has_copied);
    encode_uint(out, in_use->has_acted);
    encode_int(out, state->depth);
    for (int i = 0; i < state->depth; i++) {
        encode_uint(out, state->pending[i].gain);
        encode_uint(out, state->pending[i].cause.type);
        encode_uint(out, state->pending[i].cause.value);
    }
}

void zoo_encode(const void *any_setup, const void *any_state, struct buffer *out)
{
    const struct zoo_setup *setup = any_setup;
    const struct state *state = any_state;
    encode_uint(out, FORMAT);
    encode_rng(out, &state->rng);
    encode_uint(out, state->phase);
    encode_int(out, state->round);
    encode_int(out, state->turn);
    encode_int(out, state->finisher);
    encode_int(out, state->break_steps);
    buffer_append(out, state->tiles, REWARD_STOPS);
    encode_decisions(out, state);
    encode_pile(out, &state->deck);
    encode_pile(out, &state->discards);
    for (int seat = 0; seat < setup->seat_count; seat++)
        encode_zoo(out, setup, state, &state->zoos[seat]);
}

static uint8_t decode_byte(struct decoder *in, unsigned max)
{
    return (uint8_t)decode_uint(in, max);
}

static void decode_pile(struct decoder *in, const struct zoo_setup *setup, struct pile *pile)
{
    unsigned card_count = (unsigned)setup->catalogue.count;
    pile->count = decode_byte(in, card_count);
    for (int i = 0; i < pile->count; i++)
        pile->cards[i] = decode_byte(in, card_count - 1);
}

static void decode_buildings(struct decoder *in, const struct zoo_map *map, struct zoo *zoo)
{
    for (int left = (int)decode_int(in, 0, map->cell_count); left > 0 && !in->failed; left--) {
        int type = decode_byte(in, BUILDING_TYPE_COUNT - 1);
        int first = (int)decode_int(in, 0, map->cell_count - 1);
        int footprint = zoo_find_footprint(map, type, decode_uint(in, UINT64_MAX) << first);
        if (footprint == NOWHERE)
            in->failed = true;
        else
            zoo_add_building(map, zoo, type, footprint);
    }
}

static void decode_cards_played(struct decoder *in, const struct zoo_setup *setup,
                                struct state *state, int seat)
{
    struct zoo *zoo = &state->zoos[seat];
    struct pile played;
    decode_pile(in, setup, &played);
    for (int i = 0; i < played.count; i++) {
        in->failed |= !card_at(setup, played.cards[i])->is_sponsor;
        zoo_add_sponsor(setup, zoo, played.cards[i]);
    }
    decode_buildings(in, &setup->map, zoo);
    decode_pile(in, setup, &played);
    for (int i = 0; i < played.count && !in->failed; i++) {
        const struct card *card = card_at(setup, played.cards[i]);
        int home = decode_byte(in, CELLS_MAX - 1);
        if (card->is_sponsor || home >= zoo->building_count ||
            !zoo_suits(zoo, &zoo->buildings[home], &card->animal, NULL))
            in->failed = true;
        else
            zoo_add_animal(setup, state, seat, played.cards[i], home);
    }
}

static void decode_zoo(struct decoder *in, const struct zoo_setup *setup, struct state *state,
                       int seat)
{
    struct zoo *zoo = &state->zoos[seat];
    zoo->money = (int)decode_int(in, 0, AMOUNT_MAX);
    zoo->appeal = (int)decode_int(in, 0, AMOUNT_MAX);
    zoo->reputation = (int)decode_int(in, 1, REPUTATION_MAX);
    zoo->conservation = (int)decode_int(in, 0, AMOUNT_MAX);
    zoo->x_tokens = (int)decode_int(in, 0, X_TOKENS_MAX);
    zoo->has_resigned = decode_byte(in, 1);
    for (int i = 0; i < SLOTS; i++)
        zoo->row[i] = decode_byte(in, SLOTS - 1);
    zoo->upgraded_cards = decode_byte(in, ALL_OF(SLOTS));
    zoo->universities = decode_byte(in, ALL_OF(UNIVERSITY_COUNT));
    zoo->tasks_done = decode_byte(in, ALL_OF(TASK_COUNT));
    for (int i = 0; i < CLASS_COUNT; i++)
        zoo->sets_claimed[i] = decode_byte(in, SET_SIZES);
    decode_pile(in, setup, &zoo->hand);
    decode_cards_played(in, setup, state, seat);
}

static void decode_decisions(struct decoder *in, struct state *state)
{
    struct card_in_use *in_use = &state->in_use;
    in_use->card = decode_byte(in, SLOTS - 1);
    in_use->strength = decode_byte(in, STRENGTH_MAX);
    in_use->is_upgraded = decode_byte(in, 1);
    in_use->left = decode_byte(in, STRENGTH_MAX);
    in_use->placed_types = (uint16_t)decode_uint(in, ALL_OF(BUILDING_TYPE_COUNT));
    in_use->has_copied = decode_byte(in, 1);
    in_use->has_acted = decode_byte(in, 1);
    state->depth = (int)decode_int(in, 0, DECISIONS_MAX);
    for (int i = 0; i < state->depth; i++) {
        struct decision *decision = &state->pending[i];
        decision->gain = decode_byte(in, GAIN_TYPE_COUNT - 1);
        decision->cause.type = decode_byte(in, CAUSE_TYPE_COUNT - 1);
        decision->cause.value = decode_byte(in, UINT8_MAX);
    }
}

bool zoo_decode(const void *any_setup, struct bytes encoded, void *any_state, struct error *error)
{
    const struct zoo_setup *setup = any_setup;
    struct state *state = any_state;
    struct decoder in = {.rest = encoded};
    *state = (struct state){0};
    if (!decode_state_format(&in, FORMAT, error))
        return false;
    decode_rng(&in, &state->rng);
    state->phase = (enum phase)decode_uint(&in, PHASE_OVER);
    state->round = (int)decode_int(&in, 1, zoo_round_limit(setup));
    state->turn = (int)decode_int(&in, 0, setup->seat_count - 1);
    state->finisher = (int)decode_int(&in, NOBODY, setup->seat_count - 1);
    state->break_steps = (int)decode_int(&in, 0, zoo_break_length(setup));
    for (int i = 0; i < REWARD_STOPS; i++)
        state->tiles[i] = decode_byte(&in, ALL_OF(REWARD_COUNT));
    decode_decisions(&in, state);
    decode_pile(&in, setup, &state->deck);
    decode_pile(&in, setup, &state->discards);
    for (int seat = 0; seat < setup->seat_count; seat++)
        decode_zoo(&in, setup, state, seat);
    return decode_state_end(&in, error) && zoo_check_invariants(setup, state, error);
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
