// What an action is sure to do, and the exact odds of the rest.
#include "common/base/memory.h"
#include "games/doomball/rules/view.h"

// Notes how many events there were when the first coin was tossed.
struct first_toss {
    struct coins coins;
    struct buffer events;
    size_t sure_size;
};

static unsigned note_first_toss(struct coins *coins, int count)
{
    struct first_toss *first = CONTAINER_OF(coins, struct first_toss, coins);
    if (first->sure_size == SIZE_MAX)
        first->sure_size = first->events.size;
    return 0;
}

static void write_sure_events(const struct doom_setup *setup, const struct state *state, int seat,
                              const struct action *action, struct json_writer *json)
{
    struct state after = *state;
    struct first_toss first = {{note_first_toss}, .sure_size = SIZE_MAX};
    struct effects effects = {.events = &first.events};
    doom_resolve(&(struct play){setup, &after, &effects, &first.coins, 0}, seat, action);
    if (effects.revealed)
        first.events.size = first.sure_size;
    write_preview_events(&doom_forms, setup, &first.events, seat, json);
}

enum fate {
    FATE_DESTROYED,
    FATE_DRIVEN_BACK,
    FATE_HIT,
    FATE_UNHARMED,
    FATE_COUNT
};

struct odds {
    int id;
    int hits_before;
    double of[FATE_COUNT];
};

static void add_outcome(void *context, const struct play *outcome, double chance)
{
    struct odds *odds = context;
    const struct unit *unit = &outcome->state->units[odds->id];
    enum fate fate = unit->cell == GONE                        ? FATE_DESTROYED
                     : outcome->driven_back & (1U << odds->id) ? FATE_DRIVEN_BACK
                     : unit->hits > odds->hits_before          ? FATE_HIT
                                                               : FATE_UNHARMED;
    odds->of[fate] += chance;
}

// What becomes of the unit on `cell`.
static void write_odds(const struct doom_setup *setup, const struct state *state, int seat,
                       const struct action *action, int cell, struct json_writer *json)
{
    static const char *const keys[FATE_COUNT] = {"destroyed", "drivenBack", "hit", "unharmed"};
    struct odds odds = {.id = state->ids[cell], .hits_before = unit_at(state, cell)->hits};
    doom_walk_outcomes(setup, state, seat, action, add_outcome, &odds);
    json_field_object(json, "odds");
    for (enum fate fate = 0; fate < FATE_COUNT; fate++) {
        json_key(json, keys[fate]);
        json_double(json, odds.of[fate]);
    }
    json_object_end(json);
}

static void write_cells(struct json_writer *json, const char *key, cell_set cells)
{
    json_field_array(json, key);
    BITS_EACH (cell, cells)
        json_string(json, CELL_NAME(cell));
    json_array_end(json);
}

static void preview_attack(const struct doom_setup *setup, const struct state *state, int from,
                           int to, struct json_writer *json)
{
    struct attack attack = doom_attack_value(
        type_at(setup, state, from), unit_at(state, from)->moved, type_at(setup, state, to));
    struct defence defence = doom_defence_at(setup, state, to, are_neighbours(from, to));
    json_field_object(json, "attack");
    json_field_int(json, "printed", attack.printed);
    json_field_int(json, "charging", attack.charging);
    json_field_int(json, "piercing", attack.piercing);
    json_field_int(json, "total", attack.total);
    json_object_end(json);
    json_field_object(json, "defence");
    json_field_int(json, "printed", defence.printed);
    json_field_int(json, "terrain", defence.terrain);
    json_field_int(json, "moved", defence.moved);
    json_field_int(json, "leadership", defence.leadership);
    json_field_int(json, "total", defence.total);
    json_object_end(json);
    write_cells(json, "waysBack", doom_ways_back(setup, state, to));
}

static void preview_move(const struct doom_setup *setup, const struct state *state,
                         const struct action *action, struct json_writer *json)
{
    struct path path = action->path.length > 0
                           ? action->path
                           : doom_best_path(setup, state, action->from, action->to);
    struct state arrived = doom_after_move(state, action->from, action->to);
    json_field_array(json, "path");
    for (int i = 0; i < path.length; i++)
        json_string(json, CELL_NAME(path.cells[i]));
    json_array_end(json);
    write_cells(json, "targets", doom_destinations(setup, &arrived, action->to, ACTION_ATTACK));
}

bool doom_preview(const void *any_setup, const void *any_state, int seat, const void *any_action,
                  struct json_writer *json, struct error *error)
{
    const struct action *action = any_action;
    if (!doom_allows(any_setup, any_state, seat, action, error))
        return false;
    json_object_begin(json);
    write_sure_events(any_setup, any_state, seat, action, json);
    if (action->kind == ACTION_ATTACK) {
        preview_attack(any_setup, any_state, action->from, action->to, json);
        write_odds(any_setup, any_state, seat, action, action->to, json);
    } else if (action->kind == ACTION_MOVE) {
        preview_move(any_setup, any_state, action, json);
        write_odds(any_setup, any_state, seat, action, action->from, json);
    }
    json_object_end(json);
    return true;
}
