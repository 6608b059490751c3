// Terrain, and the units that start on it. A unit belongs to the side in whose half it stands.
#pragma once

#include "common/map_spec.h"
#include "games/doomball/rules/field.h"
#include "games/doomball/rules/roster.h"

enum {
    ARMY_MAX = 16,
    DRAFTED_UNITS = 9
};

struct scenario {
    uint8_t terrain[CELLS];
    int16_t types[CELLS]; // or NO_TYPE
};

// scenario.c
// From {"terrain": ["#-..-#", ...], "units": ["spearmen 2 1", ...]}, as people type it.
void doom_read_scenario(struct scenario *scenario, const struct roster *roster,
                        const struct cJSON *file, struct problems *problems);
// Whether one that was read can be played.
void doom_check_scenario(const struct scenario *scenario, const struct roster *roster,
                         struct problems *problems);
void doom_write_scenario(const struct scenario *scenario, const struct roster *roster,
                         struct json_writer *json);
void doom_write_terrain(const uint8_t terrain[CELLS], struct json_writer *json);

// Whether the text has rows of terrain.
bool doom_text_is_scenario(const char *text);
// The same scenario as JSON, for cJSON_Delete; or NULL, with a problem.
struct cJSON *doom_scenario_from_text(const char *text, struct problems *problems);

// maps.c
extern const struct map_spec doom_maps;
// For a board whose elements are as doom_maps declares.
void doom_scenario_from_board(struct scenario *scenario, const struct roster *roster,
                              const struct board *board, struct problems *problems);
