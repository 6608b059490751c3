// The list of placements: against known figures, and against a slow, obvious enumeration.
#include "common/base/memory.h"
#include "games/zoo/tests/table.h"

enum {
    LISTED_MAX = 2000
};

struct list {
    int count;
    int by_type[BUILDING_TYPE_COUNT];
    struct action actions[LISTED_MAX];
};

static bool has(const struct list *list, int type, cell_set cells)
{
    for (int i = 0; i < list->count; i++) {
        if (list->actions[i].subject == type && list->actions[i].cells == cells)
            return true;
    }
    return false;
}

static bool keep(void *context, const void *any_action)
{
    struct list *list = context;
    const struct action *action = any_action;
    list->by_type[action->subject]++;
    list->actions[list->count++] = *action;
    return true;
}

static const struct list *list_placements(void)
{
    static struct list list;
    list = (struct list){0};
    zoo_walk_legal(table.setup, &table.state, 0, ACTION_PLACE, keep, &list);
    return &list;
}

TEST_EACH(first_footprints_on_map_7, 2)
{
    // In the order of enum building_type.
    static const int expected[2][BUILDING_TYPE_COUNT] = {
        {17, 35, 17, 15, 17, 17, 17, 37, 0, 0},
        {18, 40, 19, 16, 17, 18, 18, 45, 9, 12},
    };
    start_game(2, "{}");
    if (row)
        upgrade(CARD_BUILD);
    choose(CARD_BUILD, 5);
    const struct list *list = list_placements();
    for (int type = 0; type < BUILDING_TYPE_COUNT; type++)
        ck_assert_msg(list->by_type[type] == expected[row][type], "%s has %d",
                      zoo_building_keys[type], list->by_type[type]);
}

TEST_EACH(kiosks_keep_their_distance, 2)
{
    start_game(2, "{}");
    build("kiosk", "[7,2]");
    build("pavilion", "[6,2]");
    build("pavilion", "[5,2]");
    if (row)
        sponsor("diversityResearcher");
    choose(CARD_BUILD, 1);
    ck_assert_int_eq(list_placements()->by_type[BUILDING_KIOSK], row ? 3 : 1);
    assert_contains(legal(ACTION_PLACE), row ? PLACE("kiosk", "[4,2]") "," PLACE(
                                                   "kiosk", "[4,3]") "," PLACE("kiosk", "[5,1]")
                                             : PLACE("kiosk", "[4,3]"));
    assert_refused(PLACE("kiosk", "[6,1]"), "kiosksTooClose");
}

// From here on the rules are spelt out again, on coordinates, with no table or mask of the game's.
static bool is_on_map(struct hex hex)
{
    return hex.q >= 0 && hex.q <= 8 && 2 * hex.r + hex.q >= -1 && 2 * hex.r + hex.q <= 11;
}

static cell_set bit_at(struct hex hex)
{
    int cell = 0;
    while (!hex_equal(table.setup->map.hexes[cell], hex))
        cell++;
    return cell_bit(cell);
}

// To the nearest building, or the nearest kiosk.
static int distance_to_built(struct hex hex, bool only_kiosks)
{
    int nearest = CELLS_MAX;
    for (int i = 0; i < mine->building_count; i++) {
        if (only_kiosks && mine->buildings[i].type != BUILDING_KIOSK)
            continue;
        for (cell_set rest = building_cells(table.setup, &mine->buildings[i]); rest;
             rest &= rest - 1) {
            int distance = hex_distance(hex, table.setup->map.hexes[cells_first(rest)]);
            nearest = distance < nearest ? distance : nearest;
        }
    }
    return nearest;
}

static bool is_anchor(struct hex hex)
{
    bool is_on_border = false;
    for (int i = 0; i < HEX_DIRECTIONS; i++)
        is_on_border |= !is_on_map(hex_neighbour(hex, i));
    return mine->building_count == 0 ? is_on_border : distance_to_built(hex, false) == 1;
}

static bool is_open(struct hex hex, int type)
{
    const struct zoo_map *map = &table.setup->map;
    return is_on_map(hex) &&
           (mine->sponsors.count > 0 || !(bit_at(hex) & (map->rock | map->water))) &&
           (mine->upgraded_cards || !(bit_at(hex) & map->needs_build_2)) &&
           distance_to_built(hex, false) > 0 &&
           (type != BUILDING_KIOSK || distance_to_built(hex, true) >= 3);
}

