// Scenarios as boards, which is how they are drawn in the editor and saved.
#include <stdio.h>

#include "common/base/json_fields.h"
#include "common/base/memory.h"
#include "games/doomball/rules/scenario.h"

// The editor's choices are constants, so a test holds them to units.json.
#define UNIT(key, title)  \
    {                     \
#key, title, NULL \
    }
static const struct parameter_choice human_units[] = {
    UNIT(spearmen, "Spearmen"),   UNIT(archers, "Archers"),
    UNIT(horsemen, "Horsemen"),   UNIT(swordsmen, "Swordsmen"),
    UNIT(fusiliers, "Fusiliers"), UNIT(knights, "Knights"),
    UNIT(mage, "Mage"),           {0}};
static const struct parameter_choice dwarf_units[] = {UNIT(dwarves, "Dwarves"),
                                                      UNIT(maddwarves, "Mad dwarves"),
                                                      UNIT(rifledwarves, "Rifle dwarves"),
                                                      UNIT(cannon, "Cannon"),
                                                      UNIT(gyrocopters, "Gyrocopters"),
                                                      UNIT(thanesdwarves, "Thane's dwarves"),
                                                      UNIT(thane, "Thane"),
                                                      {0}};
static const struct parameter_choice highelf_units[] = {UNIT(ballista, "Ballista"),
                                                        UNIT(rangers, "Rangers"),
                                                        UNIT(spearelves, "Spear elves"),
                                                        UNIT(warsinger, "Warsinger"),
                                                        UNIT(cavalry, "Cavalry"),
                                                        UNIT(shiningones, "Shining ones"),
                                                        UNIT(mage, "Mage"),
                                                        {0}};
static const struct parameter_choice woodelf_units[] = {UNIT(crows, "Crows"),
                                                        UNIT(dryads, "Dryads"),
                                                        UNIT(woodelves, "Wood elves"),
                                                        UNIT(eagleriders, "Eagle riders"),
                                                        UNIT(giantsnake, "Giant snake"),
                                                        UNIT(poisonbloom, "Poison bloom"),
                                                        UNIT(elderdryad, "Elder dryad"),
                                                        {0}};
static const struct parameter_choice orc_units[] = {UNIT(fighters, "Fighters"),
                                                    UNIT(goblins, "Goblins"),
                                                    UNIT(goblinarchers, "Goblin archers"),
                                                    UNIT(wolfriders, "Wolf riders"),
                                                    UNIT(troll, "Troll"),
                                                    UNIT(captains, "Captains"),
                                                    UNIT(general, "General"),
                                                    {0}};
static const struct parameter_choice undead_units[] = {UNIT(zombies, "Zombies"),
                                                       UNIT(ghosts, "Ghosts"),
                                                       UNIT(bats, "Bats"),
                                                       UNIT(hellhound, "Hellhound"),
                                                       UNIT(skeletons, "Skeletons"),
                                                       UNIT(catapult, "Catapult"),
                                                       UNIT(necromancer, "Necromancer"),
                                                       {0}};
static const struct parameter_choice centaur_units[] = {
    UNIT(warriors, "Warriors"),        UNIT(archers, "Archers"),
    UNIT(slavers, "Slavers"),          UNIT(thunderhooves, "Thunderhooves"),
    UNIT(warwagon, "War wagon"),       UNIT(huntingparty, "Hunting party"),
    UNIT(warstallion, "War stallion"), {0}};

#define TERRAIN(key, name, effect, tint, lines)                                 \
    {                                                                           \
        .type = #key, .title = name, .description = effect, .places = ON_CELLS, \
        .layer = "terrain", .colour = tint, .picture = lines, .fills = true     \
    }

