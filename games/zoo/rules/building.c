// What may be built and where, for the Build card and for free buildings.
#include "games/zoo/rules/rules.h"

// Where a building may lie. The list and the refusals are both made from this.
struct site_rules {
    cell_set unfit;   // rock and water
    cell_set locked;  // until Build II
    cell_set crowded; // by kiosks
    cell_set anchors; // it must have one of these
};

// NOWHERE if the Build card is up.
static int free_type(const struct state *state)
{
    if (bonus_is_up(state, GAIN_KIOSK))
        return BUILDING_KIOSK;
    if (bonus_is_up(state, GAIN_PAVILION))
        return BUILDING_PAVILION;
    return bonus_is_up(state, GAIN_SIZE_3) ? BUILDING_SIZE_3 : NOWHERE;
}

static int cost_of(int type)
{
    return COST_A_CELL * zoo_blueprints[type].size;
}

static bool may_copy(const struct position *at, int type, struct error *error)
{
    if (!has_bit(at->zoo->perks, PERK_ENGINEER))
        return error_refuse(error, "alreadyPlaced", "One action places only different buildings.");
    if (at->state->in_use.has_copied)
        return error_refuse(error, "alreadyPlaced", "The Engineer allows only one more %s.",
                            zoo_blueprints[type].name);
    return true;
}

static bool has_strength_for(const struct card_in_use *in_use, int type, struct error *error)
{
    const struct blueprint *blueprint = &zoo_blueprints[type];
    if (blueprint->needs_build_2 && !in_use->is_upgraded)
        return error_refuse(error, "needsBuild2", "The %s needs Build II.", blueprint->name);
    if (blueprint->size > in_use->left)
        return error_refuse(error, "tooWeak", "The %s takes strength %d, and you have %d left.",
                            blueprint->name, blueprint->size, in_use->left);
    return true;
}

static bool may_build_type(const struct position *at, int type, struct error *error)
{
    const struct card_in_use *in_use = &at->state->in_use;
    const char *name = zoo_blueprints[type].name;
    int free = free_type(at->state);
    if (free != NOWHERE)
        return type == free || error_refuse(error, "wrongBuilding", "The bonus is a free %s.",
                                            zoo_blueprints[free].name);
    if (is_special_enclosure(type) && has_bit(at->zoo->building_types, type))
        return error_refuse(error, "oneAZoo", "A zoo has only one %s.", name);
    if (has_bit(in_use->placed_types, type) ? !may_copy(at, type, error)
                                            : !has_strength_for(in_use, type, error))
        return false;
    if (cost_of(type) > at->zoo->money)
        return error_refuse(error, "notEnoughMoney", "The %s costs %d, and you have %d.", name,
                            cost_of(type), at->zoo->money);
    return true;
}

static struct site_rules site_rules_for(const struct position *at, int type)
{
    const struct zoo_map *map = &at->setup->map;
    const struct zoo *zoo = at->zoo;
    bool has_build_2 = free_type(at->state) == NOWHERE ? at->state->in_use.is_upgraded
                                                       : has_bit(zoo->upgraded_cards, CARD_BUILD);
    return (struct site_rules){
        .unfit = has_bit(zoo->perks, PERK_DIVERSITY) ? 0 : map->rock | map->water,
        .locked = has_build_2 ? 0 : map->needs_build_2,
        .crowded = type == BUILDING_KIOSK ? zoo->near_kiosks : 0,
        .anchors = zoo->covered ? zoo->touching : map->border,
    };
}

bool zoo_may_place(const struct position *at, const struct action *action, struct error *error)
{
    int type = action->subject;
    struct site_rules site = site_rules_for(at, type);
    if (!may_build_type(at, type, error))
        return false;
    if (zoo_find_footprint(&at->setup->map, type, action->cells) == NOWHERE)
        return error_refuse(error, "wrongShape", "Those cells are not the shape of the %s.",
                            zoo_blueprints[type].name);
    if (action->cells & at->zoo->covered)
        return error_refuse(error, "cellTaken", "Another building is in the way.");
    if (action->cells & site.unfit)
        return error_refuse(error, "notLand", "You cannot build on rock or water.");
    if (action->cells & site.locked)
        return error_refuse(error, "needsBuild2", "That ground needs Build II.");
    if (!(action->cells & site.anchors))
        return at->zoo->covered
                   ? error_refuse(error, "notTouching", "It must touch one of your buildings.")
                   : error_refuse(error, "notOnBorder", "Your first building goes on the border.");
    if (action->cells & site.crowded)
        return error_refuse(error, "kiosksTooClose", "Kiosks are at least %d cells apart.",
                            KIOSK_DISTANCE);
    return true;
}

