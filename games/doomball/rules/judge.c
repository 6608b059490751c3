// Scores are in points, of which a plain level-1 unit has about 30. The weights were fitted by
// self-play over all pairings of factions.
#include "games/doomball/rules/bots.h"

#define ROUND_WON 2000.0
#define ROUND_ALL_BUT_WON 1400.0
#define FRIEND_NEEDED 200.0 // less, while the win takes two units
#define THREAT_OF_LOSS 270.0
#define THREAT_TO_WIN 9.0
#define ARTIFACT_HELD 6.5
#define ARTIFACT_NEAR 60.0
#define COVER 0.6 // a point of defence
#define PIN 0.5

// Shares of a unit's worth.
#define HIT_SHARE 0.16
#define RETREAT_SHARE 0.07
#define UNLOADED_SHARE 0.12
#define COWED_SHARE 0.5

#define ATTACKERS_CAUTION 0.5
#define DEFENDERS_CAUTION 1.1
#define IMPATIENCE 0.2 // by the turn

// By the step.
#define ATTACKERS_URGE 0.6
#define DEFENDERS_URGE 0.22
#define PULL_OF_ARTIFACT 0.2
#define TOO_CLOSE 0.45 // within a shooter's range, as a share of the urge

enum {
    COINS_MAX = 12,
    DETOUR_MAX = 4
};

static double worth_of(const struct unit_type *type)
{
    double firepower =
        (type->attack + (type->ability == CHARGING) * 0.7 + (type->ability == EXPLOSIVE)) *
        (type->traits & MUST_RELOAD ? 0.65 : 1) * (1 + 0.3 * (type->range - 1));
    double toughness = type->defence + (type->traits & SAFER_ON_THE_MOVE ? 0.6 : 0);
    double gift = type->ability == LEADERSHIP ? 6
                  : type->ability == PINNING  ? 3
                  : type->ability == COWARDLY ? -1
                                              : 0;
    return 2.5 + 10 * firepower + 4.5 * toughness + 0.75 * type->move + gift;
}

void doom_prepare_judge(struct judge *judge, const struct doom_setup *setup,
                        const struct state *state, int seat, bool minds_danger)
{
    // The attacker loses by waiting.
    bool attacks = role_of(state, seat) == ATTACKER;
    double haste = attacks ? 1 + IMPATIENCE * state->turns_played / SEATS : 1;
    judge->setup = setup;
    judge->seat = seat;
    judge->caution = minds_danger * (attacks ? ATTACKERS_CAUTION : DEFENDERS_CAUTION) / haste;
    judge->urge = (attacks ? ATTACKERS_URGE : DEFENDERS_URGE) * haste;
    for (int type = 0; type < setup->roster.count; type++)
        judge->worth[type] = worth_of(&setup->roster.types[type]);
}

// Of exactly so many heads, and of more.
struct chances {
    double exactly;
    double more;
};

static struct chances chances_of(int heads, int coins)
{
    coins = coins < COINS_MAX ? coins : COINS_MAX;
    if (heads > coins)
        return (struct chances){0, 0};
    double each = 1.0 / (1 << coins);
    struct chances chances = {each, 1 - each};
    for (int count = 0; count < heads; count++) {
        chances.exactly *= (double)(coins - count) / (count + 1);
        chances.more -= chances.exactly;
    }
    return chances;
}

static int steps_to_nearest(const struct field *field, int from, cell_set cells)
{
    int nearest = FAR;
    BITS_EACH (cell, cells)
        nearest = field->steps[from][cell] < nearest ? field->steps[from][cell] : nearest;
    return nearest;
}

// Where the unit could move: in what is left of this turn, or else in its next.
static cell_set prospects(const struct doom_setup *setup, const struct state *state, int cell,
                          bool now)
{
    const struct unit *unit = unit_at(state, cell);
    bool is_spent = now && (unit->moved || unit->acted);
    return is_spent || unit->pinned || doom_is_cowed(setup, state, cell)
               ? 0
               : doom_reach(setup, state, cell);
}

// A win that must cross a river is no sure thing this turn, though it is a threat for the next.
static cell_set runs(const struct doom_setup *setup, const struct state *state, int from, bool now)
{
    cell_set reach = prospects(setup, state, from, now);
    cell_set rivers = field_of(setup, state)->of[RIVER];
    BITS_EACH (cell, now && reach & rivers ? reach : 0) {
        struct path path = doom_best_path(setup, state, from, cell);
        for (int i = 0; i < path.length; i++)
            reach &= cell_in(rivers, path.cells[i]) ? ~cell_bit(cell) : ALL_CELLS;
    }
    return reach;
}

