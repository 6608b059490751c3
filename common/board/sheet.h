// CSV in and out, by libcsv.
#pragma once

#include "common/board/problems.h"

enum {
    SHEET_ROWS_MAX = 10000, // that are not empty
    SHEET_COLUMNS_MAX = 1024
};

struct sheet_cell {
    int column; // from 1
    char *text;
};

struct sheet_row {
    int number; // as a spreadsheet shows it
    struct sheet_cell *cells;
    int count;
};

// Holds only the rows and cells that are not empty. Zeroed, it is ready.
struct sheet {
    struct sheet_row *rows;
    int count;
    const char *fault; // why reading stopped early, or NULL
    struct problem_site fault_site;
};

// Takes UTF-8 whose lines end in LF. Cells are tidied, and lose what sheet_append_cell adds.
void sheet_read(struct sheet *sheet, struct bytes text, char separator);
void sheet_free(struct sheet *sheet);

// Tidied text, quoted if need be, and with an apostrophe before what could start a formula.
void sheet_append_cell(struct buffer *out, const char *text);
