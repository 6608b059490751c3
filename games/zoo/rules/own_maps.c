// A player's own board: what may be drawn on it, and how it becomes a map.
#include <stdlib.h>

#include "games/zoo/rules/map.h"

// In lengths of a side.
#define GRID_TOLERANCE 0.05

static const struct parameter_spec money_parameters[] = {
    {"amount", "Amount", PARAMETER_INTEGER, .min = 1, .max = GAIN_AMOUNT_MAX, .initial = "5"},
    {0},
};

static const struct parameter_spec small_parameters[] = {
    {"amount", "Amount", PARAMETER_INTEGER, .min = 1, .max = 3, .initial = "1"},
    {0},
};

#define TERRAIN .places = ON_CELLS, .layer = "terrain", .fills = true
#define BONUS .places = ON_CELLS, .layer = "bonus"

// A bonus's type is the key of its gain.
static const struct element_spec elements[] = {
    {"rock", "Rock", "Not built on. Some animals need it beside them.", TERRAIN,
     .colour = "#8d8a84", .picture = "M3 19l6-12 4 7 3-4 5 9Z"},
    {"water", "Water", "Not built on. Some animals need it beside them.", TERRAIN,
     .colour = "#58a6d6", .picture = "M3 9q3-3 6 0t6 0 6 0M3 15q3-3 6 0t6 0 6 0"},
    {"needsBuild2", "Needs Build II", "Land that only an upgraded Build card can cover.", TERRAIN,
     .colour = "#c9a66b", .picture = "M9 6v12M15 6v12M6 6h12M6 18h12"},
    {"money", "Money", "Covering it gives money.", BONUS, .parameters = money_parameters,
     .colour = "#b07d0c", .picture = "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16ZM12 9v6"},
    {"reputation", "Reputation", "Covering it gives reputation.", BONUS,
     .parameters = small_parameters, .colour = "#6c4bb0",
     .picture = "M2 10l10-5 10 5-10 5ZM7 13v4q5 3 10 0v-4"},
    {"cards", "Card", "Covering it draws a card.", BONUS, .parameters = small_parameters,
     .colour = "#2a6cc0", .picture = "M7 4h10v16H7Z"},
    {"xTokens", "X token", "Covering it gives an X token.", BONUS, .parameters = small_parameters,
     .colour = "#56616b", .picture = "M7 7l10 10M17 7 7 17"},
    {"freeKiosk", "Free kiosk",
     "Covering it gives a kiosk. Once all of these are covered, each kiosk earns 1 more.", BONUS,
     .colour = "#c43c2e", .picture = "M4 10l2-5h12l2 5ZM6 10v9h12v-9"},
    {"sponsor", "Sponsor", "Covering it lets you play a sponsor, paying its level.", BONUS,
     .colour = "#1f7f7c", .picture = "M4 8h16v11H4ZM9 8V5h6v3"},
    {"moveCard", "Card to slot 1", "After the action, an action card may go to slot 1.", BONUS,
     .colour = "#b3560f", .picture = "M5 5v14M20 12H9M13 8l-4 4 4 4"},
    {0},
};

static struct problem_site site_of(const struct board *board, int cell)
{
    return problem_site_on(board, (struct board_place){PLACE_CELL, cell});
}

// Where a cell's centre would be if the board were turned and scaled to flat tops and sides of 1.
static struct point upright_center(const struct board *board, int cell)
{
    const struct board_cell *first = &board->cells[0];
    struct point spoke = point_minus(board->nodes[first->nodes[0]].at, first->center);
    double side = hypot(spoke.x, spoke.y);
    double tilt = remainder(atan2(spoke.y, spoke.x), M_PI / 3);
    struct point across = {side * cos(tilt), side * sin(tilt)};
    return point_in_basis(point_minus(board->cells[cell].center, first->center), across,
                          (struct point){-across.y, across.x});
}