// How many units it would take to bring the artifact home in one turn: 1, 2, or 0 if it can't be.
static int units_to_win(const struct doom_setup *setup, const struct state *state, int seat,
                        bool now)
{
    int carrier = state->artifact;
    cell_set goal = goal_of(role_of(state, seat));
    if (!cell_in(state->held[seat], carrier)) {
        bool lies_in_goal = cell_in(goal & ~occupied(state), carrier);
        BITS_EACH (cell, lies_in_goal ? state->held[seat] : 0) {
            if (cell_in(runs(setup, state, cell, now), carrier))
                return 1;
        }
        return 0;
    }
    cell_set reach = runs(setup, state, carrier, now);
    if (reach & goal)
        return 1;
    if ((now && unit_at(state, carrier)->acted) || doom_is_cowed(setup, state, carrier))
        return 0;
    cell_set range = doom_range(setup, state, carrier, reach | cell_bit(carrier));
    if (range & goal & state->held[seat])
        return 1;
    const uint8_t *steps = field_of(setup, state)->steps_to_goal[role_of(state, seat)];
    BITS_EACH (cell, state->held[seat] & ~cell_bit(carrier)) {
        if (steps[cell] <= type_at(setup, state, cell)->move &&
            runs(setup, state, cell, now) & goal & (cell_in(range, cell) ? ALL_CELLS : range))
            return 2;
    }
    return 0;
}

// The steps to the goal, and some for the way round the enemy.
static double way_home(const struct field *field, const struct state *state, int seat)
{
    enum role role = role_of(state, seat);
    int straight = field->steps_to_goal[role][state->artifact];
    cell_set open = ~(field->of[MOUNTAIN] | state->held[rival_of(seat)]);
    cell_set reached = cell_bit(state->artifact);
    int steps = 0;
    for (; !(reached & goal_of(role)) && steps < straight + DETOUR_MAX; steps++)
        reached |= cells_beside(reached) & open;
    return (straight + steps) / 2.0;
}

static double artifact_value(const struct doom_setup *setup, const struct state *state, int seat)
{
    const struct field *field = field_of(setup, state);
    int cell = state->artifact;
    if (cell == NOWHERE || cell_in(state->held[rival_of(seat)], cell))
        return 0;
    double way = way_home(field, state, seat);
    if (!cell_in(state->held[seat], cell))
        return (ARTIFACT_HELD + ARTIFACT_NEAR / (2 + way)) /
               (1 + steps_to_nearest(field, cell, state->held[seat]));
    double pace = 0.75 + 0.25 * type_at(setup, state, cell)->move;
    return ARTIFACT_HELD + ARTIFACT_NEAR / (2 + way / pace);
}

// What the unit loses if the enemy tosses so many coins at it.
static double expected_loss(const struct judge *judge, const struct state *state, int cell,
                            int coins, bool is_pinning, bool is_close)
{
    const struct doom_setup *setup = judge->setup;
    const struct unit *unit = unit_at(state, cell);
    int spare = doom_defence_at(setup, state, cell, is_close).total - unit->hits;
    struct chances chances = chances_of(spare > 0 ? spare : 0, coins);
    if (spare <= 0 || type_at(setup, state, cell)->ability == STEADFAST)
        return chances.more;
    bool can_retreat = !is_pinning && doom_ways_back(setup, state, cell);
    return chances.more + chances.exactly * (can_retreat ? RETREAT_SHARE : 1);
}

// Each enemy is taken to join the attack in which its own coins do most.
static double danger(const struct judge *judge, const struct state *state, double artifact)
{
    const struct doom_setup *setup = judge->setup;
    cell_set targets[ARMY_MAX];
    int own_coins[ARMY_MAX];
    uint8_t coins[CELLS] = {0};
    cell_set threatened = 0;
    cell_set pinned = 0;
    cell_set shot_at = 0;
    int count = 0;
    BITS_EACH (cell, state->held[rival_of(judge->seat)]) {
        const struct unit_type *type = type_at(setup, state, cell);
        if (unit_at(state, cell)->unloaded || doom_is_cowed(setup, state, cell))
            continue;
        cell_set moves = type->traits & MOVES_OR_FIGHTS ? 0 : prospects(setup, state, cell, false);
        cell_set found =
            doom_range(setup, state, cell, moves | cell_bit(cell)) & state->held[judge->seat];
        targets[count] = found;
        own_coins[count] =
            type->attack + (type->ability == EXPLOSIVE || (type->ability == CHARGING && moves));
        BITS_EACH (target, found)
            coins[target] = (uint8_t)(coins[target] + own_coins[count]);
        threatened |= found;
        pinned |= type->ability == PINNING ? found : 0;
        shot_at |= type->range > 1 ? found : 0;
        count++;
    }
    double loss_a_coin[CELLS];
    BITS_EACH (cell, threatened) {
        double stake =
            judge->worth[unit_at(state, cell)->type] + (cell == state->artifact) * artifact;
        loss_a_coin[cell] = stake / coins[cell] *
                            expected_loss(judge, state, cell, coins[cell], cell_in(pinned, cell),
                                          !cell_in(shot_at, cell));
    }
    double total = 0;
    for (int i = 0; i < count; i++) {
        double worst = 0;
        BITS_EACH (cell, targets[i] & threatened)
            worst = loss_a_coin[cell] > worst ? loss_a_coin[cell] : worst;
        total += worst * own_coins[i];
    }
    return total;
}

