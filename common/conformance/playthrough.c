#include "common/conformance/playthrough.h"

#include <sodium.h>

#include "common/base/json_fields.h"
#include "common/base/memory.h"

enum {
    HASH_BYTES = 4
};

struct hash {
    char text[2 * HASH_BYTES + 1];
};

struct replay {
    struct rules rules;
    struct referee referee; // a new one after each step
    void *state;
    struct buffer text;
};

static struct hash hash_state(const struct referee *referee, const void *state)
{
    struct buffer encoded = {0};
    referee_encode(referee, state, &encoded);
    uint8_t digest[32];
    crypto_generichash(digest, sizeof digest, (const uint8_t *)encoded.data, encoded.size, NULL, 0);
    buffer_free(&encoded);
    struct hash hash;
    sodium_bin2hex(hash.text, sizeof hash.text, digest, HASH_BYTES);
    return hash;
}

void playthrough_begin(struct json_writer *json, const struct referee *referee,
                       struct bytes definition, const char *seed, const void *state)
{
    json_object_begin(json);
    json_field_string(json, "ruleset", referee->ruleset->id);
    json_field_int(json, "version", referee->ruleset->version);
    json_field_string(json, "seed", seed);
    json_key(json, "definition");
    json_raw(json, definition.data, definition.size);
    struct hash hash = hash_state(referee, state);
    json_field_string(json, "start", hash.text);
    json_field_array(json, "steps");
}

void playthrough_add(struct json_writer *json, const struct referee *referee, int seat,
                     const void *action, const void *state)
{
    json_array_begin(json);
    json_int(json, seat);
    if (action)
        referee_write_action(referee, action, seat, VIEWER_ADMIN, json);
    else
        json_string(json, "resign");
    struct hash hash = hash_state(referee, state);
    json_string(json, hash.text);
    json_array_end(json);
}

static void write_result(struct json_writer *json, const struct referee *referee, int seat_count,
                         const void *state)
{
    struct result result = {0};
    ASK(referee, result, state, &result);
    json_object_begin(json);
    json_field_int(json, "winners", result.winners);
    json_field_array(json, "scores");
    for (int seat = 0; seat < seat_count; seat++)
        json_int(json, result.scores[seat]);
    json_array_end(json);
    json_field_string(json, "reason", result.reason);
    json_object_end(json);
}

void playthrough_end(struct json_writer *json, const struct referee *referee, int seat_count,
                     const void *state)
{
    json_array_end(json);
    json_key(json, "result");
    write_result(json, referee, seat_count, state);
    json_object_end(json);
}

static bool compare_and_reload(struct replay *replay, const cJSON *recorded, struct error *error)
{
    struct hash hash = hash_state(&replay->referee, replay->state);
    replay->text.size = 0;
    referee_encode(&replay->referee, replay->state, &replay->text);
    bool is_sound = referee_end(&replay->referee, error);
    replay->referee = referee_begin(&replay->rules);
    if (!is_sound)
        return false;
    if (!cJSON_IsString(recorded) || strcmp(recorded->valuestring, hash.text) != 0)
        return error_set(error, ERROR_DAMAGED, "The state is not the recorded one.");
    state_free(replay->rules.ruleset, replay->state);
    replay->state = referee_decode(&replay->referee, buffer_bytes(&replay->text), error);
    return replay->state != NULL;
}

static bool replay_step(struct replay *replay, const cJSON *step, struct error *error)
{
    const struct referee *referee = &replay->referee;
    if (cJSON_GetArraySize(step) != 3)
        return error_set(error, ERROR_DAMAGED, "A step is a seat, an action and a hash.");
    int seat = cJSON_GetArrayItem(step, 0)->valueint;
    const cJSON *move = cJSON_GetArrayItem(step, 1);
    struct effects effects = {0};
    union action_space action;
    if (cJSON_IsString(move))
        ASK(referee, resign, replay->state, seat, &effects);
    else if (!referee_parse_action(referee, move, &action, error) ||
             !ASK(referee, apply, replay->state, seat, &action, &effects, error))
        return false;
    return compare_and_reload(replay, cJSON_GetArrayItem(step, 2), error);
}

static bool compare_result(struct replay *replay, const cJSON *recorded, struct error *error)
{
    if (ASK(&replay->referee, seats_to_move, replay->state))
        return error_set(error, ERROR_DAMAGED, "The game is not over after its last step.");
    replay->text.size = 0;
    write_result(&(struct json_writer){.out = &replay->text}, &replay->referee,
                 cJSON_GetArraySize(json_get(recorded, "scores")), replay->state);
    cJSON *result = cJSON_Parse(buffer_text(&replay->text));
    bool same = cJSON_Compare(result, recorded, true);
    cJSON_Delete(result);
    return same || error_set(error, ERROR_DAMAGED, "The result is now %s.", replay->text.data);
}

static bool replay_game(struct replay *replay, const cJSON *playthrough, struct error *error)
{
    const char *seed_text;
    const cJSON *steps;
    if (!json_require_string(playthrough, "seed", &seed_text, error) ||
        !json_require_array(playthrough, "steps", &steps, error))
        return false;
    struct seed seed = seed_from_text(seed_text);
    replay->state = referee_start(&replay->referee, &seed);
    if (!compare_and_reload(replay, json_get(playthrough, "start"), error))
        return error_set(error, ERROR_DAMAGED, "At the start: %s", error->detail);
    int number = 1;
    for (const cJSON *step = steps->child; step; step = step->next, number++) {
        if (!replay_step(replay, step, error))
            return error_set(error, ERROR_DAMAGED, "At step %d: %s", number, error->detail);
    }
    return compare_result(replay, json_get(playthrough, "result"), error);
}

bool playthrough_replay(const struct ruleset *ruleset, const cJSON *playthrough,
                        struct error *error)
{
    if (!json_require(playthrough, "definition", error))
        return false;
    struct replay replay = {0};
    json_tree(&(struct json_writer){.out = &replay.text}, json_get(playthrough, "definition"));
    bool replayed = rules_load(&replay.rules, ruleset, buffer_bytes(&replay.text), error);
    if (replayed) {
        replay.referee = referee_begin(&replay.rules);
        replayed = replay_game(&replay, playthrough, error);
        replayed &= referee_end(&replay.referee, error);
    }
    state_free(ruleset, replay.state);
    rules_free(&replay.rules);
    buffer_free(&replay.text);
    return replayed;
}
