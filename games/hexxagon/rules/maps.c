#include "games/hexxagon/rules/maps.h"

#include "common/base/json_fields.h"

static const char *const seat_values[] = {"0", "1", "2", NULL};

void hexx_add_piece(struct board_cell *cell, const char *type, int seat)
{
    parameters_set(&elements_add(&cell->elements, type)->parameters, "seat", seat_values[seat]);
}

void hexx_place_pieces(const struct board *board, const struct layout *layout, int seat_count,
                       struct state *state)
{
    bool has_own_start =
        seat_count == PLAYERS_MAX &&
        board_find_element(board, PLACE_CELL, ELEMENT_PIECE_OF_THREE, 0) != NOWHERE;
    for (int cell = 0; cell < layout->cell_count; cell++) {
        const struct element *piece =
            elements_find(&board->cells[layout->on_board[cell]].elements,
                          has_own_start ? ELEMENT_PIECE_OF_THREE : ELEMENT_PIECE);
        const char *value = piece ? parameters_get(&piece->parameters, "seat") : NULL;
        int seat = value ? words_find(seat_values, value) : -1;
        if (seat >= 0 && seat < seat_count)
            bits_add(state->pieces[seat], cell);
    }
}

static struct problem_site site_of(const struct board *board, int cell)
{
    return problem_site_on(board, (struct board_place){PLACE_CELL, cell});
}

static void check_holes(const struct board *board, struct problems *problems)
{
    for (int i = 0; i < board->cell_count; i++) {
        if (hexx_is_hole(&board->cells[i]) && board->cells[i].elements.count > 1)
            problems_add(problems, SEVERITY_ERROR, site_of(board, i),
                         "A piece cannot start in a hole.");
    }
}

static void check_start(const struct board *board, const struct layout *layout, int seat_count,
                        struct problems *problems)
{
    struct state start = {0};
    uint64_t reached[WORDS_MAX] = {0};
    const char *game = seat_count == PLAYERS_MAX ? "With three players" : "With two players";
    int pieces = 0;
    hexx_place_pieces(board, layout, seat_count, &start);
    for (int seat = 0; seat < seat_count; seat++) {
        if (state_count(&start, seat) == 0)
            problems_add(problems, SEVERITY_ERROR, NO_SITE, "%s, player %d needs a piece.", game,
                         seat + 1);
        pieces += state_count(&start, seat);
        for (int word = 0; word < WORDS_MAX; word++)
            reached[word] |= start.pieces[seat][word];
    }
    if (problems->error_count > 0)
        return;

    hexx_layout_spread(layout, reached, true);
    int unreached = 0;
    int first = NOWHERE;
    for (int cell = 0; cell < layout->cell_count; cell++) {
        if (!bits_have(reached, cell) && unreached++ == 0)
            first = layout->on_board[cell];
    }
    if (pieces + unreached == layout->cell_count)
        problems_add(problems, SEVERITY_ERROR, NO_SITE, "%s, nobody has a first move.", game);
    else if (unreached > 0)
        problems_warn(problems, site_of(board, first),
                      "%s, no piece can ever reach this cell (%d in all). A jump crosses a hole, "
                      "but not a cell that is cut out.",
                      game, unreached);
}

static bool is_meant_for_three(const struct board *board, const struct layout *layout)
{
    struct state start = {0};
    hexx_place_pieces(board, layout, PLAYERS_MAX, &start);
    return state_count(&start, PLAYERS_MAX - 1) > 0 ||
           board_find_element(board, PLACE_CELL, ELEMENT_PIECE_OF_THREE, 0) != NOWHERE;
}

static void check(const struct map_document *map, struct problems *problems)
{
    struct layout layout = {0};
    check_holes(map->board, problems);
    if (hexx_layout_compile(&layout, map->board, problems)) {
        check_start(map->board, &layout, PLAYERS_MIN, problems);
        if (is_meant_for_three(map->board, &layout))
            check_start(map->board, &layout, PLAYERS_MAX, problems);
    }
    hexx_layout_free(&layout);
}

static const struct parameter_choice seat_choices[] = {
    {"0", "Player 1", "#c43c2e"},
    {"1", "Player 2", "#2a6cc0"},
    {"2", "Player 3", "#ebb52a"},
    {0},
};

static const struct parameter_spec piece_parameters[] = {
    {"seat", "Owner", PARAMETER_CHOICE, .choices = seat_choices, .initial = "0", .required = true},
    {0},
};

static const struct element_spec elements[] = {
    {.type = ELEMENT_PIECE,
     .title = "Piece",
     .description = "Where a player starts. A game for two leaves out the pieces of player 3.",
     .places = ON_CELLS,
     .parameters = piece_parameters,
     .colour = "#c43c2e"},
    {.type = ELEMENT_HOLE,
     .title = "Hole",
     .description = "No piece may stand here, but a jump may cross it.",
     .places = ON_CELLS,
     .colour = "#3a3f4a",
     .fills = true},
    {.type = ELEMENT_PIECE_OF_THREE,
     .title = "Piece for three",
     .description = "If there are any, a game for three starts with these pieces instead.",
     .places = ON_CELLS,
     .parameters = piece_parameters,
     .colour = "#c43c2e",
     .picture = "M8 7v10M12 7v10M16 7v10"},
    {0},
};

const struct map_spec hexx_map_spec = {
    .kind = MAP_BOARD,
    .cells_max = CELLS_MAX,
    .elements = elements,
    .blank_tiling = "hex",
    .blank_size = 6,
    .check = check,
};
