// Gives the ruleset interface's untyped pointers their types.
#include "games/mythotopia/rules/mythotopia.h"

#include "common/base/json_reader.h"
#include "common/rules.h"
#include "games/mythotopia/rules/catalogue.h"
#include "games/mythotopia/rules/evaluate.h"
#include "games/mythotopia/rules/legal.h"
#include "games/mythotopia/rules/storage.h"
#include "games/mythotopia/rules/view.h"

static void write_reference(const struct ruleset *ruleset, struct json_writer *json)
{
    struct buffer text = {0};
    cJSON *definition = rules_define(ruleset, NULL, PLAYERS_MAX, &text, NULL)
                            ? json_parse(text.data, text.size, NULL)
                            : NULL;
    struct myth_setup *setup = definition ? myth_load_setup(definition, NULL) : NULL;
    if (setup) {
        myth_catalogue_write(setup, definition, set_minus(setup->cards, setup->provinces), json);
        myth_free_setup(setup);
    }
    cJSON_Delete(definition);
    buffer_free(&text);
}

static void *load_setup(const struct ruleset *ruleset, const cJSON *definition, struct error *error)
{
    return myth_load_setup(definition, error);
}

static void free_setup(void *setup)
{
    myth_free_setup(setup);
}

static void start(const void *setup, const struct seed *seed, void *state)
{
    myth_start(setup, seed, state);
}

static bool parse_action(const void *setup, const cJSON *json, void *action, struct error *error)
{
    return myth_parse_action(setup, json, action, error);
}

static void write_action(const void *setup, const void *action, int seat, int viewer,
                         struct json_writer *json)
{
    myth_write_action(setup, action, sees_secrets_of(viewer, seat), json);
}

static bool apply(const void *setup, void *state, int seat, const void *action,
                  struct effects *effects, struct error *error)
{
    return myth_apply(&(struct myth_game){setup, state, effects, NULL}, seat, action, error);
}

static bool preview(const void *setup, const void *state, int seat, const void *action,
                    struct json_writer *json, struct error *error)
{
    return myth_preview(setup, state, seat, action, json, error);
}

static void walk_legal(const void *setup, const void *state, int seat, int kind,
                       action_visitor *visit, void *context)
{
    myth_walk_legal(setup, state, seat, kind, visit, context);
}

static void write_obstacles(const void *setup, const void *state, int seat,
                            struct json_writer *json)
{
    myth_write_obstacles(setup, state, seat, json);
}

static void sample_action(const void *setup, const void *state, int seat, struct quick_rng *rng,
                          void *action)
{
    myth_sample_action(setup, state, seat, rng, action);
}

static void default_action(const void *setup, const void *state, int seat, void *action)
{
    myth_default_action(setup, state, seat, action);
}

static seat_set seats_to_move(const void *setup, const void *state)
{
    return myth_seats_to_move(setup, state);
}

static seat_set seats_playing(const void *setup, const void *state)
{
    return myth_seats_playing(setup, state);
}

static void find_result(const void *setup, const void *state, struct result *result)
{
    myth_result(setup, state, result);
}

static void resign(const void *setup, void *state, int seat, struct effects *effects)
{
    myth_resign(&(struct myth_game){setup, state, effects, NULL}, seat);
}

static void write_setup(const void *setup, int viewer, struct json_writer *json)
{
    const struct buffer *description = &((const struct myth_setup *)setup)->description;
    json_raw(json, description->data, description->size);
}

static void write_state(const void *setup, const void *state, int viewer, struct json_writer *json)
{
    myth_write_state(setup, state, viewer, json);
}

static void write_event(const void *setup, const struct event *event, int viewer,
                        struct json_writer *json)
{
    myth_write_event(setup, event, viewer, json);
}

static void redeal(const void *setup, void *state, seat_set knowers, const struct seed *seed)
{
    myth_redeal(setup, state, knowers, seed);
}

static void evaluate(const void *setup, const void *state, int scores[SEATS_MAX])
{
    myth_evaluate(setup, state, scores);
}

static void encode(const void *setup, const void *state, struct buffer *out)
{
    myth_encode(setup, state, out);
}

static bool decode(const void *setup, struct bytes encoded, void *state, struct error *error)
{
    return myth_decode(setup, encoded, state, error);
}

static bool check_invariants(const void *setup, const void *state, struct error *error)
{
    return myth_check_invariants(setup, state, error);
}

const struct ruleset mythotopia_ruleset = {
    .id = "mythotopia",
    .version = 1,
    .rank = 10,
    .name = "Mythotopia",
    .summary = "Build a deck from the provinces you hold, then invade, build and outscore your "
               "rivals. An unofficial version of Martin Wallace's game.",
    .timeout_summary = "The server ends the turn, or in the draft picks the provinces to return.",
    .rules_page = &mythotopia_rules_page,
    .data = &mythotopia_data,
    .min_seats = PLAYERS_MIN,
    .max_seats = PLAYERS_MAX,
    .options = myth_options,
    .action_size = sizeof(struct action),
    .action_kinds = myth_action_keys,
    .maps = &myth_maps,
    .write_reference = write_reference,
    .define_setup = myth_define_setup,
    .load_setup = load_setup,
    .free_setup = free_setup,
    .state_size = sizeof(struct state),
    .start = start,
    .parse_action = parse_action,
    .write_action = write_action,
    .apply = apply,
    .preview = preview,
    .walk_legal = walk_legal,
    .write_obstacles = write_obstacles,
    .sample_action = sample_action,
    .default_action = default_action,
    .seats_to_move = seats_to_move,
    .seats_playing = seats_playing,
    .result = find_result,
    .resign = resign,
    .write_setup = write_setup,
    .write_state = write_state,
    .write_event = write_event,
    .redeal = redeal,
    .evaluate = evaluate,
    .encode = encode,
    .decode = decode,
    .check_invariants = check_invariants,
};
SHELVE(mythotopia_ruleset)
