// Gives the ruleset interface's untyped pointers their types.
#include "games/hexxagon/rules/hexxagon.h"

#include "common/base/memory.h"
#include "games/hexxagon/rules/definition.h"
#include "games/hexxagon/rules/engine/engine.h"
#include "games/hexxagon/rules/maps.h"
#include "games/hexxagon/rules/play.h"
#include "games/hexxagon/rules/storage.h"
#include "games/hexxagon/rules/view.h"

static void write_reference(const struct ruleset *ruleset, struct json_writer *json)
{
    json_field_int(json, "moveClockLimit", MOVE_CLOCK_LIMIT);
}

static void *load_setup(const struct ruleset *ruleset, const struct cJSON *definition,
                        struct error *error)
{
    return hexx_load_setup(definition, error);
}

static void free_setup(void *setup)
{
    hexx_free_setup(setup);
}

static void start(const void *setup, const struct seed *seed, void *state)
{
    *(struct state *)state = ((const struct hexx_setup *)setup)->start;
}

static bool parse_action(const void *setup, const struct cJSON *json, void *action,
                         struct error *error)
{
    return hexx_parse_action(setup, json, action, error);
}

static void write_action(const void *setup, const void *action, int seat, int viewer,
                         struct json_writer *json)
{
    hexx_write_action(setup, *(const struct move *)action, json);
}

static bool apply(const void *setup, void *state, int seat, const void *action,
                  struct effects *effects, struct error *error)
{
    return hexx_apply(setup, state, seat, *(const struct move *)action, effects, error);
}

static bool preview(const void *setup, const void *state, int seat, const void *action,
                    struct json_writer *json, struct error *error)
{
    return hexx_preview(setup, state, seat, *(const struct move *)action, json, error);
}

static seat_set seats_to_move(const void *setup, const void *state)
{
    const struct state *position = state;
    return position->ending == ENDING_NONE ? seat_bit(position->turn) : 0;
}

static void walk_legal(const void *setup, const void *state, int seat, int kind,
                       action_visitor *visit, void *context)
{
    if (!seat_in(seats_to_move(setup, state), seat))
        return;
    int count = 0;
    struct move *moves = hexx_legal_moves(setup, state, &count);
    union action_space action = {0};
    for (int i = 0; i < count; i++) {
        memcpy(&action, &moves[i], sizeof *moves);
        if ((kind == ACTION_KIND_ANY || kind == (int)move_kind(moves[i])) &&
            !visit(context, &action))
            break;
    }
    free(moves);
}

static void sample_action(const void *setup, const void *state, int seat, struct quick_rng *rng,
                          void *action)
{
    int count = 0;
    struct move *moves = hexx_legal_moves(setup, state, &count);
    *(struct move *)action = moves[quick_below(rng, count)];
    free(moves);
}

static void choose(enum bot_level level, const struct bot_budget *budget, const void *setup,
                   const void *state, int seat, struct quick_rng *rng, void *action)
{
    struct search_request request = {.budget = *budget, .rng = rng};
    if (level == BOT_EXPERT) {
        *(struct move *)action = engine_of(setup)->search_deep(setup, state, &request);
        return;
    }
    request.depth = level == BOT_EASY ? 1 : 2;
    *(struct move *)action = engine_of(setup)->search_shallow(setup, state, &request);
}

static const struct own_bots bots = {
    .usual_nodes = {[BOT_EASY] = 1000000, [BOT_HARD] = 10000000, [BOT_EXPERT] = 1500000},
    .choose = choose,
};

static void default_action(const void *setup, const void *state, int seat, void *action)
{
    struct bot_budget budget = {.nodes = bots.usual_nodes[BOT_EASY]};
    choose(BOT_EASY, &budget, setup, state, seat, &(struct quick_rng){0}, action);
}

static seat_set seats_playing(const void *setup, const void *state)
{
    return hexx_seats_playing(state);
}

static void find_result(const void *setup, const void *state, struct result *result)
{
    hexx_result(setup, state, result);
}

static void resign(const void *setup, void *state, int seat, struct effects *effects)
{
    hexx_resign(setup, state, seat, effects);
}

static void write_setup(const void *setup, int viewer, struct json_writer *json)
{
    struct bytes description = buffer_bytes(&((const struct hexx_setup *)setup)->description);
    json_raw(json, description.data, description.size);
}

static void write_state(const void *setup, const void *state, int viewer, struct json_writer *json)
{
    hexx_write_state(setup, state, json);
}

static void evaluate(const void *setup, const void *state, int scores[SEATS_MAX])
{
    for (int seat = 0; seat < ((const struct hexx_setup *)setup)->seat_count; seat++)
        scores[seat] = state_count(state, seat);
}

static uint64_t perft(const void *setup, const void *state, int depth)
{
    return engine_of(setup)->perft(setup, state, depth);
}

static void encode(const void *setup, const void *state, struct buffer *out)
{
    hexx_encode(setup, state, out);
}

static bool decode(const void *setup, struct bytes encoded, void *state, struct error *error)
{
    return hexx_decode(setup, encoded, state, error);
}

static bool check_invariants(const void *setup, const void *state, struct error *error)
{
    return hexx_check_invariants(setup, state, error);
}

const struct ruleset hexxagon_ruleset = {
    .id = "hexxagon",
    .version = 1,
    .rank = 30,
    .name = "Hexxagon",
    .summary = "Clone and jump across a board of hexagons, turning every rival piece that you land "
               "beside. Learnt in a minute.",
    .timeout_summary = "The server plays the move that an easy bot would.",
    .rules_page = &hexxagon_rules_page,
    .data = &hexxagon_data,
    .min_seats = PLAYERS_MIN,
    .max_seats = PLAYERS_MAX,
    .options = hexx_options,
    .action_kinds = hexx_action_keys,
    .action_size = sizeof(struct move),
    .maps = &hexx_map_spec,
    .bots = &bots,
    .write_reference = write_reference,
    .define_setup = hexx_define_setup,
    .load_setup = load_setup,
    .free_setup = free_setup,
    .state_size = sizeof(struct state),
    .start = start,
    .parse_action = parse_action,
    .write_action = write_action,
    .apply = apply,
    .preview = preview,
    .walk_legal = walk_legal,
    .sample_action = sample_action,
    .default_action = default_action,
    .seats_to_move = seats_to_move,
    .seats_playing = seats_playing,
    .result = find_result,
    .resign = resign,
    .write_setup = write_setup,
    .write_state = write_state,
    .write_event = hexx_write_event,
    .evaluate = evaluate,
    .perft = perft,
    .encode = encode,
    .decode = decode,
    .check_invariants = check_invariants,
};
SHELVE(hexxagon_ruleset)
