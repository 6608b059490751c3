// A scripted game's definition: its seat count, its options and its board.
#include <assert.h>
#include <stdio.h>

#include "common/base/json_fields.h"
#include "common/base/json_reader.h"
#include "common/board/tiling.h"
#include "common/script/position.h"

enum {
    CELLS_MAX = 1024,
    SQUARES_ACROSS_MAX = 256
};

static struct board *read_board(const cJSON *file, struct error *error)
{
    struct problems problems = {0};
    struct board *board = board_read(file, &problems);
    problems_pass(&problems, error);
    problems_free(&problems);
    return board;
}

static struct board *read_board_file(const struct script *script, const char *path,
                                     struct error *error)
{
    struct bytes text = assets_find(&script->files, path)->content;
    cJSON *file = json_parse(text.data, text.size, error);
    struct board *board = file ? read_board(file, error) : NULL;
    cJSON_Delete(file);
    return board;
}

// As on a chessboard.
static void name_squares(struct board *board, int across, int down)
{
    for (int cell = 0; cell < board->cell_count; cell++) {
        char name[16];
        snprintf(name, sizeof name, "%c%d", 'a' + cell % across, down - cell / across);
        free(board->cells[cell].id);
        board->cells[cell].id = memory_copy_text(name);
    }
}

static struct board *cut_board(const cJSON *declared, struct error *error)
{
    const char *name = json_get(declared, "tiling")->valuestring;
    int known;
    if (!words_choose(tiling_names, "tiling", name, &known, error))
        return NULL;
    struct tiling *tiling = tiling_named(name);
    const cJSON *radius = json_get(declared, "radius");
    int across = radius ? 0 : json_get(declared, "across")->valueint;
    int down = radius ? 0 : json_get(declared, "down")->valueint;
    struct board *board = radius ? tiling_cut_radius(tiling, radius->valueint, CELLS_MAX, error)
                                 : tiling_cut_repeats(tiling, across, down, CELLS_MAX, error);
    if (board && !radius && strcmp(name, "square") == 0 && across <= 'z' - 'a' + 1)
        name_squares(board, across, down);
    free(tiling);
    return board;
}

struct board *setup_make_board(const struct script *script, const cJSON *declared,
                               struct error *error)
{
    const cJSON *file = json_get(declared, "file");
    return file ? read_board_file(script, file->valuestring, error) : cut_board(declared, error);
}

static const cJSON *find_board(const struct script *script, const cJSON *options)
{
    const cJSON *key = json_get(options, "map");
    const cJSON *declared;
    cJSON_ArrayForEach (declared, json_get(script->declaration, "boards")) {
        if (!key || cJSON_Compare(key, json_get(declared, "key"), true))
            return declared;
    }
    return NULL;
}

bool script_define_setup(const struct ruleset *ruleset, const cJSON *options,
                         const struct map_document *map, int seat_count, struct json_writer *json,
                         struct error *error)
{
    const cJSON *declared = map ? NULL : find_board(ruleset->script, options);
    struct board *made = declared ? setup_make_board(ruleset->script, declared, error) : NULL;
    if (declared && !made)
        return false;
    json_object_begin(json);
    json_field_int(json, "seatCount", seat_count);
    json_field_object(json, "options");
    for (const cJSON *option = options->child; option; option = option->next) {
        // A saved map's id would tell anyone where to find it, and keep equal setups apart.
        if (map && strcmp(option->string, "map") == 0)
            continue;
        json_key(json, option->string);
        json_tree(json, option);
    }
    json_object_end(json);
    if (map || made) {
        json_key(json, "board");
        board_write(map ? map->board : made, 0, json);
    }
    json_object_end(json);
    if (made)
        board_free(made);
    return true;
}

// As the script sees it. A rematch has the options of an older version, and what no longer suits
// takes its default.
static cJSON *load_option(const struct option_spec *spec, const cJSON *declared, const cJSON *given)
{
    if (spec->type == OPTION_INTEGER) {
        bool suits = given && cJSON_IsNumber(given) && given->valueint >= spec->min &&
                     given->valueint <= spec->max;
        return cJSON_CreateNumber(suits ? given->valueint : spec->fallback);
    }
    const struct option_choice *chosen = spec->choices;
    for (const struct option_choice *choice = spec->choices; choice->value; choice++) {
        if (given && cJSON_IsString(given) && strcmp(choice->value, given->valuestring) == 0)
            chosen = choice;
    }
    const char *value = chosen->value;
    assert(value);
    return json_get(declared, "isFlag") ? cJSON_CreateBool(strcmp(value, "yes") == 0)
                                        : cJSON_CreateString(value);
}

