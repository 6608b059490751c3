#include "games/hexxagon/rules/definition.h"

#include "common/base/json_fields.h"
#include "common/base/memory.h"
#include "games/hexxagon/rules/boards.h"
#include "games/hexxagon/rules/engine/engine.h"
#include "games/hexxagon/rules/maps.h"
#include "games/hexxagon/rules/notation.h"
#include "games/hexxagon/rules/play.h"

static const struct option_choice hexxagon_maps[] = {
    {"classic", "Classic hexagon"}, {"arrows", "Arrow islands"},    {"rosette", "Rosette"},
    {"cairo", "Cairo pentagons"},   {ATAXX_BOARD, "Ataxx squares"}, {0},
};

static const struct option_choice stuck_choices[] = {
    {"pass", "They pass"},
    {"fill", "The other takes the empty cells"},
    {0},
};

const struct option_spec hexx_options[HEXX_OPTION_COUNT + 1] = {
    {"map", "Board", "Where you play.", OPTION_CHOICE, .choices = hexxagon_maps},
    {"stuck", "When a player cannot move", "With three players, they always pass.", OPTION_CHOICE,
     .choices = stuck_choices},
    {"fen", "Starting position",
     "For two players on the Ataxx squares, such as x5o/7/2-1-2/7/2-1-2/7/o5x x 0 1. "
     "Leave it empty for the usual start.",
     OPTION_TEXT, .max = FEN_LENGTH_MAX},
};

struct options {
    const char *map;
    const char *fen;
    int fills;
};

static bool read_options(const cJSON *object, int seat_count, struct options *options,
                         struct error *error)
{
    static const char *const keys[] = {"map", "stuck", "fen", NULL};
    static const char *const stuck_values[] = {"pass", "fill", NULL};
    if (!json_check_object(object, "\"options\"", keys, error) ||
        !json_require_string(object, "map", &options->map, error) ||
        !json_require_choice(object, "stuck", stuck_values, &options->fills, error) ||
        !json_require_string(object, "fen", &options->fen, error))
        return false;
    if (*options->fen && strcmp(options->map, ATAXX_BOARD) != 0)
        return error_invalid(error, FEN_FIELD, "\"fen\" is only for the Ataxx squares.");
    if (*options->fen && seat_count != 2)
        return error_refuse_at(error, FEN_FIELD, "wrongSeatCount",
                               "A game from a \"fen\" needs 2 seats, not %d.", seat_count);
    return true;
}

// The board carries the pieces, so the FEN is read once, here.
bool hexx_define_setup(const struct ruleset *ruleset, const cJSON *given,
                       const struct map_document *map, int seat_count, struct json_writer *json,
                       struct error *error)
{
    struct options options = {.fen = ""};
    struct fen fen = {.move_number = 1};
    if (!read_options(given, seat_count, &options, error) ||
        (*options.fen && !hexx_fen_read(options.fen, &fen, error)))
        return false;
    struct board *built = map ? NULL : hexx_board_named(options.map, error);
    if (!map && !built)
        return false;
    if (built && *options.fen)
        hexx_fen_arrange(&fen, built);

    json_object_begin(json);
    json_key(json, "options");
    json_tree(json, given);
    json_field_int(json, "seatCount", seat_count);
    json_field_int(json, "turn", fen.turn);
    json_field_int(json, "moveClock", fen.move_clock);
    json_field_int(json, "moveNumber", fen.move_number);
    json_key(json, "board");
    board_write(map ? map->board : built, 0, json);
    json_object_end(json);
    board_free(built);
    return true;
}

static bool check_room(const struct hexx_setup *setup, struct error *error)
{
    for (int seat = 0; seat < setup->seat_count; seat++) {
        if (state_count(&setup->start, seat) == 0)
            return error_refuse_at(error, "options.map", "wrongSeatCount",
                                   "This board has no piece for player %d of %d.", seat + 1,
                                   setup->seat_count);
    }
    return true;
}

static void describe(struct hexx_setup *setup, const cJSON *options, const struct board *board)
{
    struct json_writer json = {.out = &setup->description};
    json_object_begin(&json);
    json_key(&json, "options");
    json_tree(&json, options);
    json_field_int(&json, "seatCount", setup->seat_count);
    json_field_int(&json, "moveClockLimit", MOVE_CLOCK_LIMIT);
    json_key(&json, "board");
    board_write(board, 0, &json);
    json_object_end(&json);
}

static void keep_ids(struct hexx_setup *setup, const struct board *board)
{
    setup->id_count = board->cell_count;
    setup->ids = memory_zeroed((size_t)board->cell_count * sizeof *setup->ids);
    for (int i = 0; i < board->cell_count; i++)
        memcpy(setup->ids[i], board->cells[i].id, strlen(board->cells[i].id));
}

static bool load_board(struct hexx_setup *setup, const cJSON *definition, struct error *error)
{
    struct problems problems = {0};
    struct board *board = board_read(json_get(definition, "board"), &problems);
    if (board && hexx_layout_compile(&setup->layout, board, &problems)) {
        hexx_place_pieces(board, &setup->layout, setup->seat_count, &setup->start);
        keep_ids(setup, board);
        describe(setup, json_get(definition, "options"), board);
    }
    bool loaded = problems_pass(&problems, error);
    problems_free(&problems);
    board_free(board);
    return loaded;
}

static bool load(struct hexx_setup *setup, const cJSON *definition, struct error *error)
{
    static const char *const keys[] = {"options",    "seatCount", "turn", "moveClock",
                                       "moveNumber", "board",     NULL};
    struct state *start = &setup->start;
    struct options options = {.map = "", .fen = ""};
    if (!json_check_object(definition, "A setup", keys, error) ||
        !json_require_int(definition, "seatCount", PLAYERS_MIN, PLAYERS_MAX, &setup->seat_count,
                          error) ||
        !read_options(json_get(definition, "options"), setup->seat_count, &options, error) ||
        !json_require_int(definition, "turn", 0, setup->seat_count - 1, &start->turn, error) ||
        !json_require_int(definition, "moveClock", 0, MOVE_CLOCK_LIMIT, &start->move_clock,
                          error) ||
        !json_require_int(definition, "moveNumber", 1, MOVE_NUMBER_MAX, &start->move_number,
                          error) ||
        !load_board(setup, definition, error))
        return false;
    // A FEN may give a game that is over already.
    if (!*options.fen && !check_room(setup, error))
        return false;
    setup->fills = options.fills && setup->seat_count == 2;
    setup->has_fen = strcmp(options.map, ATAXX_BOARD) == 0 && setup->seat_count == 2 &&
                     setup->id_count == FEN_CELLS;
    hexx_settle(setup, start, &(struct effects){0});
    return true;
}

void *hexx_load_setup(const struct ruleset *ruleset, const cJSON *definition, struct error *error)
{
    struct hexx_setup *setup = memory_zeroed(sizeof *setup);
    if (load(setup, definition, error))
        return setup;
    hexx_free_setup(setup);
    return NULL;
}

void hexx_free_setup(void *any_setup)
{
    struct hexx_setup *setup = any_setup;
    hexx_layout_free(&setup->layout);
    free(setup->ids);
    buffer_free(&setup->description);
    free(setup);
}