static double own_unit_value(const struct judge *judge, const struct state *state, int cell)
{
    const struct doom_setup *setup = judge->setup;
    const struct field *field = field_of(setup, state);
    const struct unit *unit = unit_at(state, cell);
    const struct unit_type *type = type_at(setup, state, cell);
    enum role role = role_of(state, judge->seat);
    // Until the enemy has deployed, it is somewhere in its rows.
    cell_set enemies = state->held[rival_of(judge->seat)];
    int gap =
        (enemies ? steps_to_nearest(field, cell, enemies) : field->steps_to_goal[role][cell]) -
        type->range;
    double value = judge->worth[unit->type] * (1 - UNLOADED_SHARE * unit->unloaded -
                                               COWED_SHARE * doom_is_cowed(setup, state, cell));
    value += COVER * doom_defence_at(setup, state, cell, true).total;
    value -= judge->urge * (gap > 0 ? gap : -TOO_CLOSE * gap);
    if (state->artifact != NOWHERE && !cell_in(state->held[judge->seat], state->artifact))
        value -= PULL_OF_ARTIFACT * field->steps[cell][state->artifact];
    return value + judge->urge * ROWS / 2;
}

// Hits on an enemy are worth something only while there are units left to add to them.
static double enemy_army_value(const struct judge *judge, const struct state *state)
{
    cell_set in_reach = 0;
    cell_set wounded = 0;
    double value = 0;
    BITS_EACH (cell, state->held[rival_of(judge->seat)]) {
        const struct unit *unit = unit_at(state, cell);
        value += judge->worth[unit->type] - PIN * unit->pinned;
        wounded |= unit->hits ? cell_bit(cell) : 0;
    }
    BITS_EACH (cell, wounded ? state->held[judge->seat] : 0) {
        if (!doom_unit_may(judge->setup, state, cell, ACTION_ATTACK, NULL))
            continue;
        bool stays = type_at(judge->setup, state, cell)->traits & MOVES_OR_FIGHTS;
        cell_set moves = stays ? 0 : prospects(judge->setup, state, cell, true);
        in_reach |= doom_range(judge->setup, state, cell, moves | cell_bit(cell));
    }
    BITS_EACH (cell, wounded & in_reach) {
        const struct unit *unit = unit_at(state, cell);
        value -= HIT_SHARE * judge->worth[unit->type] * unit->hits /
                 type_at(judge->setup, state, cell)->defence;
    }
    return value;
}

double doom_judge(const struct judge *judge, const struct state *state)
{
    const struct doom_setup *setup = judge->setup;
    int seat = judge->seat;
    if (state->phase == PHASE_OVER)
        return state->results[state->round].winner == seat ? ROUND_WON : -ROUND_WON;
    bool is_battle = state->phase == PHASE_BATTLE;
    int needed = is_battle ? units_to_win(setup, state, seat, true) : 0;
    if (needed)
        return ROUND_ALL_BUT_WON - FRIEND_NEEDED * (needed - 1);

    double artifact = artifact_value(setup, state, seat);
    double value =
        artifact - artifact_value(setup, state, rival_of(seat)) - enemy_army_value(judge, state);
    BITS_EACH (cell, state->held[seat])
        value += own_unit_value(judge, state, cell);
    if (judge->caution == 0)
        return value;
    if (is_battle)
        value += THREAT_TO_WIN * (units_to_win(setup, state, seat, false) > 0) -
                 THREAT_OF_LOSS * (units_to_win(setup, state, rival_of(seat), false) > 0);
    return value - judge->caution * danger(judge, state, artifact);
}

void doom_evaluate(const void *any_setup, const void *any_state, int scores[SEATS_MAX])
{
    const struct doom_setup *setup = any_setup;
    const struct state *state = any_state;
    for (int seat = 0; seat < SEATS; seat++) {
        double value =
            ROUND_WON * doom_rounds_won(state, seat) + artifact_value(setup, state, seat);
        BITS_EACH (cell, state->held[seat])
            value += worth_of(type_at(setup, state, cell));
        scores[seat] = (int)value;
    }
}
