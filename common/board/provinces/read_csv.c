// A sheet has a row of headers, perhaps under a title, and then a row a region.
#include <ctype.h>

#include "common/base/json_fields.h"
#include "common/base/memory.h"
#include "common/board/provinces/draft.h"
#include "common/board/provinces/readers.h"
#include "common/board/sheet.h"
#include "common/board/text.h"

// What a column holds: a region_field, or one of the `to` and `type` pairs that follow those.
enum {
    BORDER_PAIRS_MAX = 500,
    MEANING_COUNT = REGION_FIELD_COUNT + 2 * BORDER_PAIRS_MAX,
    HEADER_SIZE = 32,
    HEADERS_THAT_TELL = 2
};

struct headed_sheet {
    struct sheet sheet;
    int header;                         // an index in the sheet's rows
    int known_count;                    // how many of its headers are understood
    int columns[MEANING_COUNT];         // 0 where the sheet has none
    bool titled[SHEET_COLUMNS_MAX + 1]; // or warned of already
};

// "Connection / 0 / To" and "connection[0].to" are both "connection0to".
static void squeeze(const char *header, char squeezed[HEADER_SIZE])
{
    size_t length = 0;
    for (const unsigned char *at = (const void *)header; *at && length + 1 < HEADER_SIZE; at++) {
        if (*at >= 0x80 || isalnum(*at))
            squeezed[length++] = (char)tolower(*at);
    }
    squeezed[length] = '\0';
}

static int meaning_of(const char *header)
{
    char word[HEADER_SIZE] = "";
    squeeze(header, word);
    if (strncmp(word, "connection", strlen("connection")) != 0)
        return words_find(region_field_keys, word);
    const char *number = word + strlen("connection");
    number += *number == 's';
    char *part = NULL;
    long pair = strtol(number, &part, 10);
    int half = words_find((const char *const[]){"to", "type", NULL}, part);
    if (part == number || half < 0 || pair >= BORDER_PAIRS_MAX)
        return NOWHERE;
    return REGION_FIELD_COUNT + 2 * (int)pair + half;
}

static int count_known(const struct sheet_row *row)
{
    int known = 0;
    for (int i = 0; i < row->count; i++)
        known += meaning_of(row->cells[i].text) != NOWHERE;
    return known;
}

// The separator is the one that makes the best row of headers.
static void find_header(struct headed_sheet *table, struct bytes text)
{
    for (const char *separator = ",;\t|"; *separator; separator++) {
        struct sheet sheet = {0};
        bool better = false;
        if (*separator == ',' || memchr(text.data, *separator, text.size))
            sheet_read(&sheet, text, *separator);
        for (int i = 0; i < sheet.count; i++) {
            int known = count_known(&sheet.rows[i]);
            if (known > table->known_count) {
                table->known_count = known;
                table->header = i;
                better = true;
            }
        }
        if (better || *separator == ',') {
            sheet_free(&table->sheet);
            table->sheet = sheet;
        } else {
            sheet_free(&sheet);
        }
    }
}

static void warn_of_column(const char *header, struct problem_site site, struct problems *problems)
{
    char word[HEADER_SIZE];
    squeeze(header, word);
    const char *likely = typed_text_likely(word, region_field_keys);
    problems_warn(problems, site, "The column \"%.60s\" is unknown, and is left out.%s%s%s", header,
                  likely ? " Did you mean \"" : "", likely ? likely : "", likely ? "\"?" : "");
}

static bool read_header(struct headed_sheet *table, struct problems *problems)
{
    static const enum region_field needed[] = {REGION_KEY, REGION_RESOURCE, REGION_STRENGTH};
    const struct sheet_row *row = &table->sheet.rows[table->header];
    for (const struct sheet_cell *cell = row->cells; cell < row->cells + row->count; cell++) {
        struct problem_site site = {.row = row->number, .column = cell->column};
        int meaning = meaning_of(cell->text);
        table->titled[cell->column] = true;
        if (meaning == NOWHERE)
            warn_of_column(cell->text, site, problems);
        else if (table->columns[meaning])
            problems_add(problems, SEVERITY_ERROR, site,
                         "The header \"%.60s\" is repeated: column %d has it too.", cell->text,
                         table->columns[meaning]);
        else
            table->columns[meaning] = cell->column;
    }
    bool complete = true;
    for (size_t i = 0; i < COUNT_OF(needed); i++) {
        if (!table->columns[needed[i]])
            complete = problems_error(problems, (struct problem_site){.row = row->number},
                                      "The headers lack \"%s\".", region_field_keys[needed[i]]);
    }
    return complete;
}

