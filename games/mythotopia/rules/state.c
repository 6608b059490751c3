#include "games/mythotopia/rules/state.h"

const char *const myth_phase_keys[] = {"draft", "play", "closing", "lastRound", "over", NULL};
const char *const myth_end_reason_keys[] = {"claimed", "lastRound", "maxRounds", "lastSeatLeft",
                                            NULL};

struct set myth_road_network(const struct state *state, const struct player *player,
                             struct set provinces)
{
    for (bool grew = !set_is_empty(provinces); grew;) {
        grew = false;
        for (int i = 0; i < state->road_count; i++) {
            const uint8_t *ends = state->roads[i].ends;
            bool reaches_first = set_has(provinces, ends[0]);
            int far_end = ends[reaches_first];
            if (reaches_first != set_has(provinces, ends[1]) &&
                set_has(player->provinces, far_end)) {
                set_add(&provinces, far_end);
                grew = true;
            }
        }
    }
    return provinces;
}

bool myth_has_road(const struct state *state, int a, int b)
{
    for (int i = 0; i < state->road_count; i++) {
        const uint8_t *ends = state->roads[i].ends;
        if ((ends[0] == a && ends[1] == b) || (ends[0] == b && ends[1] == a))
            return true;
    }
    return false;
}

int myth_mercenaries_left(const struct myth_setup *setup, const struct state *state)
{
    int left = setup->amounts.mercenaries;
    SET_EACH (province, provinces_at_war(state)) {
        for (int seat = 0; seat < setup->seat_count; seat++)
            left -= state->players[seat].mercenaries[province];
    }
    return left;
}

seat_set myth_seats_playing(const void *any_setup, const void *any_state)
{
    const struct myth_setup *setup = any_setup;
    const struct state *state = any_state;
    seat_set seats = 0;
    for (int seat = 0; seat < setup->seat_count; seat++) {
        if (state->players[seat].status == STATUS_PLAYING)
            seats |= seat_bit(seat);
    }
    return seats;
}

seat_set myth_seats_to_move(const void *any_setup, const void *any_state)
{
    const struct myth_setup *setup = any_setup;
    const struct state *state = any_state;
    if (state->phase != PHASE_DRAFT)
        return state->phase == PHASE_OVER ? 0 : seat_bit(state->turn);
    seat_set seats = myth_seats_playing(setup, state);
    for (int seat = 0; seat < setup->seat_count; seat++) {
        if (has_returned(&state->players[seat]))
            seats &= ~seat_bit(seat);
    }
    return seats;
}
