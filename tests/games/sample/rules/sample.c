// Sample as JSON and as bytes, and its ruleset.
#include "common/base/json_fields.h"
#include "tests/games/sample/rules/game.h"

enum {
    FORMAT = 1,
    ALL_CARDS = (2 << CARD_MAX) - 2
};

static int last_cell(const void *setup)
{
    return ((const struct sample_setup *)setup)->board->cell_count - 1;
}

static bool read_id(const void *setup, const cJSON *item, const char *key, int *cell,
                    struct error *error)
{
    if (!json_check_string(item, key, error))
        return false;
    *cell = board_find_cell(((const struct sample_setup *)setup)->board, item->valuestring);
    return *cell != NOWHERE || error_invalid(error, key, "\"%s\" must be a cell's id.", key);
}

static bool write_id(const void *setup, int cell, struct json_writer *json)
{
    json_string(json, ((const struct sample_setup *)setup)->board->cells[cell].id);
    return true;
}

static const struct term cell_id = {TERM_OWN, .read = read_id, .write = write_id};
static const struct term any_cell = {TERM_NUMBER, .highest = last_cell};
static const struct term any_card = {TERM_NUMBER, .min = 1, .max = CARD_MAX};

// clang-format off
static const struct form actions[] = {
    [ACTION_PASS] = {"pass"},
    [ACTION_STEP] = {"step", .fields = HAS({"to", &any_cell, AT(target)})},
    [ACTION_JUMP] = {"jump", .fields = HAS({"gate", &cell_id, AT(target)})},
    [ACTION_PLAY] = {"play", .fields = HAS({"card", &any_card, AT(target)})},
    [ACTION_ROLL] = {"roll"},
    [ACTION_DISCARD] = {"discard", .fields = HAS({"card", &any_card, IS_SECRET, AT(target)})},
    [ACTION_END_TURN] = {"endTurn"},
    {0},
};

static const struct form events[] = {
    [EVENT_PASSED] = {"passed"},
    [EVENT_STEPPED] = {"stepped", .fields = HAS({"to", &any_cell})},
    [EVENT_PLAYED] = {"played", .fields = HAS({"card", &any_card})},
    [EVENT_ROLLED] = {"rolled", .fields = HAS({"pips", &any_number})},
    [EVENT_DISCARDED] = {"discarded", .fields = HAS({"card", &any_card, IS_SECRET})},
    [EVENT_TURN_ENDED] = {"turnEnded", .fields = HAS({"round", &any_number})},
    [EVENT_DREW] = {"drew", .fields = HAS({"card", &any_card, IS_SECRET})},
    {0},
};
// clang-format on

static const struct forms forms = {actions, events, sizeof(struct action)};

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

static void code_state(const void *any_setup, void *any_state, struct codec *codec)
{
    const struct sample_setup *setup = any_setup;
    struct state *state = any_state;
    code_format(codec, FORMAT);
    code_rng(codec, &state->rng);
    for (int seat = 0; seat < setup->seat_count; seat++) {
        CODE_UINT(codec, state->players[seat].hand, ALL_CARDS);
        CODE_INT(codec, state->players[seat].cell, 0, setup->board->cell_count - 1);
        CODE_INT(codec, state->players[seat].score, 0, SCORE_MAX);
    }
    CODE_UINT(codec, state->playing, seat_bit(setup->seat_count) - 1);
    CODE_UINT(codec, state->drafting, state->playing);
    CODE_INT(codec, state->round, 1, setup->max_rounds);
    CODE_INT(codec, state->turn, NOBODY, setup->seat_count - 1);
    CODE_INT(codec, state->actions_taken, 0, setup->actions_a_turn - 1);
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
    .forms = &forms,
    .maps = &sample_maps,
    .define_setup = sample_define_setup,
    .load_setup = sample_load_setup,
    .free_setup = sample_free_setup,
    .state_size = sizeof(struct state),
    .start = sample_start,
    .apply = sample_apply,
    .walk_legal = sample_walk_legal,
    .write_obstacles = sample_write_obstacles,
    .seats_to_move = sample_seats_to_move,
    .seats_playing = seats_playing,
    .result = sample_result,
    .resign = sample_resign,
    .write_setup = write_setup,
    .write_state = write_state,
    .redeal = sample_redeal,
    .evaluate = evaluate,
    .code_state = code_state,
    .check_invariants = check_invariants,
};
SHELVE(sample_ruleset)
