#include "tests/unit/board/support.h"

#include <stdio.h>

#include "common/base/json_reader.h"
#include "common/base/memory.h"

struct board *cut_repeats(const char *tiling, int across, int down)
{
    struct tiling *named = tiling_named(tiling);
    ck_assert_ptr_nonnull(named);
    struct board *board = tiling_cut_repeats(named, across, down, BOARD_CELLS_MAX, NULL);
    free(named);
    return board;
}

cJSON *parse_loosely(const char *text)
{
    char *strict = memory_copy_text(text);
    for (char *at = strict; (at = strchr(at, '\''));)
        *at = '"';
    cJSON *tree = json_parse(strict, strlen(strict), NULL);
    free(strict);
    ck_assert_ptr_nonnull(tree);
    return tree;
}

const char *describe_all(const struct problems *problems)
{
    static char text[8192];
    struct buffer lines = {0};
    for (int i = 0; i < problems->count; i++) {
        buffer_printf(&lines, "%s: ", severity_keys[problems->items[i].severity]);
        problem_describe(&problems->items[i], &lines);
        buffer_append_char(&lines, '\n');
    }
    snprintf(text, sizeof text, "%s", buffer_text(&lines));
    buffer_free(&lines);
    return text;
}
