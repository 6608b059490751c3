// When a break comes, and the discarding and income in it.
#include <limits.h>

#include "common/base/memory.h"
#include "games/zoo/rules/rules.h"

enum {
    BASE_INCOME = 5
};

int zoo_income_for_appeal(int appeal)
{
    // Up to the nth of these, each n appeal earn 1.
    static const int band_tops[] = {5, 17, 32, 56, 96, INT_MAX};
    int income = BASE_INCOME;
    for (int band = 0, bottom = 0; bottom < appeal; bottom = band_tops[band++])
        income += ((appeal < band_tops[band] ? appeal : band_tops[band]) - bottom) / (band + 1);
    return income;
}

static bool draws_customers(const struct building *building)
{
    return is_plain_enclosure(building->type) ? building->used > 0
                                              : building->type != BUILDING_KIOSK;
}

static int kiosk_income(const struct zoo_setup *setup, const struct zoo *zoo)
{
    const struct zoo_map *map = &setup->map;
    int income = 0;
    for (int i = 0; i < zoo->building_count; i++) {
        const struct building *building = &zoo->buildings[i];
        if (draws_customers(building))
            income +=
                cells_count(zoo_map_around(map, building_cells(setup, building)) & zoo->kiosks);
    }
    if (map->kiosk_cells && !(map->kiosk_cells & ~zoo->covered))
        income += cells_count(zoo->kiosks);
    return income;
}

struct income zoo_income(const struct zoo_setup *setup, const struct zoo *zoo)
{
    struct income income = {zoo_income_for_appeal(zoo->appeal), .kiosks = kiosk_income(setup, zoo)};
    for (int i = 0; i < zoo->sponsors.count; i++)
        income.sponsors += card_at(setup, zoo->sponsors.cards[i])->sponsor.income;
    income.total = income.appeal + income.kiosks + income.sponsors;
    return income;
}

int zoo_hand_limit(const struct zoo *zoo)
{
    return has_bit(zoo->universities, UNIVERSITY_LIBRARY) ? LIBRARY_HAND_LIMIT : HAND_LIMIT;
}

int zoo_break_length(const struct zoo_setup *setup)
{
    static const int lengths[PLAYERS_MAX + 1] = {[2] = 9, [3] = 12, [4] = 15};
    return lengths[setup->seat_count];
}

int zoo_next_solo_break(int round)
{
    static const int stretches[] = {7, 6, 5, 4, 3};
    int last = 0;
    for (size_t i = 0; i < COUNT_OF(stretches); i++) {
        last += stretches[i];
        if (last >= round)
            return last;
    }
    return NOBODY;
}

void zoo_advance_break(const struct move *move, int steps)
{
    struct state *state = move->state;
    int steps_left = zoo_break_length(move->setup) - state->break_steps;
    if (steps_left == 0)
        return;
    steps = steps < steps_left ? steps : steps_left;
    state->break_steps += steps;
    TELL(move, EVENT_BREAK_MOVED, steps, state->break_steps);
    if (steps == steps_left)
        zoo_gain(move, (struct gain){GAIN_X_TOKENS, 1}, (struct cause){.type = CAUSE_BREAK});
}

bool zoo_break_is_due(const struct zoo_setup *setup, const struct state *state)
{
    if (setup->seat_count == 1)
        return zoo_next_solo_break(state->round) == state->round;
    return state->break_steps == zoo_break_length(setup);
}

seat_set zoo_seats_discarding(const struct zoo_setup *setup, const struct state *state)
{
    seat_set seats = 0;
    for (int seat = 0; seat < setup->seat_count; seat++) {
        const struct zoo *zoo = &state->zoos[seat];
        if (!zoo->has_resigned && zoo->hand.count > zoo_hand_limit(zoo))
            seats |= seat_bit(seat);
    }
    return seats;
}

void zoo_try_to_end_break(const struct zoo_setup *setup, struct state *state,
                          struct effects *effects)
{
    if (zoo_seats_discarding(setup, state))
        return;
    for (int seat = 0; seat < setup->seat_count; seat++) {
        struct zoo *zoo = &state->zoos[seat];
        if (zoo->has_resigned)
            continue;
        struct income income = zoo_income(setup, zoo);
        zoo->money += income.total;
        zoo->tasks_done = 0;
        EFFECTS_ADD(effects, EVENT_INCOME, seat, income.appeal, income.kiosks, income.sponsors);
    }
    state->break_steps = 0;
    state->phase = PHASE_TURN;
    zoo_pass_turn(setup, state, effects);
}
