// A state as bytes. A decoded number is in range, and the invariants check how the numbers fit
// together.
#include "games/mythotopia/rules/state.h"

enum {
    FORMAT = 1,
    POINTS_MAX = 9999
};

// The count, and then the gap before each member.
static void code_set(struct codec *codec, struct set *set, struct set allowed)
{
    struct set rest = *set;
    int count = set_count(rest);
    CODE_UINT(codec, count, SET_CAPACITY);
    for (int next = 0; count > 0 && !codec->in.failed; count--, next++) {
        int gap = set_pop(&rest) - next;
        CODE_UINT(codec, gap, SET_CAPACITY);
        next += gap;
        if (!is_decoding(codec))
            continue;
        if (next < SET_CAPACITY && set_has(allowed, next))
            set_add(set, next);
        else
            codec->in.failed = true;
    }
}

// The places that have pieces, and then how many more than one each has.
static void code_pieces(struct codec *codec, uint8_t *pieces, struct set places)
{
    struct set held = EMPTY_SET;
    SET_EACH (place, places) {
        if (pieces[place] > 0)
            set_add(&held, place);
    }
    code_set(codec, &held, places);
    SET_EACH (place, held) {
        int more = pieces[place] - 1;
        CODE_UINT(codec, more, PIECES_MAX);
        if (is_decoding(codec))
            pieces[place] = (uint8_t)(more + 1);
    }
}

static void code_player(struct codec *codec, const struct myth_setup *setup,
                        const struct state *state, struct player *player)
{
    CODE_UINT(codec, player->status, STATUS_COUNT - 1);
    for (int pile = 0; pile < PILE_COUNT; pile++)
        code_set(codec, &player->piles[pile], setup->cards);
    code_set(codec, &player->provinces, setup->provinces);
    code_set(codec, &player->attacks, setup->provinces);
    code_set(codec, &player->hero_wars, setup->provinces);
    code_set(codec, &player->returning, setup->provinces);
    CODE_UINT(codec, player->stock.armies, PIECES_MAX);
    CODE_UINT(codec, player->stock.ships, PIECES_MAX);
    CODE_UINT(codec, player->pool.armies, setup->amounts.pool_armies);
    CODE_UINT(codec, player->pool.ships, setup->amounts.pool_ships);
    SET_EACH (victory, state->victories)
        CODE_UINT(codec, player->points[victory], POINTS_MAX);
    code_pieces(codec, player->armies, footholds_of(player));
    code_pieces(codec, player->mercenaries, footholds_of(player));
    code_pieces(codec, player->ships, set_below(setup->world.sea_count));
}

static void code_progress(struct codec *codec, const struct myth_setup *setup, struct state *state)
{
    CODE_UINT(codec, state->phase, PHASE_COUNT - 1);
    CODE_UINT(codec, state->round, setup->max_rounds);
    CODE_UINT(codec, state->turn, setup->seat_count - 1);
    CODE_UINT(codec, state->actions_left, setup->amounts.actions);
    CODE_UINT(codec, state->closing_seat, setup->seat_count - 1);
    CODE_UINT(codec, state->end_reason, END_REASON_COUNT - 1);
    CODE_UINT(codec, state->reserve_army_expired, 1);
    code_set(codec, &state->used_this_turn, improvement_cards());
}

static void code_table(struct codec *codec, const struct myth_setup *setup, struct state *state)
{
    code_set(codec, &state->display, improvement_cards());
    code_set(codec, &state->victories, set_below(VICTORY_COUNT));
    SET_EACH (victory, state->victories)
        CODE_UINT(codec, state->counters[victory], all_counters(setup, victory));
    code_set(codec, &state->cities, setup->provinces);
    code_set(codec, &state->castles, setup->provinces);
    code_set(codec, &state->citadels, setup->provinces);
    code_set(codec, &state->dragons, setup->provinces);
    code_set(codec, &state->runestones, setup->provinces);
    CODE_UINT(codec, state->road_count, setup->amounts.roads);
    for (int i = 0; i < state->road_count; i++)
        code_small_numbers(codec, state->roads[i].ends, 2,
                           (unsigned)setup->world.province_count - 1);
}

void myth_code_state(const void *any_setup, void *any_state, struct codec *codec)
{
    const struct myth_setup *setup = any_setup;
    struct state *state = any_state;
    code_format(codec, FORMAT);
    code_rng(codec, &state->rng);
    code_progress(codec, setup, state);
    code_table(codec, setup, state);
    for (int seat = 0; seat < setup->seat_count; seat++)
        code_player(codec, setup, state, &state->players[seat]);
}
