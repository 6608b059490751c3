#include "server/api/rulesets/derived_schemas.h"

#include <time.h>

#include "common/base/json_fields.h"
#include "common/base/json_reader.h"
#include "common/referee.h"
#include "common/script/program.h"

enum {
    GAMES_PLAYED = 6,
    ACTIONS_A_GAME = 400,
    NANOSECONDS_A_GAME = 150 * 1000 * 1000,
    FIELDS_NOTED_MAX = 64 // of one decision
};

// A field is noted as a number, with a bit for each of these, and for each again within a list.
enum value_type {
    TYPE_STRING,
    TYPE_INTEGER,
    TYPE_BOOLEAN,
    TYPE_COUNT,
    ALL_TYPES = (1 << TYPE_COUNT) - 1
};

static cJSON *member(cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static int bit_of(const cJSON *value)
{
    return 1 << (cJSON_IsString(value)   ? TYPE_STRING
                 : cJSON_IsNumber(value) ? TYPE_INTEGER
                                         : TYPE_BOOLEAN);
}

static void note_field(cJSON *noted, const cJSON *field)
{
    for (; field; field = json_get(field, "next")) {
        const char *name = cJSON_GetStringValue(json_get(field, "name"));
        const char *shape = cJSON_GetStringValue(json_get(field, "shape"));
        int types = strcmp(shape, "range") == 0 ? 1 << TYPE_INTEGER : 0;
        const cJSON *choice;
        cJSON_ArrayForEach (choice, json_get(field, "choices")) {
            types |= bit_of(json_get(choice, "value"));
            note_field(noted, json_get(choice, "next"));
        }
        if (strcmp(shape, "list") == 0)
            types <<= TYPE_COUNT;
        cJSON *known = member(noted, name);
        if (known)
            cJSON_SetNumberHelper(known, known->valueint | types);
        else if (types && cJSON_GetArraySize(noted) < FIELDS_NOTED_MAX)
            memory_require(cJSON_AddNumberToObject(noted, name, types));
    }
}

static void note_offers(cJSON *decisions, const struct referee *referee, const void *state,
                        int seat)
{
    struct buffer text = {0};
    ASK(referee, write_state, state, seat, &(struct json_writer){.out = &text});
    cJSON *view = json_parse(text.data, text.size, NULL);
    const cJSON *offer;
    cJSON_ArrayForEach (offer, member(view, "offers"))
        note_field(member(decisions, cJSON_GetStringValue(json_get(offer, "action"))),
                   json_get(offer, "field"));
    cJSON_Delete(view);
    buffer_free(&text);
}

static int64_t thread_nanoseconds(void)
{
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (int64_t)used.tv_sec * 1000000000 + used.tv_nsec;
}

// A fault only ends the game early.
static void play_game(cJSON *decisions, const struct rules *rules, struct quick_rng *rng)
{
    int64_t end = thread_nanoseconds() + NANOSECONDS_A_GAME;
    struct seed seed = quick_seed(rng);
    struct referee referee = referee_begin(rules);
    void *state = referee_start(&referee, &seed);
    for (int count = 0; count < ACTIONS_A_GAME && thread_nanoseconds() < end; count++) {
        seat_set to_move = ASK(&referee, seats_to_move, state);
        if (!to_move)
            break;
        int seat = __builtin_ctz(to_move);
        union action_space action;
        note_offers(decisions, &referee, state, seat);
        referee_sample_action(&referee, state, seat, rng, &action);
        ASK(&referee, apply, state, seat, &action, &(struct effects){0}, NULL);
    }
    referee_end(&referee, NULL);
    state_free(rules->ruleset, state);
}

// The first game has the defaults, and the others go round each option's choices.
static cJSON *options_for(const struct ruleset *ruleset, int game)
{
    cJSON *options = memory_require(cJSON_CreateObject());
    for (const struct option_spec *spec = ruleset->options; spec->key && game > 0; spec++) {
        int count = 0;
        while (spec->choices && spec->choices[count].value)
            count++;
        if (count > 0)
            memory_require(
                cJSON_AddStringToObject(options, spec->key, spec->choices[game % count].value));
    }
    return options;
}

// By decision, and then by field.
static cJSON *gather_fields(const struct ruleset *ruleset)
{
    cJSON *decisions = memory_require(cJSON_CreateObject());
    for (const struct form *form = ruleset->forms->actions; form->name; form++)
        memory_require(cJSON_AddObjectToObject(decisions, form->name));
    for (int game = 0; game < GAMES_PLAYED; game++) {
        struct quick_rng rng = {(uint64_t)game};
        struct rules rules = {0};
        struct error error;
        cJSON *options = options_for(ruleset, game);
        int seat_count = game % 2 ? ruleset->max_seats : ruleset->min_seats;
        if (rules_make(&rules, ruleset, options, seat_count, &error))
            play_game(decisions, &rules, &rng);
        rules_free(&rules);
        cJSON_Delete(options);
    }
    return decisions;
}

static void write_types(int types, bool may_be_list, struct json_writer *json)
{
    static const char *const names[] = {"string", "integer", "boolean"};
    bool is_one = __builtin_popcount((unsigned)types) + may_be_list == 1;
    json_key(json, "type");
    if (!is_one)
        json_array_begin(json);
    for (int type = 0; type < TYPE_COUNT; type++) {
        if (types >> type & 1)
            json_string(json, names[type]);
    }
    if (may_be_list)
        json_string(json, "array");
    if (!is_one)
        json_array_end(json);
}

static void write_field(const cJSON *field, struct json_writer *json)
{
    int item_types = field->valueint >> TYPE_COUNT;
    json_field_object(json, field->string);
    write_types(field->valueint & ALL_TYPES, item_types != 0, json);
    if (item_types) {
        json_field_object(json, "items");
        write_types(item_types, false, json);
        json_object_end(json);
    }
    json_object_end(json);
}

static void write_decision(const cJSON *decision, struct json_writer *json)
{
    json_field_object(json, decision->string);
    json_field_string(json, "type", "object");
    json_field_text(json, "required", "[\"action\"]", true);
    json_field_object(json, "properties");
    json_field_object(json, "action");
    json_field_string(json, "const", decision->string);
    json_object_end(json);
    for (const cJSON *field = decision->child; field; field = field->next)
        write_field(field, json);
    json_object_end(json);
    json_object_end(json);
}

static void write_option(const struct ruleset *ruleset, const struct option_spec *spec,
                         struct json_writer *json)
{
    json_field_object(json, spec->key);
    json_field_string(json, "title", spec->title);
    json_field_string(json, "type", spec->choices ? "string" : "integer");
    if (spec->choices) {
        // "map" may also be the id of a player's own.
        bool is_open = ruleset->maps && strcmp(spec->key, "map") == 0;
        json_field_string(json, "default", spec->choices[0].value);
        json_field_array(json, is_open ? "examples" : "enum");
        for (const struct option_choice *choice = spec->choices; choice->value; choice++)
            json_string(json, choice->value);
        json_array_end(json);
    } else {
        json_field_int(json, "default", spec->fallback);
        json_field_int(json, "minimum", spec->min);
        json_field_int(json, "maximum", spec->max);
    }
    json_object_end(json);
}

static void write_options(const struct ruleset *ruleset, struct json_writer *json)
{
    json_field_object(json, "options");
    json_field_string(json, "type", "object");
    json_field_object(json, "properties");
    for (const struct option_spec *spec = ruleset->options; spec->key; spec++)
        write_option(ruleset, spec, json);
    json_object_end(json);
    json_field_bool(json, "additionalProperties", false);
    json_object_end(json);
}

static void write_face(const struct script *script, struct json_writer *json)
{
    json_field_object(json, "face");
    json_field_string(json, "type", "string");
    json_field_array(json, "enum");
    for (int i = 0; i < script->face_count; i++) {
        if (script->faces[i].look != LOOK_DIE)
            json_string(json, script->faces[i].key);
    }
    json_array_end(json);
    json_object_end(json);
}

void derived_schemas_write(const struct ruleset *ruleset, struct json_writer *json)
{
    cJSON *decisions = gather_fields(ruleset);
    json_object_begin(json);
    json_field_int(json, "rulesVersion", ruleset->version);
    write_options(ruleset, json);
    write_face(ruleset->script, json);
    json_field_object(json, "actions");
    for (const cJSON *decision = decisions->child; decision; decision = decision->next)
        write_decision(decision, json);
    json_object_end(json);
    json_object_end(json);
    cJSON_Delete(decisions);
}
