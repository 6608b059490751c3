#include "games/doomball/rules/scenario.h"

#include <ctype.h>
#include <stdio.h>

#include "common/base/json_fields.h"
#include "common/base/memory.h"
#include "common/board/text.h"

#define FAULT(problems, ...) problems_add(problems, SEVERITY_ERROR, NO_SITE, __VA_ARGS__)
#define CELL_SITE(cell) ((struct problem_site){.kind = "cell", .id = CELL_NAME(cell)})

enum {
    LINE_BYTES_MAX = 100,
    NUMBER_MAX = 999
};

// One line of the units.
struct entry {
    const char *text;
    char letters[LINE_BYTES_MAX + 1]; // the type, in lower case and with nothing between its words
    int cell;
    int type;
};

struct reading {
    const struct roster *roster;
    struct problems *problems;
    int count;
    struct entry entries[CELLS];
};

static int character_size(const char *text)
{
    int size = 1;
    while ((text[size] & 0xC0) == 0x80)
        size++;
    return size;
}

static void read_row(uint8_t *terrain, int row, const char *typed, struct problems *problems)
{
    char *text = typed_text_fold(typed);
    int count = 0;
    for (const char *at = text; *at; at += character_size(at)) {
        if (*at == ' ')
            continue;
        const char *symbol = strchr(TERRAIN_SYMBOLS, toupper((unsigned char)*at));
        if (count < COLUMNS && symbol)
            terrain[count] = (uint8_t)(symbol - &TERRAIN_SYMBOLS[0]);
        else if (count < COLUMNS)
            FAULT(problems,
                  "Terrain row %d has \"%.*s\" in column %d. Use . plains, # forest, - hill, "
                  "^ mountain, = fort, ! tower or Y river.",
                  row, character_size(at), at, count);
        count++;
    }
    if (count != COLUMNS)
        FAULT(problems, "Terrain row %d, \"%.40s\", has %d cells, and needs %d.", row, typed, count,
              COLUMNS);
    free(text);
}

static bool is_line(const cJSON *item)
{
    return cJSON_IsString(item) && strlen(item->valuestring) <= LINE_BYTES_MAX;
}

static void read_terrain(uint8_t terrain[CELLS], const cJSON *rows, struct problems *problems)
{
    int count = cJSON_IsArray(rows) ? cJSON_GetArraySize(rows) : 0;
    if (count != ROWS)
        FAULT(problems, "The terrain is a list of %d rows, numbered 0 to %d, and this has %d.",
              ROWS, ROWS - 1, count);
    for (int row = 0; row < count && row < ROWS; row++) {
        const cJSON *item = cJSON_GetArrayItem(rows, row);
        if (is_line(item))
            read_row(terrain + row * COLUMNS, row, item->valuestring, problems);
        else
            FAULT(problems, "Terrain row %d must be %d characters, such as \"#-..-#\".", row,
                  COLUMNS);
    }
}

// Takes the last word off the text, if it is a number.
static bool take_number(char *text, int *number)
{
    char *space = strrchr(text, ' ');
    if (!space || !typed_text_to_int(space + 1, NUMBER_MAX, number))
        return false;
    *space = '\0';
    return true;
}

static void keep_letters(const char *text, char *letters, size_t size)
{
    for (const char *last = letters + size - 1; *text && letters < last; text++) {
        if (!ispunct((unsigned char)*text) && *text != ' ')
            *letters++ = *text;
    }
    *letters = '\0';
}

static bool parse_entry(struct entry *entry, const char *typed, struct problems *problems)
{
    char *text = typed_text_fold(typed);
    int row = 0;
    int column = 0;
    bool is_whole = take_number(text, &column) && take_number(text, &row);
    *entry = (struct entry){.text = typed, .cell = row * COLUMNS + column, .type = NO_TYPE};
    keep_letters(text, entry->letters, sizeof entry->letters);
    free(text);
    if (!is_whole)
        return problems_error(problems, NO_SITE,
                              "The unit \"%s\" must be a type, a row and a column, such as "
                              "\"spearmen 2 1\".",
                              typed);
    if (row >= ROWS || column >= COLUMNS)
        return problems_error(problems, NO_SITE,
                              "The unit \"%s\" is off the board. Rows are 0 to %d, and columns 0 "
                              "to %d.",
                              typed, ROWS - 1, COLUMNS - 1);
    return true;
}

