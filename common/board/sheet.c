#include "common/board/sheet.h"

#include <csv.h>

#include "common/board/arrays.h"
#include "common/board/text.h"

#define GUARD '\''
#define GUARDED "=+-@'"

struct reader {
    struct sheet *sheet;
    int row;
    int column;
};

static bool needs_guard(char character)
{
    return character && strchr(GUARDED, character);
}

// A spreadsheet that expects semicolons starts a cell after each, even within our quotes.
static bool cell_could_start(bool could_before, char passed)
{
    return passed == ';' || (could_before && (passed == ' ' || passed == '"'));
}

static void remove_guards(char *text)
{
    char *to = text;
    for (bool at_start = true; *text; text++) {
        if (at_start && text[0] == GUARD && needs_guard(text[1]))
            text++;
        at_start = cell_could_start(at_start, *text);
        *to++ = *text;
    }
    *to = '\0';
}

void sheet_append_cell(struct buffer *out, const char *text)
{
    struct buffer guarded = {0};
    for (bool at_start = true; *text; text++) {
        if (at_start && needs_guard(*text))
            buffer_append_char(&guarded, GUARD);
        at_start = cell_could_start(at_start, *text);
        buffer_append_char(&guarded, *text);
    }
    if (strpbrk(buffer_text(&guarded), ",;\"")) {
        size_t room = 2 * guarded.size + 2;
        char *at = buffer_reserve(out, room);
        out->size += csv_write(at, room, guarded.data, guarded.size);
    } else {
        buffer_append(out, guarded.data, guarded.size);
    }
    buffer_free(&guarded);
}

static void stop(struct reader *reader, const char *fault)
{
    if (reader->sheet->fault)
        return;
    reader->sheet->fault = fault;
    reader->sheet->fault_site = (struct problem_site){.row = reader->row, .column = reader->column};
}

static void keep_cell(struct reader *reader, char *text)
{
    struct sheet *sheet = reader->sheet;
    bool starts_row = sheet->count == 0 || sheet->rows[sheet->count - 1].number != reader->row;
    if (reader->column > SHEET_COLUMNS_MAX)
        stop(reader, "A sheet has at most 1,024 columns.");
    if (starts_row && sheet->count == SHEET_ROWS_MAX)
        stop(reader, "A sheet has at most 10,000 rows.");
    if (sheet->fault) {
        free(text);
        return;
    }
    if (starts_row)
        ARRAY_PUSH(sheet->rows, sheet->count, (struct sheet_row){.number = reader->row});
    struct sheet_row *row = &sheet->rows[sheet->count - 1];
    ARRAY_PUSH(row->cells, row->count, (struct sheet_cell){reader->column, text});
}

static void on_cell(void *field, size_t size, void *context)
{
    struct reader *reader = context;
    char *text = size > 0 && !reader->sheet->fault ? typed_text_tidy(field) : NULL;
    if (text && *text) {
        remove_guards(text);
        keep_cell(reader, text);
    } else {
        free(text);
    }
    reader->column++;
}

static void on_row_end(int ending, void *context)
{
    struct reader *reader = context;
    (void)ending;
    reader->row++;
    reader->column = 1;
}

static int is_plain_space(unsigned char character)
{
    return character == ' ';
}

void sheet_read(struct sheet *sheet, struct bytes text, char separator)
{
    const unsigned char options = CSV_REPALL_NL | CSV_APPEND_NULL;
    struct reader reader = {sheet, 1, 1};
    struct csv_parser parser;
    csv_init(&parser, options);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_space_func(&parser, is_plain_space);
    csv_set_realloc_func(&parser, memory_resize);
    csv_set_blk_size(&parser, text.size + 2);
    csv_parse(&parser, text.data, text.size, on_cell, on_row_end, &reader);
    // A stray quote within a cell is only text, but one left open has swallowed the rest.
    csv_set_opts(&parser, options | CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(&parser, on_cell, on_row_end, &reader) != 0)
        stop(&reader, "A quotation mark opens this cell, and none closes it.");
    csv_free(&parser);
}

void sheet_free(struct sheet *sheet)
{
    for (int i = 0; i < sheet->count; i++) {
        for (int j = 0; j < sheet->rows[i].count; j++)
            free(sheet->rows[i].cells[j].text);
        free(sheet->rows[i].cells);
    }
    free(sheet->rows);
    *sheet = (struct sheet){0};
}
