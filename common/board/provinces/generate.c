#include "common/board/provinces/generate.h"

#include <ctype.h>
#include <stdio.h>

#include "common/board/arrays.h"
#include "common/board/provinces/land.h"
#include "common/board/provinces/painted.h"

#define ASPECT 1.4

enum {
    CELLS_A_PLOT = 20,
    CELLS_WANTED_MAX = 1900, // so that the painted board is a file of under 1 MB
    ATTEMPTS_MAX = 30,
    LEAST_STRENGTH = 2,
    NAME_SIZE = 24
};

static const char *const first_parts[MAP_SEAS_MAX] = {
    "Alder", "Amber", "Ash",  "Bram",  "Cold",  "Crane", "Dun",  "Elder", "Ember", "Fern", "Frost",
    "Gale",  "Grey",  "Hart", "Hazel", "Heron", "Iron",  "Lark", "Mist",  "North", "Oak",  "Otter",
    "Pike",  "Raven", "Reed", "Rook",  "Salt",  "Storm", "Tarn", "Thorn", "Wolf",  "Wren"};
static const char *const last_parts[] = {"by",   "combe", "dale", "fell", "ford", "gate", "holm",
                                         "mead", "moor",  "side", "stow", "vale", "wick"};

// The two lists' lengths and these steps share no factor, so no name comes twice.
static void name_plot(const struct plot *plot, int index, int start, char name[NAME_SIZE])
{
    const int first_step = 11;
    const int last_step = 5;
    int number = start + (plot->water ? plot->sea : index);
    snprintf(name, NAME_SIZE, "%s%s", first_parts[number * first_step % MAP_SEAS_MAX],
             plot->water ? " Sea" : last_parts[number * last_step % (int)COUNT_OF(last_parts)]);
}

static void paint_cell(struct board_cell *cell, const struct plot *plot, const char *name)
{
    struct parameters *parameters =
        &elements_add(&cell->elements, plot->water ? "sea" : "province")->parameters;
    char key[NAME_SIZE] = "";
    for (size_t i = 0; name[i]; i++)
        key[i] = (char)(name[i] == ' ' ? '-' : tolower((unsigned char)name[i]));
    parameters_set(parameters, "key", key);
    parameters_set(parameters, "name", name);
    if (plot->water)
        return;
    int strength = LEAST_STRENGTH + plot->rugged + (plot->resource == RESOURCE_ARMY);
    parameters_set(parameters, "resource", region_resource_keys[plot->resource]);
    parameters_set(parameters, "strength", (const char[]){(char)('0' + strength), '\0'});
    if (plot->rugged)
        parameters_set(parameters, "rugged", "true");
}

static void paint(const struct land *land)
{
    struct board *board = land->board;
    int start = quick_below(land->rng, MAP_SEAS_MAX * (int)COUNT_OF(last_parts));
    for (int i = 0; i < board->cell_count; i++) {
        const struct plot *plot = &land->plots[land->owners[i]];
        char name[NAME_SIZE];
        name_plot(plot, land->owners[i], start, name);
        elements_clear(&board->cells[i].elements);
        paint_cell(&board->cells[i], plot, name);
    }
    for (int i = 0; i < board->border_count; i++) {
        struct board_border *border = &board->borders[i];
        elements_clear(&border->elements);
        if (border->cells[1] == NOWHERE)
            continue;
        int crossing =
            land->crossings[land->owners[border->cells[0]]][land->owners[border->cells[1]]];
        if (crossing == CROSSING_HILLS || crossing == CROSSING_MOUNTAINS)
            elements_add(&border->elements, crossing_keys[crossing]);
    }
}

// An island may come out beyond the reach of any ship.
static bool is_playable(const struct board *board)
{
    struct problems problems = {0};
    province_map_free(province_map_from_board(board, &problems, NULL));
    bool playable = problems.count == 0;
    problems_free(&problems);
    return playable;
}

static bool attempt(struct board *board, struct quick_rng *rng, int plot_count, int province_count)
{
    struct land *land = memory_zeroed(sizeof *land);
    land->board = board;
    land->rng = rng;
    land->owners = ARRAY_ZEROED(int, board->cell_count);
    land->plot_count = plot_count;
    land_divide(land);
    bool flooded = land_flood(land, province_count);
    if (flooded) {
        land_furnish(land);
        paint(land);
    }
    free(land->owners);
    free(land);
    return flooded && is_playable(board);
}

static int plots_for(int province_count)
{
    return province_count * 3 / 2 + 8;
}

static bool check_count(int province_count, struct error *error)
{
    return (province_count >= MAP_PROVINCES_MIN && province_count <= MAP_PROVINCES_MAX) ||
           error_set(error, ERROR_INVALID_FIELD, "A map has %d to %d provinces.", MAP_PROVINCES_MIN,
                     MAP_PROVINCES_MAX);
}

bool provinces_paint(struct board *board, int province_count, uint64_t seed, struct error *error)
{
    if (!check_count(province_count, error))
        return false;
    int plot_count = plots_for(province_count);
    if (board->cell_count < plot_count)
        return error_set(error, ERROR_INVALID_FIELD,
                         "%d provinces and their seas need %d cells, and the board has %d.",
                         province_count, plot_count, board->cell_count);
    struct quick_rng rng = {seed};
    for (int i = 0; i < ATTEMPTS_MAX; i++) {
        if (attempt(board, &rng, plot_count, province_count))
            return true;
    }
    return error_set(error, ERROR_INVALID_FIELD,
                     "The board is too narrow for %d provinces and their seas.", province_count);
}

struct board *provinces_generate(const struct tiling *tiling, int province_count, uint64_t seed,
                                 struct error *error)
{
    if (!check_count(province_count, error))
        return NULL;
    int cell_count = plots_for(province_count) * CELLS_A_PLOT;
    struct board *board = tiling_cut_oblong(
        tiling, cell_count < CELLS_WANTED_MAX ? cell_count : CELLS_WANTED_MAX, ASPECT, error);
    if (board && provinces_paint(board, province_count, seed, error))
        return board;
    board_free(board);
    return NULL;
}
