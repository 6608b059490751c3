// The tables of the rules, the cards and the map, so that a client need hold none of them.
#include "common/base/memory.h"
#include "games/zoo/rules/setup.h"
#include "games/zoo/rules/view.h"

static void write_buildings(struct json_writer *json)
{
    json_field_array(json, "buildings");
    for (int type = 0; type < BUILDING_TYPE_COUNT; type++) {
        const struct blueprint *blueprint = &zoo_blueprints[type];
        json_object_begin(json);
        json_field_string(json, "key", zoo_building_keys[type]);
        json_field_string(json, "name", blueprint->name);
        json_field_int(json, "cost", COST_A_CELL * blueprint->size);
        json_field_int(json, "spaces", blueprint->spaces);
        json_field_bool(json, "needsBuild2", blueprint->needs_build_2);
        json_field_array(json, "shape");
        for (int i = 0; i < blueprint->size; i++) {
            json_array_begin(json);
            json_int(json, blueprint->shape[i].q);
            json_int(json, blueprint->shape[i].r);
            json_array_end(json);
        }
        json_array_end(json);
        json_object_end(json);
    }
    json_array_end(json);
}

static void write_by_strength(const char *key, const uint8_t *numbers, struct json_writer *json)
{
    json_field_array(json, key);
    for (int i = 0; i < SLOTS; i++)
        json_int(json, numbers[i]);
    json_array_end(json);
}

static void write_side(const struct card_side *side, struct json_writer *json)
{
    json_object_begin(json);
    write_by_strength("animals", side->animals, json);
    write_by_strength("draws", side->draws, json);
    write_by_strength("discards", side->discards, json);
    json_field_int(json, "extraLevel", side->extra_level);
    json_field_int(json, "moneyFactor", side->money_factor);
    json_field_object(json, "taskStrengths");
    for (int task = 0; task < TASK_COUNT; task++)
        json_field_int(json, zoo_task_keys[task], side->task_strengths[task]);
    json_object_end(json);
    json_object_end(json);
}

static void write_gains_by_key(const char *key, const char *const *keys, const struct gain *gains,
                               struct json_writer *json)
{
    json_field_object(json, key);
    for (int i = 0; keys[i]; i++) {
        json_field_object(json, keys[i]);
        zoo_write_gain(gains[i], json);
        json_object_end(json);
    }
    json_object_end(json);
}

static void write_track_stop(int at, struct gain gain, struct json_writer *json)
{
    if (gain.type == GAIN_NONE)
        return;
    json_object_begin(json);
    json_field_int(json, "at", at);
    zoo_write_gain(gain, json);
    json_object_end(json);
}

static void write_tables(const struct catalogue *catalogue, struct json_writer *json)
{
    write_buildings(json);
    json_field_array(json, "sides");
    write_side(&zoo_sides[0], json);
    write_side(&zoo_sides[1], json);
    json_array_end(json);
    json_field_array(json, "reputationTrack");
    for (int at = 1; at <= REPUTATION_MAX; at++)
        write_track_stop(at, zoo_reputation_track[at], json);
    json_array_end(json);
    json_field_array(json, "conservationTrack");
    for (int at = 1; at <= zoo_reward_stops[REWARD_STOPS - 1]; at++)
        write_track_stop(at, zoo_conservation_bonus(at), json);
    json_array_end(json);
    write_gains_by_key("universities", zoo_university_keys, zoo_university_gains, json);
    write_gains_by_key("rewards", zoo_reward_keys, zoo_reward_gains, json);
    zoo_write_cards(catalogue, json);
}

void zoo_write_reference(const struct ruleset *ruleset, struct json_writer *json)
{
    struct catalogue *catalogue = memory_zeroed(sizeof *catalogue);
    if (zoo_read_default_cards(catalogue, NULL))
        write_tables(catalogue, json);
    free(catalogue);
}

void zoo_write_setup(const void *any_setup, int viewer, struct json_writer *json)
{
    const struct zoo_setup *setup = any_setup;
    json_object_begin(json);
    json_field_int(json, "seatCount", setup->seat_count);
    json_field_int(json, "targetScore", setup->target_score);
    json_field_int(json, "maxRounds", zoo_round_limit(setup));
    json_field_int(json, "breakLength", zoo_break_length(setup));
    json_key(json, "map");
    zoo_map_write(&setup->map, json);
    write_tables(&setup->catalogue, json);
    json_object_end(json);
}