// By its key, with or without its faction in front.
static bool is_called(const struct unit_type *type, const char *letters)
{
    const char *faction = doom_faction_keys[type->faction];
    size_t length = strlen(faction);
    return strcmp(type_key(type), letters) == 0 || (strncmp(faction, letters, length) == 0 &&
                                                    strcmp(type_key(type), letters + length) == 0);
}

static uint64_t types_called(const struct roster *roster, const char *letters, unsigned factions)
{
    uint64_t found = 0;
    for (int i = 0; i < roster->count; i++) {
        if (factions & (1U << roster->types[i].faction) && is_called(&roster->types[i], letters))
            found |= (uint64_t)1 << i;
    }
    return found;
}

static int only_type(uint64_t types)
{
    return __builtin_popcountll(types) == 1 ? __builtin_ctzll(types) : NO_TYPE;
}

static void report_type(const struct reading *reading, const struct entry *entry)
{
    const struct roster *roster = reading->roster;
    const char *keys[TYPES_MAX + 1] = {0};
    for (int type = 0; type < roster->count; type++)
        keys[type] = type_key(&roster->types[type]);
    const char *likely = typed_text_likely(entry->letters, keys);
    uint64_t called = types_called(roster, entry->letters, ~0U);
    struct buffer advice = {0};
    BITS_EACH (type, called)
        buffer_printf(&advice, "%s \"%s\"", advice.size ? " or" : "Write", roster->types[type].id);
    if (called)
        FAULT(reading->problems, "The unit \"%s\" could be of several factions. %s.", entry->text,
              buffer_text(&advice));
    else if (likely)
        FAULT(reading->problems, "The unit \"%s\" is of no known type. Did you mean \"%s\"?",
              entry->text, likely);
    else
        FAULT(reading->problems, "The unit \"%s\" is of no known type. The rules list them all.",
              entry->text);
    buffer_free(&advice);
}

// A key that two factions share, such as "mage", is taken to be of its comrades' faction.
static void find_types(struct reading *reading)
{
    const struct roster *roster = reading->roster;
    struct entry *end = reading->entries + reading->count;
    unsigned factions[ROLE_COUNT] = {0};
    for (struct entry *entry = reading->entries; entry < end; entry++) {
        entry->type = only_type(types_called(roster, entry->letters, ~0U));
        if (entry->type != NO_TYPE)
            factions[half_of(entry->cell)] |= 1U << roster->types[entry->type].faction;
    }
    for (struct entry *entry = reading->entries; entry < end; entry++) {
        if (entry->type == NO_TYPE)
            entry->type =
                only_type(types_called(roster, entry->letters, factions[half_of(entry->cell)]));
        if (entry->type == NO_TYPE)
            report_type(reading, entry);
    }
}

static void add_entry(struct reading *reading, const char *typed)
{
    struct entry entry;
    if (!parse_entry(&entry, typed, reading->problems))
        return;
    for (int i = 0; i < reading->count; i++) {
        if (reading->entries[i].cell == entry.cell) {
            FAULT(reading->problems, "The units \"%s\" and \"%s\" are on the same cell.",
                  reading->entries[i].text, typed);
            return;
        }
    }
    reading->entries[reading->count++] = entry;
}

static void read_units(int16_t types[CELLS], const struct roster *roster, const cJSON *list,
                       struct problems *problems)
{
    struct reading reading = {.roster = roster, .problems = problems};
    const cJSON *item;
    int number = 0;
    if (list && (!cJSON_IsArray(list) || cJSON_GetArraySize(list) > CELLS)) {
        FAULT(problems, "The units are a list, with at most %d for each side.", ARMY_MAX);
        return;
    }
    cJSON_ArrayForEach (item, list) {
        number++;
        if (is_line(item))
            add_entry(&reading, item->valuestring);
        else
            FAULT(problems, "Unit number %d must be a short text, such as \"spearmen 2 1\".",
                  number);
    }
    find_types(&reading);
    for (int i = 0; i < reading.count; i++)
        types[reading.entries[i].cell] = (int16_t)reading.entries[i].type;
}

