// The options, and a setup's definition: writing one, and loading it.
#include <stdio.h>

#include "common/base/json_fields.h"
#include "common/base/memory.h"
#include "common/board/document.h"
#include "common/game_kit.h"
#include "games/mythotopia/rules/catalogue.h"

extern const struct asset_set mythotopia_data;

static const struct option_choice maps[] = {{"standard", "The standard map"}, {0}};

static const struct option_choice openings[] = {
    [OPENING_DEAL] = {"deal", "Deal the provinces"},
    [OPENING_DRAFT] = {"draft", "Deal extra, and return some"},
    {0},
};

static const struct option_choice endings[] = {
    [ENDING_CLAIM] = {"claim", "The leader claims the win"},
    [ENDING_LAST_ROUND] = {"lastRound", "A last round"},
    {0},
};

const struct option_spec myth_options[] = {
    {.key = "map",
     .title = "Map",
     .description = "The provinces and seas to play on.",
     .type = OPTION_CHOICE,
     .choices = maps},
    {.key = "setup",
     .title = "Starting provinces",
     .description = "Keep what you are dealt, or get extra and return some in secret.",
     .type = OPTION_CHOICE,
     .choices = openings},
    {.key = "ending",
     .title = "Ending",
     .description = "The published ending waits for a leader to claim the win. A last round "
                    "starts by itself once enough victory cards are empty.",
     .type = OPTION_CHOICE,
     .choices = endings},
    {.key = "maxRounds",
     .title = "Round limit",
     .description = "After this many rounds the wars are settled and the game is scored.",
     .type = OPTION_INTEGER,
     .min = 1,
     .max = ROUNDS_MAX,
     .fallback = 100},
    {0},
};

static cJSON *parse_map_file(const char *name, const char *part, struct error *error)
{
    char path[128];
    snprintf(path, sizeof path, "%s-%s.json", name, part);
    return data_file_parse(&mythotopia_data, path, error);
}

static bool define_map(const char *name, struct json_writer *json, struct error *error)
{
    cJSON *map = parse_map_file(name, "map", error);
    cJSON *shapes = map ? parse_map_file(name, "geometry", error) : NULL;
    bool found = shapes != NULL;
    if (found) {
        for (cJSON *place = map->child; place; place = place->next) {
            cJSON *shape = cJSON_DetachItemFromObjectCaseSensitive(shapes, place->string);
            if (shape)
                cJSON_AddItemToObjectCS(place, "geometry", shape);
        }
        json_key(json, "map");
        myth_map_copy_json(map, json);
    }
    cJSON_Delete(shapes);
    cJSON_Delete(map);
    return found;
}

static bool define_own_map(const struct map_document *map, struct json_writer *json)
{
    json_key(json, "map");
    province_map_write(map->provinces, true, json);
    return true;
}

bool myth_define_setup(const struct ruleset *ruleset, const cJSON *options,
                       const struct map_document *own_map, int seat_count, struct json_writer *json,
                       struct error *error)
{
    const char *map = "";
    json_object_begin(json);
    json_field_int(json, "seatCount", seat_count);
    json_key(json, "options");
    json_tree(json, options);
    bool defined =
        json_require_string(options, "map", &map, error) &&
        data_file_copy(&mythotopia_data, "amounts.json", "amounts", json, error) &&
        data_file_copy(&mythotopia_data, "cards.json", "cards", json, error) &&
        data_file_copy(&mythotopia_data, "victory-cards.json", "victoryCards", json, error) &&
        data_file_copy(&mythotopia_data, "actions.json", "actions", json, error) &&
        (own_map ? define_own_map(own_map, json) : define_map(map, json, error));
    json_object_end(json);
    return defined;
}

static bool load_options(struct myth_setup *setup, const cJSON *options, struct error *error)
{
    const char *const opening_keys[] = {openings[0].value, openings[1].value, NULL};
    const char *const ending_keys[] = {endings[0].value, endings[1].value, NULL};
    int opening = 0;
    int ending = 0;
    bool loaded = json_require_choice(options, "setup", opening_keys, &opening, error) &&
                  json_require_choice(options, "ending", ending_keys, &ending, error) &&
                  json_require_int(options, "maxRounds", 1, ROUNDS_MAX, &setup->max_rounds, error);
    setup->opening = (enum opening)opening;
    setup->ending = (enum ending)ending;
    return loaded;
}

static bool check_room_to_start(const struct myth_setup *setup, struct error *error)
{
    int dealt = provinces_dealt(setup);
    if (dealt * setup->seat_count > setup->world.province_count)
        return error_invalid(error, "options.map",
                             "This map has %d provinces, too few to deal %d to each of %d seats.",
                             setup->world.province_count, dealt, setup->seat_count);
    if (dealt > setup->amounts.towns)
        return error_set(error, ERROR_INVALID_FIELD,
                         "\"towns\" is %d, too few for the %d provinces dealt to a seat.",
                         setup->amounts.towns, dealt);
    return true;
}

static void describe(struct myth_setup *setup, const cJSON *definition)
{
    struct json_writer json = {.out = &setup->description};
    json_object_begin(&json);
    json_field_int(&json, "seatCount", setup->seat_count);
    json_key(&json, "options");
    json_tree(&json, json_get(definition, "options"));
    json_key(&json, "map");
    myth_map_write(&setup->world, json_get(definition, "map"), &json);
    myth_catalogue_write(setup, definition, setup->cards, &json);
    json_object_end(&json);
}

void *myth_load_setup(const struct ruleset *ruleset, const cJSON *definition, struct error *error)
{
    static const char *const fields[] = {"seatCount",    "options", "amounts", "cards",
                                         "victoryCards", "actions", "map",     NULL};
    struct myth_setup *setup = memory_zeroed(sizeof *setup);
    bool loaded = json_check_object(definition, "A setup", fields, error) &&
                  json_require_int(definition, "seatCount", PLAYERS_MIN, PLAYERS_MAX,
                                   &setup->seat_count, error) &&
                  load_options(setup, json_get(definition, "options"), error) &&
                  myth_map_load(&setup->world, json_get(definition, "map"), error) &&
                  myth_amounts_load(&setup->amounts, json_get(definition, "amounts"),
                                    setup->seat_count, setup->world.province_count, error) &&
                  check_room_to_start(setup, error) &&
                  myth_catalogue_load(setup, definition, error);
    if (!loaded) {
        myth_free_setup(setup);
        return NULL;
    }
    describe(setup, definition);
    return setup;
}

void myth_free_setup(void *any_setup)
{
    struct myth_setup *setup = any_setup;
    buffer_free(&setup->description);
    free(setup);
}