static void load_options(struct script_setup *setup, const cJSON *given)
{
    const struct script *script = setup->script;
    const cJSON *declared = json_get(script->declaration, "options")->child;
    setup->options = memory_require(cJSON_CreateObject());
    for (const struct option_spec *spec = script->ruleset.options; spec->key;
         spec++, declared = declared->next) {
        const cJSON *value = cJSON_IsObject(given) ? json_get(given, spec->key) : NULL;
        if (value || strcmp(spec->key, "map") != 0)
            cJSON_AddItemToObject(setup->options, spec->key,
                                  memory_require(load_option(spec, declared, value)));
    }
}

int setup_cell_at(const struct script_setup *setup, int64_t column, int64_t row)
{
    if (column < 1 || column > setup->corner.column || row < 1 || row > setup->corner.row)
        return NOWHERE;
    return setup->grid[(row - 1) * setup->corner.column + column - 1];
}

// Leaves them unnumbered if they lie too far apart.
static void number_squares(struct script_setup *setup)
{
    const struct board *board = setup->board;
    struct point corners[CELL_SIDES_MAX];
    struct box first = polygon_box(board_polygon(board, 0, corners));
    struct box all = board_box(board);
    double side = first.max.x - first.min.x;
    double across = round((all.max.x - all.min.x) / side);
    double down = round((all.max.y - all.min.y) / side);
    if (!(across >= 1 && across <= SQUARES_ACROSS_MAX && down >= 1 && down <= SQUARES_ACROSS_MAX))
        return;
    setup->corner = (struct square){(int)across, (int)down};
    setup->squares = memory_zeroed((size_t)board->cell_count * sizeof *setup->squares);
    size_t size = (size_t)(across * down) * sizeof *setup->grid;
    setup->grid = memset(memory_zeroed(size), NOWHERE, size);
    for (int cell = 0; cell < board->cell_count; cell++) {
        struct point center = board->cells[cell].center;
        int column = (int)fmax(0, fmin(across - 1, (center.x - all.min.x) / side));
        int row = (int)fmax(0, fmin(down - 1, (all.max.y - center.y) / side));
        setup->squares[cell] = (struct square){column + 1, row + 1};
        setup->grid[row * setup->corner.column + column] = cell;
    }
}

static void join_diagonals(struct script_setup *setup)
{
    for (int cell = 0; cell < setup->board->cell_count; cell++) {
        struct square at = setup->squares[cell];
        for (int aside = -1; aside <= 1; aside += 2) {
            int other = setup_cell_at(setup, at.column + aside, at.row + 1);
            if (other != NOWHERE && other != cell)
                board_join_cells(setup->board, cell, other);
        }
    }
}

static bool load_board(struct script_setup *setup, const cJSON *definition, struct error *error)
{
    const struct script *script = setup->script;
    const cJSON *declared = json_get(script->declaration, "boards")->child;
    const cJSON *file = json_get(definition, "board");
    if (!declared)
        return true;
    // An older version may have had none.
    if (!(setup->board =
              file ? read_board(file, error) : setup_make_board(script, declared, error)))
        return false;
    setup->holder_count = place_holder(setup->board, PLACE_NODE, setup->board->node_count);
    if (setup->board->cell_count > CELLS_MAX || setup->holder_count > HOLDER_OUT)
        return error_invalid(error, "board",
                             "A board may have up to %d cells, and %d places in all.", CELLS_MAX,
                             HOLDER_OUT - FIRST_PLACE);
    if (setup->board->tiles.shape == TILES_SQUARE)
        number_squares(setup);
    if (setup->squares && cJSON_IsTrue(json_get(script->declaration, "diagonals")))
        join_diagonals(setup);
    return true;
}

void *script_load_setup(const struct ruleset *ruleset, const cJSON *definition, struct error *error)
{
    struct script_setup *setup = memory_zeroed(sizeof *setup);
    setup->script = ruleset->script;
    setup->holder_count = FIRST_PLACE;
    if (json_require_int(definition, "seatCount", ruleset->min_seats, ruleset->max_seats,
                         &setup->seat_count, error) &&
        load_board(setup, definition, error)) {
        load_options(setup, json_get(definition, "options"));
        return setup;
    }
    script_free_setup(setup);
    return NULL;
}

void script_free_setup(void *any_setup)
{
    struct script_setup *setup = any_setup;
    cJSON_Delete(setup->options);
    if (setup->board)
        board_free(setup->board);
    free(setup->squares);
    free(setup->grid);
    free(setup);
}