static struct typed_value value_in(const struct headed_sheet *table, const struct sheet_row *row,
                                   int meaning)
{
    struct typed_value value = {NULL, {.row = row->number, .column = table->columns[meaning]}};
    for (int i = 0; i < row->count && row->cells[i].column <= value.site.column; i++) {
        if (row->cells[i].column == value.site.column)
            value.text = row->cells[i].text;
    }
    return value;
}

static void warn_of_untitled(struct headed_sheet *table, const struct sheet_row *row,
                             struct problems *problems)
{
    for (const struct sheet_cell *cell = row->cells; cell < row->cells + row->count; cell++) {
        if (!table->titled[cell->column])
            problems_warn(problems,
                          (struct problem_site){.row = row->number, .column = cell->column},
                          "This column has no header, and is left out.");
        table->titled[cell->column] = true;
    }
}

static int read_region(struct map_draft *draft, struct headed_sheet *table,
                       const struct sheet_row *row)
{
    if (count_known(row) == table->known_count)
        return NOWHERE; // the headers again, as at the top of each printed page
    warn_of_untitled(table, row, draft->problems);
    struct typed_value values[REGION_FIELD_COUNT];
    bool described = false;
    for (int i = 0; i < REGION_FIELD_COUNT; i++) {
        values[i] = value_in(table, row, i);
        described |= i != REGION_KEY && values[i].text;
    }
    if (described || (values[REGION_KEY].text && row->count > 1))
        return map_draft_add_region(draft, values);
    problems_warn(
        draft->problems, (struct problem_site){.row = row->number, .column = row->cells[0].column},
        "\"%.60s\" describes no province or sea, so its row is left out.", row->cells[0].text);
    return NOWHERE;
}

static void read_borders(struct map_draft *draft, const struct headed_sheet *table, int region,
                         const struct sheet_row *row)
{
    for (int meaning = REGION_FIELD_COUNT; meaning < MEANING_COUNT; meaning += 2) {
        struct typed_value to = value_in(table, row, meaning);
        struct typed_value type = value_in(table, row, meaning + 1);
        if (!type.site.column)
            type.site = to.site;
        if (to.text || type.text)
            map_draft_add_border(draft, region, to, type);
    }
}

static struct province_map *read_table(struct headed_sheet *table, struct problems *problems,
                                       struct typed_keys *keys)
{
    struct map_draft *draft = map_draft_begin(problems, keys);
    const struct sheet_row *rows[MAP_REGIONS_MAX];
    int count = 0;
    for (int i = table->header + 1; i < table->sheet.count; i++) {
        if (read_region(draft, table, &table->sheet.rows[i]) != NOWHERE)
            rows[count++] = &table->sheet.rows[i];
    }
    for (int i = 0; i < count; i++)
        read_borders(draft, table, i, rows[i]);
    return map_draft_finish(draft);
}

static bool check_sheet(const struct headed_sheet *table, struct problems *problems)
{
    const struct sheet *sheet = &table->sheet;
    if (sheet->count == 0 && !sheet->fault)
        return problems_error(problems, NO_SITE, "The file is empty.");
    if (table->known_count < HEADERS_THAT_TELL)
        return problems_error(problems, NO_SITE,
                              "This is neither JSON, which starts with {, nor a sheet with headers "
                              "such as: key, name, resource, strength, connection/0/to.");
    return !sheet->fault || problems_error(problems, sheet->fault_site, "%s", sheet->fault);
}

bool province_sheet_has_headers(struct bytes text)
{
    struct headed_sheet table = {0};
    find_header(&table, text);
    sheet_free(&table.sheet);
    return table.known_count >= HEADERS_THAT_TELL;
}

struct province_map *province_map_read_csv(struct bytes text, struct problems *problems,
                                           struct typed_keys *keys)
{
    struct headed_sheet table = {0};
    struct province_map *map = NULL;
    int errors_before = problems->error_count;
    find_header(&table, text);
    if (check_sheet(&table, problems) && read_header(&table, problems))
        map = read_table(&table, problems, keys);
    sheet_free(&table.sheet);
    if (problems->error_count == errors_before)
        return map;
    province_map_free(map);
    return NULL;
}