bool zoo_walk_placements(const struct position *at, action_visitor *visit, void *context)
{
    const struct zoo_map *map = &at->setup->map;
    for (int type = 0; type < BUILDING_TYPE_COUNT; type++) {
        if (!may_build_type(at, type, NULL))
            continue;
        struct site_rules site = site_rules_for(at, type);
        cell_set closed = at->zoo->covered | site.unfit | site.locked | site.crowded;
        // Which footprints fit is too hard to predict, so they are sifted with no branch.
        cell_set fitting[CELLS_MAX * HEX_DIRECTIONS];
        int count = 0;
        for (int i = map->first_footprint[type]; i < map->first_footprint[type + 1]; i++) {
            cell_set cells = map->footprints[i];
            fitting[count] = cells;
            count += ((cells & closed) == 0) & ((cells & site.anchors) != 0);
        }
        for (int i = 0; i < count; i++) {
            if (!visit(context, &(struct action){ACTION_PLACE, type, .cells = fitting[i]}))
                return false;
        }
    }
    return true;
}

void zoo_add_building(const struct zoo_map *map, struct zoo *zoo, int type, int footprint)
{
    cell_set cells = map->footprints[footprint];
    cell_set around = zoo_map_around(map, cells);
    zoo->buildings[zoo->building_count++] = (struct building){
        .footprint = (uint16_t)footprint,
        .type = (uint8_t)type,
        .rock = (uint8_t)cells_count(around & map->rock),
        .water = (uint8_t)cells_count(around & map->water),
    };
    zoo->covered |= cells;
    zoo->touching |= around;
    zoo->building_types |= (uint16_t)(1U << type);
    if (type == BUILDING_KIOSK) {
        zoo->kiosks |= cells;
        zoo->near_kiosks |= map->too_near[cells_first(cells)];
    }
}

// Gives the cost.
static int pay_for(const struct move *move, int type)
{
    struct card_in_use *in_use = &move->state->in_use;
    if (free_type(move->state) != NOWHERE) {
        zoo_spend_decision(move->state, 0);
        return 0;
    }
    if (has_bit(in_use->placed_types, type))
        in_use->has_copied = true;
    else
        zoo_spend_decision(move->state,
                           in_use->is_upgraded ? zoo_blueprints[type].size : in_use->left);
    in_use->placed_types |= (uint16_t)(1U << type);
    move->zoo->money -= cost_of(type);
    return cost_of(type);
}

static void tell_placed(const struct move *move, const struct action *action, int cost)
{
    int values[2 + SHAPE_CELLS_MAX] = {action->subject, cost};
    int count = 2;
    BITS_EACH (cell, action->cells)
        values[count++] = cell;
    effects_add(move->effects, EVENT_PLACED, move->seat, values, count);
}

void zoo_place(const struct move *move, const struct action *action)
{
    const struct zoo_map *map = &move->setup->map;
    int type = action->subject;
    tell_placed(move, action, pay_for(move, type));
    zoo_add_building(map, move->zoo, type, zoo_find_footprint(map, type, action->cells));
    if (type == BUILDING_PAVILION)
        zoo_gain(move, (struct gain){GAIN_APPEAL, 1},
                 (struct cause){CAUSE_BUILDING, BUILDING_PAVILION});
    if ((action->cells & map->land) && !(map->land & ~move->zoo->covered))
        zoo_gain(move, (struct gain){GAIN_APPEAL, FULL_MAP_APPEAL},
                 (struct cause){.type = CAUSE_FULL_MAP});
    BITS_EACH (cell, action->cells & map->bonus_cells)
        zoo_gain(move, map->bonuses[cell], (struct cause){CAUSE_CELL, (uint8_t)cell});
}
