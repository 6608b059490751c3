// Raising the armies, and going from one phase or round to the next.
#include "games/doomball/rules/rules.h"

const struct draft_limit doom_draft_limits[LEVELS + 1] = {[1] = {5, 3}, [2] = {3, 2}, [3] = {1, 1}};

static int count_of_type(const struct army *army, int size, int type)
{
    int count = 0;
    for (int i = 0; i < size; i++)
        count += army->types[i] == type;
    return count;
}

// Whether the unit at `index` may join those before it.
static bool may_join(const struct doom_setup *setup, int seat, const struct army *army, int index,
                     struct error *error)
{
    const struct unit_type *type = &setup->roster.types[army->types[index]];
    const struct draft_limit *limit = &doom_draft_limits[type->level];
    if (type->faction != setup->factions[seat])
        return error_refuse(error, "wrongFaction", "%s is not of your faction, which is %s.",
                            type->id, doom_faction_keys[setup->factions[seat]]);
    int of_level = 0;
    for (int i = 0; i < index; i++)
        of_level += setup->roster.types[army->types[i]].level == type->level;
    if (of_level == limit->count)
        return error_refuse(error, "tooManyOfLevel",
                            "An army has %d of level %d, and this one has more.", limit->count,
                            type->level);
    if (count_of_type(army, index, army->types[index]) == limit->alike)
        return error_refuse(error, "tooManyAlike", "An army has at most %d of %s.", limit->alike,
                            type->id);
    return true;
}

bool doom_allows_army(const struct doom_setup *setup, int seat, const struct army *army,
                      struct error *error)
{
    for (int i = 0; i < DRAFTED_UNITS; i++) {
        if (!may_join(setup, seat, army, i, error))
            return false;
    }
    return true;
}

static bool complete_army(struct doom_setup *setup, int seat, struct army *army, int size)
{
    if (size == DRAFTED_UNITS) {
        if (setup->army_counts[seat] == ARMIES_MAX)
            return false;
        setup->armies[seat][setup->army_counts[seat]++] = *army;
        return true;
    }
    for (int type = size ? army->types[size - 1] : 0; type < setup->roster.count; type++) {
        army->types[size] = (uint8_t)type;
        if (setup->roster.types[type].faction == setup->factions[seat] &&
            may_join(setup, seat, army, size, NULL) && !complete_army(setup, seat, army, size + 1))
            return false;
    }
    return true;
}

bool doom_list_armies(struct doom_setup *setup, int seat)
{
    return complete_army(setup, seat, &(struct army){0}, 0) && setup->army_counts[seat] > 0;
}

static int add_unit(struct state *state, int seat, int type)
{
    int id = seat * ARMY_MAX + state->unit_counts[seat]++;
    state->units[id] = (struct unit){.type = (uint8_t)type, .cell = WAITING};
    return id;
}

void doom_enlist(struct state *state, int seat, const struct army *army)
{
    state->unit_counts[seat] = 0;
    for (int i = 0; i < DRAFTED_UNITS; i++)
        add_unit(state, seat, army->types[i]);
}

int doom_waiting_unit(const struct state *state, int seat, int type)
{
    BITS_EACH (id, units_of(state, seat)) {
        if (state->units[id].cell == WAITING && (type == NO_TYPE || state->units[id].type == type))
            return id;
    }
    return NOBODY;
}

// A side for which the scenario has no units is left to draft.
static void begin_round(const struct doom_setup *setup, struct state *state, int round)
{
    struct state fresh = {.rng = state->rng, .round = round, .artifact = NOWHERE};
    memcpy(fresh.results, state->results, sizeof fresh.results);
    *state = fresh;
    int attacker = attacker_of(state);
    const struct scenario *scenario = &setup->scenarios[attacker];
    for (int cell = 0; cell < CELLS && !setup->drafts; cell++) {
        int seat = half_of(cell) == ATTACKER ? attacker : rival_of(attacker);
        if (scenario->types[cell] != NO_TYPE)
            put_unit(state, add_unit(state, seat, scenario->types[cell]), cell);
    }
    state->phase = state->held[0] && state->held[1] ? PHASE_ARTIFACT : PHASE_DRAFT;
}

void doom_start(const void *any_setup, const struct seed *seed, void *any_state)
{
    struct state *state = any_state;
    *state = (struct state){.rng.key = *seed};
    begin_round(any_setup, state, 0);
}

int doom_rounds_won(const struct state *state, int seat)
{
    int won = 0;
    for (int round = 0; round < rounds_decided(state); round++)
        won += state->results[round].winner == seat;
    return won;
}

bool doom_is_match_over(const struct doom_setup *setup, const struct state *state)
{
    const struct round_result *last = &state->results[state->round];
    return state->phase == PHASE_OVER && (last->ending == ENDING_RESIGNED ||
                                          2 * doom_rounds_won(state, last->winner) > setup->rounds);
}

static void show_army(const struct state *state, int seat, struct effects *effects)
{
    int types[ARMY_MAX];
    int count = 0;
    BITS_EACH (id, units_of(state, seat))
        types[count++] = state->units[id].type;
    effects_add(effects, EVENT_ARMY_SHOWN, seat, types, count);
    effects->revealed = true;
}

void doom_advance(const struct doom_setup *setup, struct state *state, struct effects *effects)
{
    enum phase before = state->phase;
    if (before == PHASE_DRAFT && state->unit_counts[0] && state->unit_counts[1]) {
        state->phase = PHASE_DEPLOY;
        for (int seat = 0; seat < SEATS; seat++) {
            if (!state->held[seat])
                show_army(state, seat, effects);
        }
    } else if (before == PHASE_DEPLOY && doom_waiting_unit(state, 0, NO_TYPE) == NOBODY &&
               doom_waiting_unit(state, 1, NO_TYPE) == NOBODY) {
        state->phase = PHASE_ARTIFACT;
        return;
    } else if (before == PHASE_OVER && !doom_is_match_over(setup, state)) {
        begin_round(setup, state, state->round + 1);
        EFFECTS_ADD(effects, EVENT_ROUND_BEGAN, attacker_of(state), state->round + 1);
    }
    effects->ended_turn |= state->phase != before;
}