// Empty if it may not lie there.
static cell_set try_to_lay(int type, struct hex pivot, int turns)
{
    cell_set cells = 0;
    bool is_anchored = false;
    for (int i = 0; i < zoo_blueprints[type].size; i++) {
        struct hex hex = zoo_blueprints[type].shape[i];
        for (int turn = 0; turn < turns; turn++)
            hex = (struct hex){-hex.r, hex.q + hex.r};
        hex = hex_add(hex, pivot);
        if (!is_open(hex, type))
            return 0;
        is_anchored |= is_anchor(hex);
        cells |= bit_at(hex);
    }
    return is_anchored ? cells : 0;
}

static bool is_within_means(int type, int strength)
{
    int size = zoo_blueprints[type].size;
    for (int i = 0; i < mine->building_count; i++) {
        if (type >= BUILDING_PETTING_ZOO && mine->buildings[i].type == type)
            return false;
    }
    return size <= strength && 2 * size <= mine->money &&
           (type < BUILDING_REPTILE_HOUSE || mine->upgraded_cards);
}

static void enumerate_slowly(int strength, struct list *list)
{
    *list = (struct list){0};
    for (int type = 0; type < BUILDING_TYPE_COUNT; type++) {
        for (int i = 0; i < 58 * 6 && is_within_means(type, strength); i++) {
            cell_set cells = try_to_lay(type, table.setup->map.hexes[i / 6], i % 6);
            if (cells && !has(list, type, cells))
                keep(list, &(struct action){ACTION_PLACE, type, .cells = cells});
        }
    }
}

static void begin_building(int strength)
{
    table.state.depth = 1;
    table.state.pending[0] = (struct decision){0};
    table.state.in_use = (struct card_in_use){CARD_BUILD, (uint8_t)strength, mine->upgraded_cards,
                                              .left = (uint8_t)strength};
}

// The rules must accept just what is listed.
static void compare_with_refusals(const struct list *listed)
{
    const struct zoo_map *map = &table.setup->map;
    struct position at = position_of(table.setup, &table.state, 0);
    int accepted = 0;
    for (int type = 0; type < BUILDING_TYPE_COUNT; type++) {
        for (int i = map->first_footprint[type]; i < map->first_footprint[type + 1]; i++) {
            struct action action = {ACTION_PLACE, type, .cells = map->footprints[i]};
            accepted += zoo_may_place(&at, &action, NULL);
        }
    }
    ck_assert_int_eq(accepted, listed->count);
}

TEST_EACH(the_list_agrees_with_a_slow_enumeration_in_random_zoos, 8)
{
    static struct list slow;
    struct quick_rng rng = {(uint64_t)row};
    start_game(2, row & 1 ? "{'map':'0'}" : "{'map':'7'}");
    if (row & 2)
        upgrade(CARD_BUILD);
    if (row & 4)
        sponsor("diversityResearcher");
    for (int position = 0; position < 30; position++) {
        int strength = 1 + quick_below(&rng, 7);
        mine->money = 2 + quick_below(&rng, 16);
        begin_building(strength);
        const struct list *fast = list_placements();
        enumerate_slowly(strength, &slow);
        ck_assert_int_eq(fast->count, slow.count);
        bool has_all = true;
        for (int i = 0; i < slow.count; i++)
            has_all &= has(fast, slow.actions[i].subject, slow.actions[i].cells);
        ck_assert(has_all);
        compare_with_refusals(fast);
        if (fast->count == 0)
            break;
        const struct action *next = &fast->actions[quick_below(&rng, fast->count)];
        const struct zoo_map *map = &table.setup->map;
        zoo_add_building(map, mine, next->subject,
                         zoo_find_footprint(map, next->subject, next->cells));
    }
    ck_assert_int_gt(mine->building_count, 15);
}

TEST_EACH(a_random_builder_with_unlimited_money_covers_all_the_land, 6)
{
    struct quick_rng rng = {(uint64_t)row};
    int pavilions = 0;
    start_game(2, row % 2 ? "{'map':'0'}" : "{'map':'7'}");
    upgrade(CARD_BUILD);
    for (bool has_placed = true; has_placed;) {
        mine->money = 1000;
        choose(CARD_BUILD, 5);
        has_placed = table.state.turn == 0;
        while (table.state.turn == 0) {
            const struct list *list = list_placements();
            struct action action = {.kind = ACTION_DONE};
            if (list->count > 0)
                action = list->actions[quick_below(&rng, list->count)];
            pavilions += action.subject == BUILDING_PAVILION;
            ck_assert(zoo_apply(table.setup, &table.state, 0, &action, &(struct effects){0}, NULL));
        }
        take_token();
    }
    ck_assert_uint_eq(mine->covered, table.setup->map.land);
    ck_assert_int_eq(cells_count(mine->covered), row % 2 ? 58 - 9 - 10 : 58 - 9 - 7);
    ck_assert_int_eq(mine->appeal, pavilions + 7);
}
