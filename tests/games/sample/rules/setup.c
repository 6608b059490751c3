// Options and boards, and the setup that they give.
#include "common/base/json_fields.h"
#include "common/base/memory.h"
#include "tests/games/sample/rules/game.h"

const struct option_spec sample_options[] = {
    {"map", "Map", "The board.", OPTION_CHOICE,
     .choices = (const struct option_choice[]){{"yard", "Yard"}, {0}}},
    {"setup", "Cards", "How the game opens.", OPTION_CHOICE,
     .choices =
         (const struct option_choice[]){
             {"deal", "Dealt"}, {"draft", "Drafted"}, {"none", "No cards and no die"}, {0}}},
    {"maxRounds", "Rounds", "How long the game is.", OPTION_INTEGER, .min = 1, .max = ROUNDS_MAX,
     .fallback = 40},
    {"actions", "Actions a turn", "When the turn passes.", OPTION_INTEGER, .min = 1,
     .max = ACTIONS_MAX, .fallback = ACTIONS_MAX},
    {"headStart", "Head start", "Each seat's first score, as a digit.", OPTION_TEXT,
     .max = PLAYERS_MAX},
    {0},
};

static const struct element_spec elements[] = {
    {"home", "Home", "Where a pawn begins.", ON_CELLS, .colour = "#2a6cc0",
     .picture = "M5 20V10l7-6 7 6v10Z"},
    {"fence", "Fence", "No pawn crosses it.", ON_BORDERS, .colour = "#4d7d57"},
    // Many of them make a large state and a long legal list.
    {"gate", "Gate", "A pawn may jump to it from anywhere.", ON_CELLS, .colour = "#c43c2e"},
    {"cache", "Cache", "Players are not shown it, and it does nothing.", ON_CELLS, .hidden = true,
     .colour = "#ebb52a"},
    {0},
};

static void check_map(const struct map_document *map, struct problems *problems)
{
    const struct board *board = map->board;
    if (board_find_element(board, PLACE_CELL, "home", 0) == NOWHERE)
        problems_add(problems, SEVERITY_ERROR, NO_SITE, "A board needs a home for each player.");
    for (int cell = 0; cell < board->cell_count; cell++) {
        const struct elements *here = &board->cells[cell].elements;
        struct problem_site site = problem_site_on(board, (struct board_place){PLACE_CELL, cell});
        if (elements_find(here, "home") && board->cells[cell].neighbour_count == 0)
            problems_add(problems, SEVERITY_ERROR, site, "No way leads from this home.");
        if (elements_find(here, "home") && elements_find(here, "cache"))
            problems_warn(problems, site, "This cache is under a home.");
    }
}

const struct map_spec sample_maps = {
    .kind = MAP_BOARD,
    .cells_max = 2048,
    .elements = elements,
    .blank_tiling = "square",
    .blank_size = 6,
    .check = check_map,
};

bool sample_define_setup(const struct ruleset *ruleset, const cJSON *options,
                         const struct map_document *map, int seat_count, struct json_writer *json,
                         struct error *error)
{
    json_object_begin(json);
    json_field_int(json, "seatCount", seat_count);
    for (const struct option_spec *spec = sample_options + 1; spec->key; spec++) {
        json_key(json, spec->key);
        json_tree(json, json_get(options, spec->key));
    }
    if (map) {
        json_key(json, "board");
        board_write(map->board, BOARD_WITH_HIDDEN, json);
    } else if (!data_file_copy(&sample_data, "yard.json", "board", json, error)) {
        return false;
    }
    json_object_end(json);
    return true;
}

static bool load_head_start(struct sample_setup *setup, const cJSON *from, struct error *error)
{
    char *digits = setup->head_start;
    if (!read_fixed_text(from, "headStart", digits, sizeof setup->head_start, error))
        return false;
    return strspn(digits, "0123456789") == strlen(digits) ||
           error_invalid(error, "options.headStart", "\"headStart\" takes only digits.");
}

static bool load_board(struct sample_setup *setup, const cJSON *file, struct error *error)
{
    struct problems problems = {0};
    setup->board = board_read(file, &problems);
    bool is_sound = problems_pass(&problems, error);
    problems_free(&problems);
    for (int seat = 0, cell = NOWHERE; is_sound && seat < setup->seat_count; seat++) {
        cell = setup->homes[seat] = board_find_element(setup->board, PLACE_CELL, "home", cell + 1);
        if (cell == NOWHERE)
            return error_refuse_at(error, "options.map", "wrongSeatCount",
                                   "This board has homes for %d, not for %d.", seat,
                                   setup->seat_count);
    }
    return is_sound;
}

void *sample_load_setup(const struct ruleset *ruleset, const cJSON *definition, struct error *error)
{
    static const char *const openings[] = {"deal", "draft", "none", NULL};
    struct sample_setup *setup = memory_zeroed(sizeof *setup);
    if (json_require_int(definition, "seatCount", 1, PLAYERS_MAX, &setup->seat_count, error) &&
        json_require_choice(definition, "setup", openings, &setup->opening, error) &&
        json_require_int(definition, "maxRounds", 1, ROUNDS_MAX, &setup->max_rounds, error) &&
        json_require_int(definition, "actions", 1, ACTIONS_MAX, &setup->actions_a_turn, error) &&
        load_head_start(setup, definition, error) && json_require(definition, "board", error) &&
        load_board(setup, json_get(definition, "board"), error))
        return setup;
    sample_free_setup(setup);
    return NULL;
}

void sample_free_setup(void *any_setup)
{
    struct sample_setup *setup = any_setup;
    if (setup->board)
        board_free(setup->board);
    free(setup);
}
