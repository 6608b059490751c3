#include "games/zoo/rules/setup.h"

#include <stdio.h>

#include "common/base/memory.h"
#include "games/zoo/rules/rules.h"

extern const struct asset_set zoo_data;

#define CARDS_FILE "cards.json"

enum {
    TARGET_MIN = 10,
    TARGET_MAX = 150,
    SOLO_APPEAL_MAX = 50
};

// Each is the file data/map-VALUE.json.
static const struct option_choice maps[] = {
    {"7", "Map 7 (kiosks)"},
    {"0", "Map 0 (money)"},
    {0},
};

const struct option_spec zoo_options[] = {
    {"map", "Map", "The ground that each zoo is built on.", OPTION_CHOICE, .choices = maps},
    {"targetScore", "Target score", "Reaching it begins the last turns.", OPTION_INTEGER,
     .min = TARGET_MIN, .max = TARGET_MAX, .fallback = 100},
    {"soloAppeal", "Starting appeal, alone", "Only for one player. 50 is easy, and 30 is hard.",
     OPTION_INTEGER, .min = 0, .max = SOLO_APPEAL_MAX, .fallback = SOLO_APPEAL_MAX},
    {0},
};

bool zoo_read_default_cards(struct catalogue *catalogue, struct error *error)
{
    cJSON *file = data_file_parse(&zoo_data, CARDS_FILE, error);
    bool is_sound = file && zoo_read_cards(catalogue, file, error);
    cJSON_Delete(file);
    return is_sound;
}

static bool write_own_map(const struct board *board, struct json_writer *json, struct error *error)
{
    struct zoo_map map;
    struct problems problems = {0};
    json_key(json, "map");
    if (zoo_map_from_board(&map, board, &problems))
        zoo_map_write(&map, json);
    bool is_playable = problems_pass(&problems, error);
    problems_free(&problems);
    return is_playable;
}

bool zoo_check_new_table(const struct ruleset *ruleset, const cJSON *options, int seat_count,
                         struct error *error)
{
    int start = json_get(options, "soloAppeal")->valueint + zoo_conservation_points(0);
    return seat_count > 1 || json_get(options, "targetScore")->valueint > start ||
           error_invalid(error, "options.targetScore",
                         "\"targetScore\" must be more than %d, the score that you start with.",
                         start);
}

bool zoo_define_setup(const struct ruleset *ruleset, const cJSON *options,
                      const struct map_document *map, int seat_count, struct json_writer *json,
                      struct error *error)
{
    char map_path[32];
    snprintf(map_path, sizeof map_path, "map-%s.json", json_get(options, "map")->valuestring);
    json_object_begin(json);
    json_field_int(json, "seatCount", seat_count);
    json_field_int(json, "targetScore", json_get(options, "targetScore")->valueint);
    json_field_int(json, "soloAppeal", json_get(options, "soloAppeal")->valueint);
    if (map ? !write_own_map(map->board, json, error)
            : !data_file_copy(&zoo_data, map_path, "map", json, error))
        return false;
    if (!data_file_copy(&zoo_data, CARDS_FILE, "cards", json, error))
        return false;
    json_object_end(json);
    return true;
}

void *zoo_load_setup(const struct ruleset *ruleset, const cJSON *definition, struct error *error)
{
    struct zoo_setup *setup = memory_zeroed(sizeof *setup);
    if (json_require_int(definition, "seatCount", 1, PLAYERS_MAX, &setup->seat_count, error) &&
        json_require_int(definition, "targetScore", TARGET_MIN, TARGET_MAX, &setup->target_score,
                         error) &&
        json_require_int(definition, "soloAppeal", 0, SOLO_APPEAL_MAX, &setup->solo_appeal,
                         error) &&
        zoo_map_read(&setup->map, json_get(definition, "map"), error) &&
        zoo_read_cards(&setup->catalogue, json_get(definition, "cards"), error)) {
        zoo_list_footprints(&setup->map);
        return setup;
    }
    free(setup);
    return NULL;
}

void *zoo_load_version_1_setup(const struct ruleset *ruleset, const cJSON *definition,
                               struct error *error)
{
    struct zoo_setup *setup = zoo_load_setup(ruleset, definition, error);
    if (setup)
        setup->skips_by_hand = true;
    return setup;
}

void zoo_free_setup(void *any_setup)
{
    struct zoo_setup *setup = any_setup;
    free(setup->map.footprints);
    free(setup);
}
