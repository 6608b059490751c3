#include <cJSON.h>

#include "common/base/memory.h"
#include "common/board/svg.h"
#include "tests/unit/board/support.h"

static char *written(const struct board *board, unsigned details)
{
    struct buffer out = {0};
    board_write(board, details, &(struct json_writer){.out = &out});
    return buffer_text(&out);
}

TEST_EACH(a_board_reads_back_as_it_was_written, 12)
{
    const unsigned whole = BOARD_WITH_HIDDEN | BOARD_WITH_EVERY_PLACE;
    struct board *board = cut_repeats(tiling_names[row], 2, 2);
    parameters_set(&elements_add(&board->cells[1].elements, "inn")->parameters, "sign", "\"Ox\"");
    elements_add(&board->borders[5].elements, "wall");
    elements_add(&board->nodes[4].elements, "treasure")->hidden = true;
    board_join_cells(board, 0, board->cell_count - 1);
    char *sent = written(board, row % 2 ? whole : BOARD_WITH_HIDDEN);
    struct map_document document;
    ck_assert(
        map_document_read(&document, (struct bytes){sent, strlen(sent)}, (struct map_source){0}));
    char *before = written(board, BOARD_WITH_HIDDEN);
    char *after = written(document.board, BOARD_WITH_HIDDEN);
    ck_assert(strcmp(before, after) == 0);
    assert_contains(after, "{\"type\":\"treasure\",\"hidden\":true}");
    free(after);
    free(before);
    free(sent);
    map_document_free(&document);
    board_free(board);
}

TEST_EACH(a_hidden_element_leaves_no_trace, 2)
{
    struct board *board = cut_repeats("square", 2, 2);
    struct buffer views[2] = {{0}, {0}};
    for (int i = 0; i < 2; i++) {
        board_write(board, row ? BOARD_WITH_EVERY_PLACE : 0,
                    &(struct json_writer){.out = &views[i]});
        board_draw(board, false, &views[i]);
        for (enum place_kind kind = 0; kind < PLACE_KIND_COUNT; kind++)
            elements_add(board_elements(board, (struct board_place){kind, 1}), "trap")->hidden =
                true;
    }
    ck_assert(strcmp(buffer_text(&views[0]), buffer_text(&views[1])) == 0);
    buffer_free(&views[0]);
    buffer_free(&views[1]);
    board_free(board);
}

#define CELL "{'id':1,'polygon':[[0,0],[1,0],[0,1]]"

static const char *const bad_boards[][2] = {
    {"{'cells':[]}", "1 to 4096 cells, not 0"},
    {"{'cells':[" CELL "}," CELL "}]}", "lies over another cell"},
    {"{'cells':[" CELL "},{'id':1,'polygon':[[1,1],[1,0],[0,1]]}]}", "Two cells have this id"},
    {"{'cells':[{'id':'a','polygon':[[0,0],[1,1],[1,0],[0,1]]}]}", "\"a\": Its polygon crosses"},
    {"{'cells':[{'id':'a','polygon':[[0,0],[1e9,1],[1,0]]}]}", "from -1000000 to 1000000"},
    {"{'cells':[" CELL ",'neighbors':[7]}]}", "names \"7\", which is no cell"},
    {"{'cells':[" CELL "}],'center':'x'}", "\"center\" names \"x\""},
    {"{'cells':[" CELL "}],'nodes':[{'at':[3,3]}]}", "No cell has a corner at [3, 3]"},
    {"{'cells':[" CELL "}],'borders':[{'ends':[[0,0],[1,0]],'elements':[{}]}]}", "At border 0"},
};

TEST_EACH(a_bad_board_is_refused_with_its_cause, COUNT_OF(bad_boards))
{
    struct map_document document;
    cJSON *file = parse_loosely(bad_boards[row][0]);
    ck_assert(!map_document_read_json(&document, file));
    assert_contains(describe_all(&document.problems), bad_boards[row][1]);
    map_document_free(&document);
    cJSON_Delete(file);
}
