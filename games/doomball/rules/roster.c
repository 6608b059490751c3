#include "games/doomball/rules/roster.h"

#include <assert.h>

#include "common/base/json_fields.h"
#include "common/base/memory.h"
#include "common/game_kit.h"

extern const struct asset_set doomball_data;

const char *const doom_faction_keys[] = {
#define X(key, title, colour) #key,
    FACTION_LIST(X)
#undef X
        NULL};

// By ability, from STEADFAST.
static const char *const ability_keys[] = {"steadfast", "pinning",    "overrun",
                                           "piercing",  "charging",   "explosive",
                                           "cowardly",  "leadership", NULL};
// By the bits of enum trait.
static const char *const stat_keys[] = {"range", "attack", "defence", "move", NULL};

int doom_find_type(const struct roster *roster, const char *id)
{
    for (int type = 0; type < roster->count; type++) {
        if (strcmp(roster->types[type].id, id) == 0)
            return type;
    }
    return NO_TYPE;
}

static bool load_faction(struct unit_type *type, struct error *error)
{
    char faction[TYPE_TEXT_SIZE] = "";
    const char *dot = strchr(type->id, '.');
    if (dot)
        memcpy(faction, type->id, (size_t)(dot - type->id));
    return words_choose(doom_faction_keys, "id", faction, &type->faction, error);
}

static bool load_marks(struct unit_type *type, const cJSON *entry, struct error *error)
{
    const cJSON *starred = NULL;
    const cJSON *item;
    int ability = -1;
    if (!json_read_array(entry, "starred", &starred, error) ||
        !json_read_choice(entry, "ability", ability_keys, &ability, error))
        return false;
    type->ability = (enum ability)(STEADFAST + ability);
    cJSON_ArrayForEach (item, starred) {
        int stat = 0;
        if (!words_choose(stat_keys, "starred", cJSON_IsString(item) ? item->valuestring : "",
                          &stat, error))
            return false;
        type->traits |= 1U << stat;
    }
    return true;
}

static bool load_type(struct unit_type *type, const cJSON *entry, struct error *error)
{
    *type = (struct unit_type){0};
    return read_fixed_text(entry, "id", type->id, sizeof type->id, error) &&
           load_faction(type, error) &&
           read_fixed_text(entry, "name", type->name, sizeof type->name, error) &&
           json_require_int(entry, "level", 1, LEVELS, &type->level, error) &&
           json_require_int(entry, "range", 1, STAT_MAX, &type->range, error) &&
           json_require_int(entry, "attack", 1, STAT_MAX, &type->attack, error) &&
           json_require_int(entry, "defence", 1, STAT_MAX, &type->defence, error) &&
           json_require_int(entry, "move", 0, MOVE_MAX, &type->move, error) &&
           load_marks(type, entry, error);
}

bool doom_load_roster(struct roster *roster, const cJSON *list, struct error *error)
{
    const cJSON *entry;
    roster->count = 0;
    if (cJSON_GetArraySize(list) > TYPES_MAX)
        return error_set(error, ERROR_INVALID_FIELD, "There are more than %d units.", TYPES_MAX);
    cJSON_ArrayForEach (entry, list) {
        struct unit_type *type = &roster->types[roster->count];
        if (!load_type(type, entry, error))
            return false;
        if (doom_find_type(roster, type->id) != NO_TYPE)
            return error_set(error, ERROR_INVALID_FIELD, "The unit %s is listed twice.", type->id);
        roster->count++;
    }
    return true;
}

void doom_load_built_in_roster(struct roster *roster)
{
    cJSON *list = memory_require(data_file_parse(&doomball_data, "units.json", NULL));
    bool loaded = doom_load_roster(roster, list, NULL);
    assert(loaded);
    cJSON_Delete(list);
}

static void write_type(const struct unit_type *type, struct json_writer *json)
{
    const int stats[] = {type->range, type->attack, type->defence, type->move};
    json_object_begin(json);
    json_field_string(json, "id", type->id);
    json_field_string(json, "name", type->name);
    json_field_int(json, "level", type->level);
    for (size_t stat = 0; stat < COUNT_OF(stats); stat++)
        json_field_int(json, stat_keys[stat], stats[stat]);
    json_field_array(json, "starred");
    for (size_t stat = 0; stat < COUNT_OF(stats); stat++) {
        if (type->traits & (1U << stat))
            json_string(json, stat_keys[stat]);
    }
    json_array_end(json);
    json_field_string(json, "ability",
                      type->ability ? ability_keys[type->ability - STEADFAST] : NULL);
    json_object_end(json);
}

void doom_write_roster(const struct roster *roster, struct json_writer *json)
{
    json_array_begin(json);
    for (int type = 0; type < roster->count; type++)
        write_type(&roster->types[type], json);
    json_array_end(json);
}
