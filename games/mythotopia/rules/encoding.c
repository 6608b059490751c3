// Each encode_ has its decode_ below it. A decoded number is in range, and the invariants check
// how the numbers fit together.
#include "games/mythotopia/rules/storage.h"

enum {
    FORMAT_VERSION = 1,
    POINTS_MAX = 9999
};

static void encode_number(struct buffer *out, int number)
{
    encode_uint(out, (uint64_t)number);
}

static int decode_number(struct decoder *in, int max)
{
    return (int)decode_uint(in, (uint64_t)max);
}

// The count, and then the gap before each member.
static void encode_set(struct buffer *out, struct set set)
{
    int next = 0;
    encode_number(out, set_count(set));
    SET_EACH (member, set) {
        encode_number(out, member - next);
        next = member + 1;
    }
}

static struct set decode_set(struct decoder *in, struct set allowed)
{
    struct set set = EMPTY_SET;
    for (int left = decode_number(in, SET_CAPACITY), next = 0; left > 0 && !in->failed; left--) {
        int member = next + decode_number(in, SET_CAPACITY);
        if (member < SET_CAPACITY && set_has(allowed, member))
            set_add(&set, member);
        else
            in->failed = true;
        next = member + 1;
    }
    return set;
}

// The places that have pieces, and then how many each has.
static void encode_pieces(struct buffer *out, const uint8_t *pieces, struct set places)
{
    SET_EACH (place, places) {
        if (pieces[place] == 0)
            set_remove(&places, place);
    }
    encode_set(out, places);
    SET_EACH (place, places)
        encode_number(out, pieces[place] - 1);
}

static void decode_pieces(struct decoder *in, uint8_t *pieces, struct set places)
{
    SET_EACH (place, decode_set(in, places))
        pieces[place] = (uint8_t)(decode_number(in, PIECES_MAX) + 1);
}

static void encode_player(struct buffer *out, const struct myth_setup *setup,
                          const struct state *state, const struct player *player)
{
    encode_number(out, player->status);
    for (int pile = 0; pile < PILE_COUNT; pile++)
        encode_set(out, player->piles[pile]);
    encode_set(out, player->provinces);
    encode_set(out, player->attacks);
    encode_set(out, player->hero_wars);
    encode_set(out, player->returning);
    encode_number(out, player->stock.armies);
    encode_number(out, player->stock.ships);
    encode_number(out, player->pool.armies);
    encode_number(out, player->pool.ships);
    SET_EACH (victory, state->victories)
        encode_number(out, player->points[victory]);
    encode_pieces(out, player->armies, footholds_of(player));
    encode_pieces(out, player->mercenaries, footholds_of(player));
    encode_pieces(out, player->ships, set_below(setup->world.sea_count));
}

static void decode_player(struct decoder *in, const struct myth_setup *setup,
                          const struct state *state, struct player *player)
{
    player->status = decode_number(in, STATUS_COUNT - 1);
    for (int pile = 0; pile < PILE_COUNT; pile++)
        player->piles[pile] = decode_set(in, setup->cards);
    player->provinces = decode_set(in, setup->provinces);
    player->attacks = decode_set(in, setup->provinces);
    player->hero_wars = decode_set(in, setup->provinces);
    player->returning = decode_set(in, setup->provinces);
    player->stock.armies = decode_number(in, PIECES_MAX);
    player->stock.ships = decode_number(in, PIECES_MAX);
    player->pool.armies = decode_number(in, setup->amounts.pool_armies);
    player->pool.ships = decode_number(in, setup->amounts.pool_ships);
    SET_EACH (victory, state->victories)
        player->points[victory] = decode_number(in, POINTS_MAX);
    decode_pieces(in, player->armies, footholds_of(player));
    decode_pieces(in, player->mercenaries, footholds_of(player));
    decode_pieces(in, player->ships, set_below(setup->world.sea_count));
}

static void encode_progress(struct buffer *out, const struct state *state)
{
    encode_number(out, state->phase);
    encode_number(out, state->round);
    encode_number(out, state->turn);
    encode_number(out, state->actions_left);
    encode_number(out, state->closing_seat);
    encode_number(out, state->end_reason);
    encode_number(out, state->reserve_army_expired);
    encode_set(out, state->used_this_turn);
}

static void decode_progress(struct decoder *in, const struct myth_setup *setup, struct state *state)
{
    state->phase = decode_number(in, PHASE_COUNT - 1);
    state->round = decode_number(in, setup->max_rounds);
    state->turn = decode_number(in, setup->seat_count - 1);
    state->actions_left = decode_number(in, setup->amounts.actions);
    state->closing_seat = decode_number(in, setup->seat_count - 1);
    state->end_reason = decode_number(in, END_REASON_COUNT - 1);
    state->reserve_army_expired = decode_number(in, 1);
    state->used_this_turn = decode_set(in, improvement_cards());
}

static void encode_table(struct buffer *out, const struct state *state)
{
    encode_set(out, state->display);
    encode_set(out, state->victories);
    SET_EACH (victory, state->victories)
        encode_uint(out, state->counters[victory]);
    encode_set(out, state->cities);
    encode_set(out, state->castles);
    encode_set(out, state->citadels);
    encode_set(out, state->dragons);
    encode_set(out, state->runestones);
    encode_number(out, state->road_count);
    for (int i = 0; i < state->road_count; i++) {
        encode_number(out, state->roads[i].ends[0]);
        encode_number(out, state->roads[i].ends[1]);
    }
}

static void decode_table(struct decoder *in, const struct myth_setup *setup, struct state *state)
{
    state->display = decode_set(in, improvement_cards());
    state->victories = decode_set(in, set_below(VICTORY_COUNT));
    SET_EACH (victory, state->victories)
        state->counters[victory] = (uint32_t)decode_uint(in, all_counters(setup, victory));
    state->cities = decode_set(in, setup->provinces);
    state->castles = decode_set(in, setup->provinces);
    state->citadels = decode_set(in, setup->provinces);
    state->dragons = decode_set(in, setup->provinces);
    state->runestones = decode_set(in, setup->provinces);
    state->road_count = decode_number(in, setup->amounts.roads);
    for (int i = 0; i < state->road_count; i++) {
        state->roads[i].ends[0] = (uint8_t)decode_number(in, setup->world.province_count - 1);
        state->roads[i].ends[1] = (uint8_t)decode_number(in, setup->world.province_count - 1);
    }
}

void myth_encode(const struct myth_setup *setup, const struct state *state, struct buffer *out)
{
    encode_number(out, FORMAT_VERSION);
    encode_rng(out, &state->rng);
    encode_progress(out, state);
    encode_table(out, state);
    for (int seat = 0; seat < setup->seat_count; seat++)
        encode_player(out, setup, state, &state->players[seat]);
}

bool myth_decode(const struct myth_setup *setup, struct bytes encoded, struct state *state,
                 struct error *error)
{
    struct decoder in = {.rest = encoded};
    struct state decoded;
    memset(&decoded, 0, sizeof decoded);
    if (!decode_state_format(&in, FORMAT_VERSION, error))
        return false;
    decode_rng(&in, &decoded.rng);
    decode_progress(&in, setup, &decoded);
    decode_table(&in, setup, &decoded);
    for (int seat = 0; seat < setup->seat_count; seat++)
        decode_player(&in, setup, &decoded, &decoded.players[seat]);
    if (!decode_state_end(&in, error) || !myth_check_invariants(setup, &decoded, error))
        return false;
    memcpy(state, &decoded, sizeof decoded);
    return true;
}