void doom_read_scenario(struct scenario *scenario, const struct roster *roster, const cJSON *file,
                        struct problems *problems)
{
    static const char *const fields[] = {"name", "terrain", "units", NULL};
    struct error error;
    for (int cell = 0; cell < CELLS; cell++) {
        scenario->terrain[cell] = PLAINS;
        scenario->types[cell] = NO_TYPE;
    }
    if (!json_check_object(file, "A scenario", fields, &error))
        FAULT(problems, "%s", error.detail);
    read_terrain(scenario->terrain, json_get(file, "terrain"), problems);
    read_units(scenario->types, roster, json_get(file, "units"), problems);
}

static void check_half(const struct scenario *scenario, enum role role, struct problems *problems)
{
    int first_row = role == DEFENDER ? 0 : ROWS - DEPLOYMENT_ROWS;
    int room = 0;
    int units = 0;
    BITS_EACH (cell, back_rows(role, DEPLOYMENT_ROWS))
        room += scenario->terrain[cell] != MOUNTAIN;
    BITS_EACH (cell, back_rows(role, ROWS / 2))
        units += scenario->types[cell] != NO_TYPE;
    if (room < DRAFTED_UNITS)
        FAULT(problems, "The %s deploys %d units in rows %d to %d, which have %d free cells.",
              doom_role_keys[role], DRAFTED_UNITS, first_row, first_row + DEPLOYMENT_ROWS - 1,
              room);
    if (units > ARMY_MAX)
        FAULT(problems, "The %s has %d units, and may have %d.", doom_role_keys[role], units,
              ARMY_MAX);
}

static bool has_a_way_through(const struct scenario *scenario)
{
    cell_set open = 0;
    for (int cell = 0; cell < CELLS; cell++)
        open |= scenario->terrain[cell] == MOUNTAIN ? 0 : cell_bit(cell);
    cell_set reached = back_rows(ATTACKER, DEPLOYMENT_ROWS) & open;
    for (int step = 0; step < CELLS; step++)
        reached |= cells_beside(reached) & open;
    return reached & goal_of(ATTACKER);
}

void doom_check_scenario(const struct scenario *scenario, const struct roster *roster,
                         struct problems *problems)
{
    for (int cell = 0; cell < CELLS; cell++) {
        if (scenario->types[cell] != NO_TYPE && scenario->terrain[cell] == MOUNTAIN)
            problems_add(problems, SEVERITY_ERROR, CELL_SITE(cell),
                         "The unit \"%s %d %d\" stands on a mountain.",
                         type_key(&roster->types[scenario->types[cell]]), cell / COLUMNS,
                         cell % COLUMNS);
    }
    check_half(scenario, DEFENDER, problems);
    check_half(scenario, ATTACKER, problems);
    if (!has_a_way_through(scenario))
        problems_warn(problems, NO_SITE, "Mountains bar the attacker's every way to row 0.");
}

void doom_write_terrain(const uint8_t terrain[CELLS], struct json_writer *json)
{
    json_array_begin(json);
    for (int row = 0; row < ROWS; row++) {
        char text[COLUMNS + 1] = "";
        for (int column = 0; column < COLUMNS; column++)
            text[column] = TERRAIN_SYMBOLS[terrain[row * COLUMNS + column]];
        json_string(json, text);
    }
    json_array_end(json);
}

void doom_write_scenario(const struct scenario *scenario, const struct roster *roster,
                         struct json_writer *json)
{
    json_object_begin(json);
    json_key(json, "terrain");
    doom_write_terrain(scenario->terrain, json);
    json_field_array(json, "units");
    for (int cell = 0; cell < CELLS; cell++) {
        char text[LINE_BYTES_MAX];
        if (scenario->types[cell] == NO_TYPE)
            continue;
        snprintf(text, sizeof text, "%s %d %d", roster->types[scenario->types[cell]].id,
                 cell / COLUMNS, cell % COLUMNS);
        json_string(json, text);
    }
    json_array_end(json);
    json_object_end(json);
}