#define FACTION(key, name, tint)                                                         \
    {.type = #key,                                                                       \
     .title = name,                                                                      \
     .description = "A unit. In rows 0 to 3 it defends, and in rows 4 to 7 it attacks.", \
     .places = ON_CELLS,                                                                 \
     .layer = "unit",                                                                    \
     .parameters =                                                                       \
         (const struct parameter_spec[]){                                                \
             {"unit", "Unit", PARAMETER_CHOICE, key##_units, .required = true}, {0}},    \
     .caption_key = "unit",                                                              \
     .colour = tint,                                                                     \
     .picture = "M12 3l8 3c0 7-2 12-8 15C6 18 4 13 4 6Z"},

static const struct element_spec elements[] = {
    TERRAIN(forest, "Forest", "Costs 2 to enter, gives +1 defence, and stops shots.", "#4f8a55",
            "M12 3l7 13H5ZM12 16v5"),
    TERRAIN(hill, "Hill", "Shoots over friends, and gives +1 defence against a neighbour.",
            "#c9a85e", "M2 18c4-13 11-13 15 0M14 12c3-3 6 0 8 6"),
    TERRAIN(mountain, "Mountain", "Blocks movement and shots.", "#6f6a70",
            "M2 20 10 5l4 8 3-4 5 11Z"),
    TERRAIN(fort, "Fort", "Gives +1 defence.", "#b08a6a", "M3 19V7h4v3h3V7h4v3h3V7h4v12Z"),
    TERRAIN(tower, "Tower", "Gives +1 defence, and shoots over friends.", "#9a86b8",
            "M8 21l1-12h6l1 12ZM7 9l5-6 5 6"),
    TERRAIN(river, "River", "A unit that enters it tosses a coin, and heads is a hit.", "#5fa8d3",
            "M3 9q3-3 6 0t6 0 6 0M3 15q3-3 6 0t6 0 6 0"),
    FACTION_LIST(FACTION){0},
};

static void furnish(struct board_cell *cell, enum terrain terrain, const struct unit_type *type)
{
    if (terrain != PLAINS)
        elements_add(&cell->elements, doom_terrain_keys[terrain]);
    if (type) {
        struct element *unit = elements_add(&cell->elements, doom_faction_keys[type->faction]);
        parameters_set(&unit->parameters, "unit", type_key(type));
    }
}

static struct board *make_board(const struct scenario *scenario, const struct roster *roster,
                                const char *name)
{
    struct hex hexes[CELLS];
    for (int cell = 0; cell < CELLS; cell++)
        hexes[cell] = doom_cell_hex(cell);
    struct board *board = hex_make_board(name, hexes, CELLS, HEX_FLAT);
    for (int i = 0; i < CELLS; i++) {
        struct board_cell *cell = &board->cells[i];
        int type = scenario->types[i];
        free(cell->id);
        cell->id = memory_copy_text(CELL_NAME(i));
        cell->colour = memory_copy_text(half_of(i) == DEFENDER ? "#1d58a3" : "#a82a1e");
        furnish(cell, scenario->terrain[i], type == NO_TYPE ? NULL : &roster->types[type]);
    }
    return board;
}

static void read_file(const cJSON *file, struct map_document *document)
{
    struct roster roster;
    struct scenario scenario;
    const cJSON *field = json_get(file, "name");
    const char *name = field ? cJSON_GetStringValue(field) : "";
    doom_load_built_in_roster(&roster);
    doom_read_scenario(&scenario, &roster, file, &document->problems);
    if (!name || strlen(name) > BOARD_TEXT_BYTES_MAX)
        problems_add(&document->problems, SEVERITY_ERROR, NO_SITE,
                     "A scenario's name is a text of at most %d bytes.", BOARD_TEXT_BYTES_MAX);
    // With errors, the board is not the one that was meant, but the others can still be reported.
    if (document->problems.error_count == 0)
        document->board = make_board(&scenario, &roster, name);
    else
        doom_check_scenario(&scenario, &roster, &document->problems);
}

static bool is_notation(const cJSON *json, const char *text)
{
    if (!json)
        return doom_text_is_scenario(text);
    const cJSON *terrain = json_get(json, "terrain");
    // In a province map every value is an object.
    return !json_get(json, "cells") &&
           ((terrain && !cJSON_IsObject(terrain)) || cJSON_IsArray(json_get(json, "units")));
}

static void read_notation(const cJSON *json, const char *text, struct map_document *document)
{
    cJSON *typed = json ? NULL : doom_scenario_from_text(text, &document->problems);
    if (json || typed)
        read_file(json ? json : typed, document);
    cJSON_Delete(typed);
}

static void read_cell(struct scenario *scenario, const struct roster *roster, int cell,
                      const struct elements *here)
{
    scenario->terrain[cell] = PLAINS;
    scenario->types[cell] = NO_TYPE;
    for (int i = 0; i < here->count; i++) {
        const struct element *element = &here->items[i];
        int terrain = words_find(doom_terrain_keys, element->type);
        char id[TYPE_TEXT_SIZE];
        if (terrain >= 0) {
            scenario->terrain[cell] = (uint8_t)terrain;
            continue;
        }
        snprintf(id, sizeof id, "%s.%s", element->type,
                 parameters_get(&element->parameters, "unit"));
        scenario->types[cell] = (int16_t)doom_find_type(roster, id);
    }
}

void doom_scenario_from_board(struct scenario *scenario, const struct roster *roster,
                              const struct board *board, struct problems *problems)
{
    for (int cell = 0; cell < CELLS; cell++) {
        int found = board_find_cell(board, CELL_NAME(cell));
        if (found == NOWHERE) {
            problems_add(problems, SEVERITY_ERROR, NO_SITE,
                         "This board has no cell \"%s\". Doomball's has %d rows of %d cells, each "
                         "named by row then column: start from a new one in the editor.",
                         CELL_NAME(cell), ROWS, COLUMNS);
            return;
        }
        read_cell(scenario, roster, cell, &board->cells[found].elements);
    }
    doom_check_scenario(scenario, roster, problems);
}

static void check_map(const struct map_document *map, struct problems *problems)
{
    struct roster roster;
    struct scenario scenario;
    doom_load_built_in_roster(&roster);
    doom_scenario_from_board(&scenario, &roster, map->board, problems);
}

static const struct map_notation notation = {
    .recognises = is_notation,
    .read = read_notation,
    .blank = "......\n......\n......\n......\n......\n......\n......\n......\n",
    .hint = "A scenario travels as JSON. You can also import a text file: eight rows such as "
            "#-..-#, then a line for each unit, such as \"spearmen 2 1\".",
};

const struct map_spec doom_maps = {
    .kind = MAP_BOARD,
    .tilings = (const char *const[]){"hex", NULL},
    .cells_max = CELLS,
    .elements = elements,
    .blank_tiling = "hex",
    .blank_size = 4,
    .notation = &notation,
    .check = check_map,
};
