#include "common/board/problems.h"

#include <stdarg.h>
#include <stdio.h>

#include "common/base/utf8.h"
#include "common/board/arrays.h"

const char *const severity_keys[] = {"error", "warning"};

// Messages quote the file, and end up on terminals.
static char *copy_printable(const char *text)
{
    char *copy = memory_copy_text(text);
    for (unsigned char *at = (unsigned char *)copy; *at; at++) {
        if (at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0)
            at[0] = at[1] = ' ';
        else if (*at < ' ' || *at == 0x7F)
            *at = ' ';
    }
    utf8_mend(copy);
    return copy;
}

void problems_add(struct problems *problems, enum severity severity, struct problem_site site,
                  const char *format, ...)
{
    // Warnings get half of the list, so that they cannot crowd out the errors.
    bool listed = problems->count < PROBLEMS_LISTED_MAX &&
                  (severity == SEVERITY_ERROR || problems->warning_count < PROBLEMS_LISTED_MAX / 2);
    if (severity == SEVERITY_ERROR)
        problems->error_count++;
    else
        problems->warning_count++;
    if (!listed)
        return;

    char message[ERROR_DETAIL_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    site.id = site.id ? memory_copy_text(site.id) : NULL;
    ARRAY_PUSH(problems->items, problems->count,
               (struct problem){severity, copy_printable(message), site});
}

void problems_free(struct problems *problems)
{
    for (int i = 0; i < problems->count; i++) {
        free(problems->items[i].message);
        free((void *)problems->items[i].site.id);
    }
    free(problems->items);
    *problems = (struct problems){0};
}

struct problem_site problem_site_on(const struct board *board, struct board_place place)
{
    return (struct problem_site){
        .kind = place_kind_keys[place.kind],
        .id = place.kind == PLACE_CELL ? board->cells[place.index].id : NULL,
        .index = place.index,
    };
}

static bool comes_after(const struct problem_site *a, const struct problem_site *b)
{
    return a->row != b->row ? a->row > b->row : a->column > b->column;
}

void problems_sort(struct problems *problems)
{
    for (int i = 1; i < problems->count; i++) {
        struct problem moved = problems->items[i];
        int at = i;
        for (; at > 0 && comes_after(&problems->items[at - 1].site, &moved.site); at--)
            problems->items[at] = problems->items[at - 1];
        problems->items[at] = moved;
    }
}

static void write_place(const struct problem_site *site, struct json_writer *json)
{
    if (!site->kind) {
        json_field_null(json, "place");
        return;
    }
    json_field_object(json, "place");
    json_field_string(json, "kind", site->kind);
    if (site->id)
        json_field_string(json, "id", site->id);
    else
        json_field_int(json, "id", site->index);
    json_object_end(json);
}

void problems_write(const struct problems *problems, struct json_writer *json)
{
    json_array_begin(json);
    for (int i = 0; i < problems->count; i++) {
        const struct problem *problem = &problems->items[i];
        json_object_begin(json);
        json_field_string(json, "severity", severity_keys[problem->severity]);
        json_field_string(json, "message", problem->message);
        json_field_index(json, "row", problem->site.row ? problem->site.row : -1);
        json_field_index(json, "column", problem->site.column ? problem->site.column : -1);
        write_place(&problem->site, json);
        json_object_end(json);
    }
    json_array_end(json);
}

// As a spreadsheet names it: A to Z, then AA.
static void append_column_letters(struct buffer *out, int column)
{
    if (column > 26)
        append_column_letters(out, (column - 1) / 26);
    buffer_append_char(out, (char)('A' + (column - 1) % 26));
}

void problem_describe(const struct problem *problem, struct buffer *out)
{
    const struct problem_site *site = &problem->site;
    if (site->row && site->column) {
        buffer_printf(out, "Row %d, column %d (", site->row, site->column);
        append_column_letters(out, site->column);
        buffer_append_text(out, "): ");
    } else if (site->row) {
        buffer_printf(out, "Row %d: ", site->row);
    } else if (site->id) {
        char *id = copy_printable(site->id);
        buffer_printf(out, "At %s \"%s\": ", site->kind, id);
        free(id);
    } else if (site->kind) {
        buffer_printf(out, "At %s %d: ", site->kind, site->index);
    }
    buffer_append_text(out, problem->message);
}

bool problems_pass(const struct problems *problems, struct error *error)
{
    if (problems->error_count == 0)
        return true;
    const struct problem *first = problems->items;
    while (first->severity != SEVERITY_ERROR)
        first++;
    struct buffer text = {0};
    problem_describe(first, &text);
    if (problems->error_count > 1)
        buffer_printf(&text, " This is the first of %d errors.", problems->error_count);
    error_format(error, ERROR_INVALID_FIELD, "%s", buffer_text(&text));
    buffer_free(&text);
    return false;
}