// The first cell is (0, 0).
static bool find_hexes(const struct board *board, struct hex *hexes, struct problems *problems)
{
    for (int cell = 0; cell < board->cell_count; cell++) {
        struct point center = upright_center(board, cell);
        if (!(hypot(center.x, center.y) < AXIAL_MAX))
            return problems_error(problems, site_of(board, cell),
                                  "This cell is too far from the others.");
        hexes[cell] = hex_from_pixel(center, HEX_FLAT, 1);
        if (point_distance(center, hex_to_pixel(hexes[cell], HEX_FLAT, 1)) > GRID_TOLERANCE)
            return problems_error(problems, site_of(board, cell),
                                  "This cell is off the grid that the first one lies on.");
    }
    return true;
}

static void add_element(struct zoo_map *map, int cell, const struct element *element)
{
    int gain = words_find(zoo_gain_keys, element->type);
    if (gain > GAIN_NONE) {
        const struct parameter_spec *spec = map_spec_element(&zoo_maps, element->type)->parameters;
        const char *given = parameters_get(&element->parameters, "amount");
        long amount = spec ? strtol(given ? given : spec->initial, NULL, 10) : 1;
        zoo_map_set_bonus(map, cell, (struct gain){(uint8_t)gain, (uint8_t)amount});
    } else if (strcmp(element->type, "rock") == 0) {
        map->rock |= cell_bit(cell);
    } else if (strcmp(element->type, "water") == 0) {
        map->water |= cell_bit(cell);
    } else {
        map->needs_build_2 |= cell_bit(cell);
    }
}

// The land that building can spread to from these cells.
static cell_set spread_over_land(const struct zoo_map *map, cell_set reached)
{
    for (cell_set more = reached; more; reached |= more)
        more = zoo_map_around(map, reached) & map->land;
    return reached;
}

static void check_ground(const struct zoo_map *map, const struct board *board,
                         const struct hex *hexes, struct problems *problems)
{
    cell_set starts = map->land & map->border & ~map->needs_build_2;
    if (!starts) {
        problems_add(problems, SEVERITY_ERROR, NO_SITE,
                     "The first building needs plain land on the border.");
        return;
    }
    cell_set mainland = 0;
    BITS_EACH (start, starts) {
        cell_set reached = spread_over_land(map, cell_bit(start));
        mainland = cells_count(reached) > cells_count(mainland) ? reached : mainland;
    }
    for (int i = 0; i < board->cell_count; i++) {
        cell_set cell = cell_bit(zoo_map_find(map, hexes[i]));
        if (cell & map->bonus_cells & ~map->land)
            problems_add(problems, SEVERITY_ERROR, site_of(board, i),
                         "A bonus cannot lie on rock or water.");
        if (cell & map->land & ~mainland)
            problems_warn(problems, site_of(board, i),
                          "This land is cut off from the rest, and a zoo cannot grow to it.");
    }
}

bool zoo_map_from_board(struct zoo_map *map, const struct board *board, struct problems *problems)
{
    struct hex hexes[CELLS_MAX];
    if (board->cell_count > CELLS_MAX)
        return problems_error(problems, NO_SITE, "A zoo has at most %d cells.", CELLS_MAX);
    if (!find_hexes(board, hexes, problems))
        return false;
    if (!zoo_map_lay_out(map, hexes, board->cell_count))
        return problems_error(problems, NO_SITE, "Two cells lie in one place.");
    for (int i = 0; i < board->cell_count; i++) {
        const struct elements *here = &board->cells[i].elements;
        for (int each = 0; each < here->count; each++)
            add_element(map, zoo_map_find(map, hexes[i]), &here->items[each]);
    }
    map->land &= ~(map->rock | map->water);
    check_ground(map, board, hexes, problems);
    return problems->error_count == 0;
}

static void check_map(const struct map_document *document, struct problems *problems)
{
    struct zoo_map map;
    zoo_map_from_board(&map, document->board, problems);
}

const struct map_spec zoo_maps = {
    .kind = MAP_BOARD,
    .tilings = (const char *const[]){"hex", NULL},
    .cells_max = CELLS_MAX,
    .elements = elements,
    .blank_tiling = "hex",
    .blank_size = 5,
    .check = check_map,
};
