// From options to a definition, which is stored with the game, and from that to a setup.
#include <stdio.h>

#include "common/base/json_fields.h"
#include "common/base/memory.h"
#include "games/maze/rules/game.h"

extern const struct asset_set maze_data;

// Each is the file data/NAME.json, as the editor exports it.
static const struct option_choice levels[] = {
    {"garden", "Garden"},
    {"labyrinth", "Labyrinth"},
    {"citadel", "Citadel (triangles)"},
    {0},
};

const struct option_spec maze_options[] = {
    {"map", "Map", "The maze to run.", OPTION_CHOICE, .choices = levels},
    {0},
};

static bool write_built_in_board(const cJSON *options, struct json_writer *json,
                                 struct error *error)
{
    char path[64];
    snprintf(path, sizeof path, "%s.json", json_get(options, "map")->valuestring);
    struct bytes text;
    if (!data_file_find(&maze_data, path, &text, error))
        return false;
    json_raw(json, text.data, text.size);
    return true;
}

bool maze_define_setup(const struct ruleset *ruleset, const cJSON *options,
                       const struct map_document *map, int seat_count, struct json_writer *json,
                       struct error *error)
{
    json_object_begin(json);
    json_field_int(json, "seatCount", seat_count);
    json_key(json, "board");
    if (map)
        board_write(map->board, BOARD_WITH_HIDDEN, json);
    else if (!write_built_in_board(options, json, error))
        return false;
    json_object_end(json);
    return true;
}

static bool load_level(struct maze_setup *setup, const cJSON *file, struct error *error)
{
    struct problems problems = {0};
    setup->board = board_read(file, &problems);
    if (setup->board)
        maze_compile_level(&setup->level, setup->board, &problems);
    bool playable = problems_pass(&problems, error);
    problems_free(&problems);
    if (playable && setup->level.start_count < setup->seat_count)
        return error_refuse_at(error, "options.map", "wrongSeatCount",
                               "This maze has starts for %d, not for %d.", setup->level.start_count,
                               setup->seat_count);
    return playable;
}

void *maze_load_setup(const struct ruleset *ruleset, const cJSON *definition, struct error *error)
{
    struct maze_setup *setup = memory_zeroed(sizeof *setup);
    if (json_require_int(definition, "seatCount", 1, ROBOTS_MAX, &setup->seat_count, error) &&
        json_require(definition, "board", error) &&
        load_level(setup, json_get(definition, "board"), error))
        return setup;
    maze_free_setup(setup);
    return NULL;
}

void maze_free_setup(void *any_setup)
{
    struct maze_setup *setup = any_setup;
    maze_free_level(&setup->level);
    if (setup->board)
        board_free(setup->board);
    free(setup);
}
