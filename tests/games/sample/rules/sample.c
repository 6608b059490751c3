// Sample as JSON and as bytes, and its ruleset.
#include "common/base/json_fields.h"
#include "tests/games/sample/rules/game.h"

enum {
    FORMAT = 1,
    ALL_CARDS = (2 << CARD_MAX) - 2
};

static const char *const kinds[] = {"pass", "step",    "jump",    "play",
                                    "roll", "discard", "endTurn", NULL};
static const char *const targets[ACTION_END_TURN + 1] = {[ACTION_STEP] = "to",
                                                         [ACTION_JUMP] = "gate",
                                                         [ACTION_PLAY] = "card",
                                                         [ACTION_DISCARD] = "card"};

static bool read_cell_id(const struct board *board, const cJSON *json, const char *key, int *cell,
                         struct error *error)
{
    const char *id = "";
    if (!json_require_string(json, key, &id, error))
        return false;
    *cell = board_find_cell(board, id);
    return *cell != NOWHERE || error_invalid(error, key, "\"%s\" must be a cell's id.", key);
}

static bool parse_action(const void *any_setup, const cJSON *json, void *any_action,
                         struct error *error)
{
    const struct sample_setup *setup = any_setup;
    struct action *action = any_action;
    *action = (struct action){0};
    if (!read_action_kind(json, kinds, &action->kind, error))
        return false;
    const char *key = targets[action->kind];
    if (!json_check_object(json, "This action", (const char *const[]){"action", key, NULL}, error))
        return false;
    if (action->kind == ACTION_JUMP)
        return read_cell_id(setup->board, json, key, &action->target, error);
    if (action->kind == ACTION_STEP)
        return json_require_int(json, key, 0, setup->board->cell_count - 1, &action->target, error);
    return !key || json_require_int(json, key, 1, CARD_MAX, &action->target, error);
}

static void write_action(const void *any_setup, const void *any_action, int seat, int viewer,
                         struct json_writer *json)
{
    const struct sample_setup *setup = any_setup;
    const struct action *action = any_action;
    json_object_begin(json);
    json_field_string(json, "action", kinds[action->kind]);
    if (action->kind == ACTION_JUMP)
        json_field_string(json, "gate", setup->board->cells[action->target].id);
    else if (targets[action->kind] &&
             (action->kind != ACTION_DISCARD || sees_secrets_of(viewer, seat)))
        json_field_int(json, targets[action->kind], action->target);
    json_object_end(json);
}

static void write_event(const void *any_setup, const struct event *event, int viewer,
                        struct json_writer *json)
{
    static const struct {
        const char *type;
        const char *key;
        bool is_secret;
    } forms[] = {
        [EVENT_PASSED] = {"passed", NULL, false},
        [EVENT_STEPPED] = {"stepped", "to", false},
        [EVENT_PLAYED] = {"played", "card", false},
        [EVENT_ROLLED] = {"rolled", "pips", false},
        [EVENT_DISCARDED] = {"discarded", "card", true},
        [EVENT_TURN_ENDED] = {"turnEnded", "round", false},
        [EVENT_DREW] = {"drew", "card", true},
    };
    int type = event->type;
    if (type < 0 || type > EVENT_DREW)
        return;
    json_object_begin(json);
    json_field_string(json, "type", forms[type].type);
    json_field_index(json, "seat", event->seat);
    if (forms[type].key && (!forms[type].is_secret || sees_secrets_of(viewer, event->seat)))
        json_field_int(json, forms[type].key, event->values[0]);
    json_object_end(json);
}

static void write_setup(const void *any_setup, int viewer, struct json_writer *json)
{
    const struct sample_setup *setup = any_setup;
    unsigned secrets = viewer == VIEWER_ADMIN ? BOARD_WITH_HIDDEN : 0;
    json_object_begin(json);
    json_field_int(json, "seatCount", setup->seat_count);
    json_field_int(json, "maxRounds", setup->max_rounds);
    json_key(json, "board");
    board_write(setup->board, BOARD_WITH_EVERY_PLACE | secrets, json);
    json_object_end(json);
}

static void write_player(const struct player *player, bool shows_hand, struct json_writer *json)
{
    json_object_begin(json);
    json_field_int(json, "score", player->score);
    json_field_int(json, "cell", player->cell);
    json_field_int(json, "handSize", __builtin_popcount(player->hand));
    if (shows_hand) {
        json_field_array(json, "hand");
        for (int card = 1; card <= CARD_MAX; card++) {
            if (holds_card(player, card))
                json_int(json, card);
        }
        json_array_end(json);
    }
    json_object_end(json);
}

