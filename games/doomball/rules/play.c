// Who may do what, and why not.
#include "games/doomball/rules/rules.h"

static const char *const phase_duties[] = {
    [PHASE_DRAFT] = "Draft your army first.",
    [PHASE_DEPLOY] = "Deploy your units first.",
    [PHASE_ARTIFACT] = "Give one of your units the artifact first.",
    [PHASE_BATTLE] =
        "The battle has begun: move, attack, reload, pass the artifact or end the turn.",
};

seat_set doom_seats_to_move(const void *any_setup, const void *any_state)
{
    const struct state *state = any_state;
    int attacker = attacker_of(state);
    switch (state->phase) {
    case PHASE_DRAFT:
        return (state->unit_counts[0] ? 0 : seat_bit(0)) |
               (state->unit_counts[1] ? 0 : seat_bit(1));
    case PHASE_DEPLOY:
        if (doom_waiting_unit(state, rival_of(attacker), NO_TYPE) != NOBODY)
            return seat_bit(rival_of(attacker));
        return seat_bit(attacker);
    case PHASE_ARTIFACT:
        return seat_bit(attacker);
    case PHASE_BATTLE:
        return seat_bit(seat_in_turn(state));
    default:
        return 0;
    }
}

static bool may_move(const struct unit *unit, const struct unit_type *type, struct error *error)
{
    if (unit->moved)
        return error_refuse(error, "alreadyMoved", "That unit has already moved this turn.");
    if (unit->pinned)
        return error_refuse(error, "pinned", "That unit is pinned, and cannot move this turn.");
    return type->move > 0 || error_refuse(error, "immobile", "That unit never moves.");
}

static bool may_fight(const struct unit *unit, const struct unit_type *type, enum action_kind kind,
                      struct error *error)
{
    if (kind == ACTION_RELOAD && !unit->unloaded)
        return error_refuse(error, "loaded", "That unit has no need to reload.");
    if (kind == ACTION_ATTACK && unit->unloaded)
        return error_refuse(error, "unloaded", "That unit must reload before it attacks again.");
    if (unit->moved && type->traits & MOVES_OR_FIGHTS)
        return error_refuse(error, "movedThisTurn", "That unit cannot move and %s in one turn.",
                            kind == ACTION_ATTACK ? "attack" : "reload");
    return true;
}

bool doom_unit_may(const struct doom_setup *setup, const struct state *state, int from,
                   enum action_kind kind, struct error *error)
{
    const struct unit *unit = unit_at(state, from);
    const struct unit_type *type = type_at(setup, state, from);
    if (unit->acted)
        return error_refuse(error, "alreadyActed", "That unit is done for this turn.");
    if (doom_is_cowed(setup, state, from))
        return error_refuse(error, "cowardly",
                            "That unit is cowardly, and cannot act with no friend beside it.");
    if (kind == ACTION_MOVE)
        return may_move(unit, type, error);
    if (kind == ACTION_PASS_ARTIFACT)
        return state->artifact == from ||
               error_refuse(error, "notTheCarrier", "That unit does not carry the artifact.");
    return may_fight(unit, type, kind, error);
}

cell_set doom_destinations(const struct doom_setup *setup, const struct state *state, int from,
                           enum action_kind kind)
{
    if (!doom_unit_may(setup, state, from, kind, NULL))
        return 0;
    if (kind == ACTION_MOVE)
        return doom_reach(setup, state, from);
    int seat = seat_at(state, from);
    cell_set wanted = state->held[kind == ACTION_ATTACK ? rival_of(seat) : seat];
    return doom_range(setup, state, from, cell_bit(from)) & wanted & ~cell_bit(from);
}

cell_set doom_deployment_cells(const struct doom_setup *setup, const struct state *state, int seat)
{
    return back_rows(role_of(state, seat), DEPLOYMENT_ROWS) & free_cells(setup, state);
}

static bool require_own_unit(const struct state *state, int seat, int cell, struct error *error)
{
    return cell_in(state->held[seat], cell) ||
           error_refuse(error, "notYourUnit", "You have no unit on %s.", CELL_NAME(cell));
}

static bool require_free(const struct doom_setup *setup, const struct state *state, int cell,
                         struct error *error)
{
    if (cell_in(occupied(state), cell))
        return error_refuse(error, "occupied", "A unit already stands on %s.", CELL_NAME(cell));
    return cell_in(free_cells(setup, state), cell) ||
           error_refuse(error, "mountain", "No unit can stand on the mountain at %s.",
                        CELL_NAME(cell));
}

static bool allows_deployment(const struct doom_setup *setup, const struct state *state, int seat,
                              const struct action *action, struct error *error)
{
    int first_row = role_of(state, seat) == DEFENDER ? 0 : ROWS - DEPLOYMENT_ROWS;
    if (doom_waiting_unit(state, seat, action->type) == NOBODY)
        return error_refuse(error, "notInReserve", "You have no %s left to deploy.",
                            setup->roster.types[action->type].id);
    return require_free(setup, state, action->to, error) &&
           (cell_in(doom_deployment_cells(setup, state, seat), action->to) ||
            error_refuse(error, "outsideYourRows", "You deploy in rows %d to %d.", first_row,
                         first_row + DEPLOYMENT_ROWS - 1));
}

static bool allows_move(const struct doom_setup *setup, const struct state *state,
                        const struct action *action, struct error *error)
{
    if (!require_free(setup, state, action->to, error))
        return false;
    if (action->path.length > 0)
        return doom_allows_path(setup, state, action->from, &action->path, error);
    return cell_in(doom_reach(setup, state, action->from), action->to) ||
           error_refuse(error, "tooFar",
                        "A move of %d does not reach %s. A forest costs %d, and no path goes "
                        "through a unit or a mountain.",
                        type_at(setup, state, action->from)->move, CELL_NAME(action->to),
                        FOREST_COST);
}

