#include "games/hexxagon/rules/boards.h"

#include "common/base/json_fields.h"
#include "common/base/memory.h"
#include "common/board/hex.h"
#include "common/board/tiling.h"
#include "common/game_kit.h"
#include "games/hexxagon/rules/maps.h"

extern const struct asset_set hexxagon_data;

enum {
    SIZE_MOST = 17 // the hexes within this radius are fewer than CELLS_MAX
};

static struct board *cut_hexes(int radius)
{
    struct hex hexes[CELLS_MAX];
    int count = 0;
    for (int q = -radius; q <= radius; q++) {
        for (int r = -radius; r <= radius; r++) {
            if (abs(q + r) <= radius)
                hexes[count++] = (struct hex){q, r};
        }
    }
    return hex_make_board("", hexes, count, HEX_FLAT);
}

// In a FEN's order, named as in chess, and with diagonals as neighbours.
static struct board *cut_squares(int side)
{
    struct board *board = board_create("", side * side);
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            struct point corners[] = {{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}};
            char id[] = {(char)('a' + x), (char)('0' + side - y), '\0'};
            int cell = board_add_cell(board, id, (struct polygon){corners, COUNT_OF(corners)});
            if (y > 0 && x > 0)
                board_join_cells(board, cell, cell - side - 1);
            if (y > 0 && x < side - 1)
                board_join_cells(board, cell, cell - side + 1);
        }
    }
    board->center = side * side / 2;
    return board;
}

static struct board *cut(const cJSON *recipe, struct error *error)
{
    const char *name = "";
    int radius = 0;
    int side = 0;
    if (!json_require_string(recipe, "tiling", &name, error) ||
        !json_read_int(recipe, "radius", 1, SIZE_MOST, &radius, error) ||
        !json_read_int(recipe, "side", 1, 9, &side, error))
        return NULL;
    if (strcmp(name, "hex") == 0)
        return cut_hexes(radius);
    if (strcmp(name, "square") == 0)
        return cut_squares(side);
    struct tiling *tiling = tiling_named(name);
    if (!tiling) {
        error_format(error, ERROR_INTERNAL, "There is no tiling \"%s\".", name);
        return NULL;
    }
    struct board *board = radius ? tiling_cut_radius(tiling, radius, CELLS_MAX, error)
                                 : tiling_cut_repeats(tiling, side, side, CELLS_MAX, error);
    free(tiling);
    return board;
}

static bool lists(const cJSON *ids, const char *id)
{
    const cJSON *entry;
    cJSON_ArrayForEach (entry, ids) {
        if (cJSON_IsString(entry) && strcmp(entry->valuestring, id) == 0)
            return true;
    }
    return false;
}

// The index of the list that has the id, or -1.
static int find_list(const cJSON *groups, const char *id)
{
    for (int i = 0; i < cJSON_GetArraySize(groups); i++) {
        if (lists(cJSON_GetArrayItem(groups, i), id))
            return i;
    }
    return -1;
}

static void furnish(struct board_cell *cell, const cJSON *recipe)
{
    const cJSON *islands = json_get(recipe, "islands");
    int seat = find_list(json_get(recipe, "pieces"), cell->id);
    int seat_of_three = find_list(json_get(recipe, "piecesOfThree"), cell->id);
    if (lists(json_get(recipe, "holes"), cell->id) || (islands && find_list(islands, cell->id) < 0))
        elements_add(&cell->elements, ELEMENT_HOLE);
    if (seat >= 0)
        hexx_add_piece(cell, ELEMENT_PIECE, seat);
    if (seat_of_three >= 0)
        hexx_add_piece(cell, ELEMENT_PIECE_OF_THREE, seat_of_three);
}

struct board *hexx_board_named(const char *name, struct error *error)
{
    cJSON *recipes = data_file_parse(&hexxagon_data, "boards.json", error);
    const cJSON *recipe = json_get(recipes, name);
    struct board *board = recipes && json_require(recipes, name, error) ? cut(recipe, error) : NULL;
    if (board) {
        board_rename(board, name);
        for (int i = 0; i < board->cell_count; i++)
            furnish(&board->cells[i], recipe);
    }
    cJSON_Delete(recipes);
    return board;
}
