// A scenario as plain text: a name if it has one, a line for each row, and a line for each unit.
#include <cJSON.h>
#include <ctype.h>

#include "common/base/memory.h"
#include "common/board/text.h"
#include "games/doomball/rules/scenario.h"

enum {
    TEXT_BYTES_MAX = 16 * 1024,
    ROWS_THAT_TELL = 4 // fewer could be the rules under a spreadsheet's title
};

// A spreadsheet may have put its separators and quotes between the characters.
static char *tidy_line(char *line)
{
    for (char *at = line; (at = strpbrk(at, ",;\t\""));)
        *at = ' ';
    return typed_text_tidy(line);
}

struct makeup {
    int symbols; // of terrain
    int others;
};

static struct makeup makeup_of(const char *line)
{
    char *text = typed_text_fold(line);
    struct makeup makeup = {0};
    for (const char *at = text; *at; at++) {
        if (strchr(TERRAIN_SYMBOLS "y", *at))
            makeup.symbols++;
        else if (*at != ' ' && (*at & 0xC0) != 0x80)
            makeup.others++;
    }
    free(text);
    return makeup;
}

// Above the terrain, this tells a unit from a title.
static bool ends_with_a_cell(const char *line)
{
    const char *column = strrchr(line, ' ');
    return column && column > line && isdigit((unsigned char)column[-1]) &&
           isdigit((unsigned char)column[1]);
}

bool doom_text_is_scenario(const char *text)
{
    if (strlen(text) > TEXT_BYTES_MAX)
        return false;
    char *copy = memory_copy_text(text);
    int pure_rows = 0;
    for (char *rest = copy; rest;) {
        char *line = tidy_line(strsep(&rest, "\n"));
        struct makeup makeup = makeup_of(line);
        pure_rows += makeup.symbols > 0 && makeup.others == 0;
        free(line);
    }
    free(copy);
    return pure_rows >= ROWS_THAT_TELL;
}

static bool is_plain_text(const char *text, struct problems *problems)
{
    if (strlen(text) > TEXT_BYTES_MAX)
        return problems_error(problems, NO_SITE, "A scenario in text has at most %d bytes.",
                              TEXT_BYTES_MAX);
    return !strchr(text, '{') ||
           problems_error(
               problems, NO_SITE,
               "A scenario in JSON must start with \"{\". Remove what stands before that.");
}

cJSON *doom_scenario_from_text(const char *text, struct problems *problems)
{
    if (!is_plain_text(text, problems))
        return NULL;
    cJSON *file = memory_require(cJSON_CreateObject());
    cJSON *rows = cJSON_AddArrayToObject(file, "terrain");
    cJSON *units = cJSON_AddArrayToObject(file, "units");
    char *copy = memory_copy_text(text);
    for (char *rest = copy; rest;) {
        char *line = tidy_line(strsep(&rest, "\n"));
        struct makeup makeup = makeup_of(line);
        // A row with a slip in it is still reported as a row.
        if (makeup.symbols > 0 && makeup.symbols >= makeup.others)
            cJSON_AddItemToArray(rows, cJSON_CreateString(line));
        else if (*line && (rows->child || ends_with_a_cell(line)))
            cJSON_AddItemToArray(units, cJSON_CreateString(line));
        else if (*line && !cJSON_HasObjectItem(file, "name"))
            cJSON_AddStringToObject(file, "name", line);
        free(line);
    }
    free(copy);
    return file;
}
