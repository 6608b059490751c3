// Province maps from spreadsheets, and back.

#include "common/base/encoding.h"
#include "common/base/memory.h"
#include "common/board/provinces/readers.h"
#include "tests/unit/board/support.h"

#define HEADERS                                                                       \
    "key,name,resource,strength,rugged,sea,island,connection/0/to,connection/0/type," \
    "connection/1/to,connection/1/type\n"

static const char clean[] = HEADERS "ash,Ash,food,2,,,,birch,hills,bay,coast\n"
                                    "birch,Birch,army,3,TRUE,,,ash,hills,cedar,\n"
                                    "cedar,Cèdre’s,gold,2,,,,dale,,,\n"
                                    "dale,Dale,stone,2,,,,elm,mountains,,\n"
                                    "elm,Elm,food,2,,,,fir,,,\n"
                                    "fir,Fir,army,3,,,,gorse,,,\n"
                                    "gorse,Gorse,gold,2,,,,,,,\n"
                                    "holm,Holm,stone,2,,,1,bay,coast,,\n"
                                    "bay,The Bay,,,,TRUE,,,,,\n";

static struct buffer edited(const char *from, const char *to)
{
    struct buffer out = {0};
    const char *rest = clean;
    for (const char *at; (at = strstr(rest, from)); rest = at + strlen(from))
        buffer_printf(&out, "%.*s%s", (int)(at - rest), rest, to);
    ck_assert_ptr_ne(rest, clean);
    buffer_append_text(&out, rest);
    return out;
}

// The map as JSON followed by its problems, or the problems alone. Frees the file.
static char *outcome(struct buffer file, struct buffer *csv)
{
    struct buffer text = {0};
    struct buffer out = {0};
    struct problems problems = {0};
    ck_assert(encoding_decode(buffer_bytes(&file), NULL, "", &text, NULL));
    struct province_map *map = province_map_read_csv(buffer_bytes(&text), &problems, NULL);
    if (map)
        province_map_write(map, false, &(struct json_writer){.out = &out});
    if (map && csv)
        province_map_write_csv(map, csv);
    buffer_append_text(&out, describe_all(&problems));
    province_map_free(map);
    problems_free(&problems);
    buffer_free(&text);
    buffer_free(&file);
    return buffer_text(&out);
}

static void assert_reads_as_clean(struct buffer file)
{
    char *wanted = outcome(edited("key", "key"), NULL);
    char *found = outcome(file, NULL);
    assert_contains(wanted, "\"bay\":{\"name\":\"The Bay\",\"sea\":true,\"connection\":[{\"to\":"
                            "\"ash\",\"type\":\"coast\"},{\"to\":\"holm\",\"type\":\"coast\"}]}}");
    ck_assert_str_eq(found, wanted);
    free(found);
    free(wanted);
}

static const char *const harmless[][2] = {
    {",", ";"},
    {",", "\t"},
    {",", " , "},
    {"\n", "\r\n"},
    {"\n", "\r"},
    {"\n", ",,\n\n,,,\n"},
    {"key,", "\xEF\xBB\xBFKEY,"},
    {"key,", "My map; a key, and more\n\nkey,"},
    {"connection/1/to", "Connection / 1 / To"},
    {"birch,", "\xC2\xA0"
               "BIRCH ,"},
    {"TRUE", "yes"},
    {"TRUE", "X"},
    {"TRUE", "1"},
    {"food,2,,", "Food,2.0,FALSE,"},
    {",3,", ",\"3,0\","},
    {",3,", ",3.00E+00,"},
    {"food,2", "ｆｏｏｄ,２"},
    {"stone", "brick"},
    {"coast", ""},
    {"ash,hills,cedar", ",,cedar"},
    {"Cèdre", "Ce\xCC\x80"
              "dre"},
    {"The Bay", "\"The\nBay\""},
};

TEST_EACH(everyday_forms_read_alike, COUNT_OF(harmless))
{
    assert_reads_as_clean(edited(harmless[row][0], harmless[row][1]));
}

static const char *const slips[][3] = {
    {",dale,,", ",dael,,",
     "error: Row 4, column 8 (H): Nothing has the key \"dael\". Did you mean \"dale\"?\n"},
    {"ash,hills", "ash,mountains",
     "error: Row 3, column 9 (I): The border of \"birch\" and \"ash\" has two types: mountains "
     "here, and hills in row 2.\n"},
    {"bay,The", "\nElm,Elm,food,2\nbay,The",
     "error: Row 11, column 1 (A): The key \"elm\" is repeated: row 6 has it too.\n"},
    {"1,bay,coast", "1,,",
     "error: Row 9, column 1 (A): \"holm\" cannot be reached from \"ash\" by land or sea.\n"},
    {"holm,Holm,stone,2,,,1,bay,coast,,\n", "",
     "error: There are too few provinces: 7, where a map needs at least 8.\n"},
    {"Elm,food,2", "Elm,fish,2.5",
     "error: Row 6, column 3 (C): The resource must be army, food, gold or stone, not \"fish\".\n"
     "error: Row 6, column 4 (D): The strength must be a whole number from 0 to 99, not "
     "\"2.5\".\n"},
    {",Fir,", ",\"Fir,",
     "error: Row 7, column 2 (B): A quotation mark opens this cell, and none closes it.\n"},
    {"rugged", "ruged",
     "warning: Row 1, column 5 (E): The column \"ruged\" is unknown, and is left out. Did you mean "
     "\"rugged\"?\n"},
    {"gorse,,,", "gorse,,gorse,",
     "warning: Row 7, column 10 (J): The border of \"fir\" with \"gorse\" is repeated.\n"},
};

TEST_EACH(a_slip_is_reported_at_its_cell, COUNT_OF(slips))
{
    char *found = outcome(edited(slips[row][0], slips[row][1]), NULL);
    const char *map_end = strrchr(found, '}');
    ck_assert_str_eq(map_end ? map_end + 1 : found, slips[row][2]);
    ck_assert((map_end != NULL) == (slips[row][2][0] == 'w'));
    free(found);
}

TEST(csv_goes_out_safely_and_comes_back)
{
    struct buffer csv = {0};
    char *before = outcome(edited("The Bay", "\"=1+1, \"\"a\"\"; @b;'c\""), &csv);
    assert_contains(buffer_text(&csv), "\r\nbay,\"'=1+1, \"\"a\"\"; '@b;''c\",");
    char *after = outcome(csv, NULL);
    ck_assert_str_eq(after, before);
    free(after);
    free(before);
}