static void write_state(const void *any_setup, const void *any_state, int viewer,
                        struct json_writer *json)
{
    const struct sample_setup *setup = any_setup;
    const struct state *state = any_state;
    bool is_open = setup->opening == OPENING_NO_CARDS;
    json_object_begin(json);
    json_field_string(json, "phase", state->drafting ? "draft" : "play");
    json_field_int(json, "round", state->round);
    json_field_int(json, "actionsLeft", setup->actions_a_turn - state->actions_taken);
    json_field_array(json, "gates");
    for (int cell = 0; cell < setup->board->cell_count; cell++) {
        if (is_gate(setup->board, cell))
            json_string(json, setup->board->cells[cell].id);
    }
    json_array_end(json);
    json_field_array(json, "players");
    for (int seat = 0; seat < setup->seat_count; seat++)
        write_player(&state->players[seat], is_open || sees_secrets_of(viewer, seat), json);
    json_array_end(json);
    json_object_end(json);
}

static void encode(const void *any_setup, const void *any_state, struct buffer *out)
{
    const struct sample_setup *setup = any_setup;
    const struct state *state = any_state;
    encode_uint(out, FORMAT);
    encode_rng(out, &state->rng);
    for (int seat = 0; seat < setup->seat_count; seat++) {
        encode_uint(out, state->players[seat].hand);
        encode_int(out, state->players[seat].cell);
        encode_int(out, state->players[seat].score);
    }
    encode_uint(out, state->playing);
    encode_uint(out, state->drafting);
    encode_int(out, state->round);
    encode_int(out, state->turn);
    encode_int(out, state->actions_taken);
}

static bool check_invariants(const void *any_setup, const void *any_state, struct error *error)
{
    const struct state *state = any_state;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        const struct player *player = &state->players[seat];
        if (holds_card(player, 0) || (seat_in(state->drafting, seat) && !player->hand))
            return error_set(error, ERROR_DAMAGED, "Seat %d has the wrong cards.", seat);
    }
    seat_set due = state->drafting | (state->turn == NOBODY ? 0 : seat_bit(state->turn));
    return !(due & ~state->playing) ||
           error_set(error, ERROR_DAMAGED, "A seat has left, and is to move.");
}

static bool decode(const void *any_setup, struct bytes encoded, void *any_state,
                   struct error *error)
{
    const struct sample_setup *setup = any_setup;
    struct state *state = any_state;
    struct decoder in = {.rest = encoded};
    *state = (struct state){0};
    if (!decode_state_format(&in, FORMAT, error))
        return false;
    decode_rng(&in, &state->rng);
    for (int seat = 0; seat < setup->seat_count; seat++) {
        state->players[seat].hand = (unsigned)decode_uint(&in, ALL_CARDS);
        state->players[seat].cell = (int)decode_int(&in, 0, setup->board->cell_count - 1);
        state->players[seat].score = (int)decode_int(&in, 0, SCORE_MAX);
    }
    state->playing = (seat_set)decode_uint(&in, seat_bit(setup->seat_count) - 1);
    state->drafting = (seat_set)decode_uint(&in, state->playing);
    state->round = (int)decode_int(&in, 1, setup->max_rounds);
    state->turn = (int)decode_int(&in, NOBODY, setup->seat_count - 1);
    state->actions_taken = (int)decode_int(&in, 0, setup->actions_a_turn - 1);
    return decode_state_end(&in, error) && check_invariants(setup, state, error);
}

static seat_set seats_playing(const void *any_setup, const void *any_state)
{
    return ((const struct state *)any_state)->playing;
}

static void evaluate(const void *any_setup, const void *any_state, int scores[SEATS_MAX])
{
    const struct state *state = any_state;
    for (int seat = 0; seat < PLAYERS_MAX; seat++)
        scores[seat] = state->players[seat].score;
}

const struct ruleset sample_ruleset = {
    .id = "sample",
    .version = 1,
    .rank = 1,
    .name = "Sample",
    .summary = "Play cards, roll a die and step about a yard, for the highest score.",
    .timeout_summary = "The server ends the turn.",
    .rules_page = &sample_rules_page,
    .data = &sample_data,
    .min_seats = 1,
    .max_seats = PLAYERS_MAX,
    .options = sample_options,
    .action_kinds = kinds,
    .action_size = sizeof(struct action),
    .maps = &sample_maps,
    .define_setup = sample_define_setup,
    .load_setup = sample_load_setup,
    .free_setup = sample_free_setup,
    .state_size = sizeof(struct state),
    .start = sample_start,
    .parse_action = parse_action,
    .write_action = write_action,
    .apply = sample_apply,
    .walk_legal = sample_walk_legal,
    .write_obstacles = sample_write_obstacles,
    .seats_to_move = sample_seats_to_move,
    .seats_playing = seats_playing,
    .result = sample_result,
    .resign = sample_resign,
    .write_setup = write_setup,
    .write_state = write_state,
    .write_event = write_event,
    .redeal = sample_redeal,
    .evaluate = evaluate,
    .encode = encode,
    .decode = decode,
    .check_invariants = check_invariants,
};
SHELVE(sample_ruleset)