static bool allows_target(const struct doom_setup *setup, const struct state *state, int seat,
                          const struct action *action, struct error *error)
{
    int from = action->from;
    int to = action->to;
    if (action->kind == ACTION_ATTACK && !cell_in(state->held[rival_of(seat)], to))
        return error_refuse(error, "noEnemy", "There is no enemy on %s.", CELL_NAME(to));
    if (action->kind == ACTION_PASS_ARTIFACT && (to == from || !cell_in(state->held[seat], to)))
        return error_refuse(error, "noFriend", "There is no friend on %s to take it.",
                            CELL_NAME(to));
    if (cell_in(doom_destinations(setup, state, from, action->kind), to))
        return true;
    int range = type_at(setup, state, from)->range;
    if (hex_distance(doom_cell_hex(from), doom_cell_hex(to)) > range)
        return error_refuse(error, "outOfRange", "%s is beyond that unit's range of %d.",
                            CELL_NAME(to), range);
    return error_refuse(error, "noLineOfSight",
                        "Forests, mountains or units block every path to %s within a range of %d.",
                        CELL_NAME(to), range);
}

static enum phase phase_for(enum action_kind kind)
{
    return kind == ACTION_DRAFT           ? PHASE_DRAFT
           : kind == ACTION_DEPLOY        ? PHASE_DEPLOY
           : kind == ACTION_GIVE_ARTIFACT ? PHASE_ARTIFACT
                                          : PHASE_BATTLE;
}

bool doom_allows(const struct doom_setup *setup, const struct state *state, int seat,
                 const struct action *action, struct error *error)
{
    if (!seat_in(doom_seats_to_move(setup, state), seat))
        return error_set(error, ERROR_NOT_YOUR_TURN, "It is not your turn.");
    if (state->phase != phase_for(action->kind))
        return error_refuse(error, "wrongPhase", "%s", phase_duties[state->phase]);
    switch (action->kind) {
    case ACTION_DRAFT:
        return doom_allows_army(setup, seat, &action->army, error);
    case ACTION_DEPLOY:
        return allows_deployment(setup, state, seat, action, error);
    case ACTION_GIVE_ARTIFACT:
        return require_own_unit(state, seat, action->to, error);
    case ACTION_END_TURN:
        return true;
    default:
        break;
    }
    if (!require_own_unit(state, seat, action->from, error) ||
        !doom_unit_may(setup, state, action->from, action->kind, error))
        return false;
    if (action->kind == ACTION_MOVE)
        return allows_move(setup, state, action, error);
    return action->kind == ACTION_RELOAD || allows_target(setup, state, seat, action, error);
}

static void draft(struct play *play, int seat, const struct army *army)
{
    int types[DRAFTED_UNITS];
    for (int i = 0; i < DRAFTED_UNITS; i++)
        types[i] = army->types[i];
    doom_enlist(play->state, seat, army);
    effects_add(play->effects, EVENT_DRAFTED, seat, types, DRAFTED_UNITS);
}

static void give_artifact(struct play *play, int seat, int cell)
{
    play->state->artifact = cell;
    play->state->phase = PHASE_BATTLE;
    EFFECTS_ADD(play->effects, EVENT_ARTIFACT_GIVEN, seat, unit_at(play->state, cell)->type, cell);
    EFFECTS_ADD(play->effects, EVENT_TURN_BEGAN, rival_of(seat), 1);
}

static void reload(struct play *play, int seat, int cell)
{
    struct unit *unit = &play->state->units[play->state->ids[cell]];
    unit->unloaded = false;
    unit->acted = true;
    EFFECTS_ADD(play->effects, EVENT_RELOADED, seat, unit->type, cell);
}

void doom_resolve(struct play *play, int seat, const struct action *action)
{
    struct state *state = play->state;
    struct path path = action->path;
    switch (action->kind) {
    case ACTION_DRAFT:
        draft(play, seat, &action->army);
        break;
    case ACTION_DEPLOY:
        put_unit(state, doom_waiting_unit(state, seat, action->type), action->to);
        EFFECTS_ADD(play->effects, EVENT_DEPLOYED, seat, action->type, action->to);
        break;
    case ACTION_GIVE_ARTIFACT:
        give_artifact(play, seat, action->to);
        break;
    case ACTION_MOVE:
        if (path.length == 0)
            path = doom_best_path(play->setup, state, action->from, action->to);
        doom_move(play, action->from, &path);
        break;
    case ACTION_ATTACK:
        doom_attack(play, action->from, action->to);
        break;
    case ACTION_RELOAD:
        reload(play, seat, action->from);
        break;
    case ACTION_PASS_ARTIFACT:
        doom_pass_artifact(play, action->from, action->to);
        break;
    case ACTION_END_TURN:
        doom_end_turn(play);
    }
}

bool doom_apply(const void *any_setup, void *any_state, int seat, const void *any_action,
                struct effects *effects, struct error *error)
{
    if (!doom_allows(any_setup, any_state, seat, any_action, error))
        return false;
    doom_resolve(&(struct play){any_setup, any_state, .effects = effects}, seat, any_action);
    doom_advance(any_setup, any_state, effects);
    return true;
}

void doom_resign(const void *any_setup, void *any_state, int seat, struct effects *effects)
{
    struct state *state = any_state;
    state->results[state->round] = (struct round_result){rival_of(seat), ENDING_RESIGNED};
    state->phase = PHASE_OVER;
}
