// Reading a table page by page, and what is done alike with the rows of any.
#include <inttypes.h>

#include "common/base/utf8.h"
#include "server/store/whole/copy_tables.h"

enum {
    ROWS_A_PAGE = 500,
    LARGE_ROWS_A_PAGE = 16,
    KEY_SHOWN_MAX = 64
};

static int count_columns(const struct copy_table *table)
{
    int count = 0;
    while (table->columns[count].name)
        count++;
    return count;
}

static void list_columns(struct buffer *out, const struct copy_table *table, int count)
{
    for (int i = 0; i < count; i++)
        buffer_printf(out, "%s%s", i ? ", " : "", table->columns[i].name);
}

static void list_parameters(struct buffer *out, int count)
{
    for (int i = 0; i < count; i++)
        buffer_printf(out, "%s$%d", i ? ", " : "", i + 1);
}

static const char *keep_statement(struct arena *statements, struct buffer *text)
{
    const char *statement = arena_copy_text(statements, buffer_text(text));
    buffer_free(text);
    return statement;
}

const char *copy_table_insertion(struct arena *statements, const struct copy_table *table)
{
    struct buffer text = {0};
    buffer_printf(&text, "INSERT INTO %s (", table->name);
    list_columns(&text, table, count_columns(table));
    buffer_append_text(&text, ") VALUES (");
    list_parameters(&text, count_columns(table));
    buffer_append_char(&text, ')');
    return keep_statement(statements, &text);
}

static int page_size(const struct copy_table *table)
{
    return table->has_large_rows ? LARGE_ROWS_A_PAGE : ROWS_A_PAGE;
}

// A later page takes the last key, and how many rows with that key have been read.
static const char *page_query(struct arena *statements, const struct copy_table *table,
                              bool is_later)
{
    struct buffer text = {0};
    buffer_append_text(&text, "SELECT ");
    list_columns(&text, table, count_columns(table));
    buffer_printf(&text, " FROM %s", table->name);
    if (is_later) {
        buffer_append_text(&text, " WHERE (");
        list_columns(&text, table, table->key_count);
        buffer_append_text(&text, ") >= (");
        list_parameters(&text, table->key_count);
        buffer_append_char(&text, ')');
    }
    buffer_append_text(&text, " ORDER BY ");
    list_columns(&text, table, table->key_count);
    buffer_printf(&text, " LIMIT %d", page_size(table));
    if (is_later)
        buffer_printf(&text, " OFFSET $%d", table->key_count + 1);
    return keep_statement(statements, &text);
}

// PostgreSQL's text has no NUL either.
static bool is_sound_text(struct bytes text)
{
    return utf8_sound_size(text.data, text.size) == text.size;
}

static void read_row(struct sql *sql, struct copy_row *row)
{
    row->faulty = NULL;
    for (int i = 0; i < row->count; i++) {
        const struct copy_column *column = &row->table->columns[i];
        struct sql_value *value = &row->values[i];
        bool is_sound = row_value(sql, column->type, value) &&
                        (column->type != SQL_TEXT || is_sound_text(value->bytes));
        if (!is_sound && !row->faulty)
            row->faulty = column;
    }
}

static bool has_same_key(const struct copy_row *row, const struct sql_value *key)
{
    for (int i = 0; i < row->table->key_count; i++) {
        const struct sql_value *value = &row->values[i];
        size_t size = value->bytes.size;
        if (value->integer != key[i].integer || size != key[i].bytes.size ||
            (size > 0 && memcmp(value->bytes.data, key[i].bytes.data, size) != 0))
            return false;
    }
    return true;
}

// The values for the next page's query.
struct place {
    struct sql_value values[COPY_COLUMNS_MAX + 1];
    struct arena bytes;
};

static void move_past(struct place *place, const struct copy_row *row)
{
    int key_count = row->table->key_count;
    struct sql_value *read_with_key = &place->values[key_count];
    *read_with_key = sql_int(has_same_key(row, place->values) ? read_with_key->integer + 1 : 1);
    for (int i = 0; i < key_count; i++) {
        place->values[i] = row->values[i];
        place->values[i].bytes = arena_copy(&place->bytes, row->values[i].bytes);
    }
}

bool copy_table_read(struct sql *sql, struct arena *statements, const struct copy_table *table,
                     bool (*visit)(void *context, const struct copy_row *row), void *context)
{
    const char *later_page = page_query(statements, table, true);
    struct copy_row row = {.table = table, .count = count_columns(table)};
    struct place place = {0};
    struct arena bound = {0}; // holds the bytes that the query under way was given
    bool goes_on = true;
    sql_query(sql, page_query(statements, table, false), NULL, 0);
    for (;;) {
        int found = 0;
        for (; goes_on && sql_next_row(sql); found++) {
            read_row(sql, &row);
            goes_on = visit(context, &row);
            move_past(&place, &row);
        }
        arena_free(&bound);
        bound = place.bytes;
        place.bytes = (struct arena){0};
        if (!goes_on || found < page_size(table))
            break;
        sql_query(sql, later_page, place.values, (size_t)table->key_count + 1);
    }
    arena_free(&bound);
    return goes_on;
}

void copy_row_encode(const struct copy_row *row, struct buffer *out)
{
    for (int i = 0; i < row->count; i++) {
        const struct sql_value *value = &row->values[i];
        int64_t number = value->type == SQL_INT ? value->integer : (int64_t)value->bytes.size;
        buffer_append_char(out, value->is_null ? '-' : '+');
        buffer_append(out, &number, sizeof number);
        buffer_append(out, value->bytes.data, value->bytes.size);
    }
}

const char *copy_row_name(const struct copy_row *row, struct buffer *out)
{
    buffer_printf(out, "%s (", row->table->name);
    for (int i = 0; i < row->table->key_count; i++) {
        struct bytes text = row->values[i].bytes;
        buffer_printf(out, "%s%s = ", i ? ", " : "", row->table->columns[i].name);
        if (row->values[i].type == SQL_INT)
            buffer_printf(out, "%" PRId64, row->values[i].integer);
        else
            buffer_printf(out, "'%.*s'", text.size < KEY_SHOWN_MAX ? (int)text.size : KEY_SHOWN_MAX,
                          text.size ? text.data : "");
    }
    buffer_append_char(out, ')');
    return buffer_text(out);
}
