#include "common/base/json_writer.h"

#include <math.h>
#include <stdio.h>

#include "common/base/json_reader.h"
#include "tests/unit/support/test.h"

static struct buffer out;
static struct json_writer json = {.out = &out};

static void assert_written(const char *expected)
{
    ck_assert_str_eq(buffer_text(&out), expected);
    buffer_free(&out);
    json.needs_comma = false;
}

TEST(commas_go_between_values_only)
{
    json_object_begin(&json);
    json_field_array(&json, "list");
    json_int(&json, -12);
    json_array_begin(&json);
    json_array_end(&json);
    json_raw(&json, "{}", 2);
    json_array_end(&json);
    json_field_object(&json, "inner");
    json_field_bool(&json, "yes", true);
    json_field_bool(&json, "no", false);
    json_object_end(&json);
    json_field_index(&json, "seat", 0);
    json_field_index(&json, "nobody", -1);
    json_field_string(&json, "text", NULL);
    json_object_end(&json);
    assert_written("{\"list\":[-12,[],{}],\"inner\":{\"yes\":true,\"no\":false},"
                   "\"seat\":0,\"nobody\":null,\"text\":null}");
}

TEST(keys_and_strings_are_escaped)
{
    json_object_begin(&json);
    json_escaped_key(&json, "a\"b");
    json_string(&json, "\\ \" \n \t \x1F é🎲");
    json_object_end(&json);
    assert_written("{\"a\\\"b\":\"\\\\ \\\" \\n \\u0009 \\u001f é🎲\"}");
}

TEST(a_string_of_any_length_is_whole_and_escaped_to_its_end)
{
    char text[100] = {0};
    char expected[2 * sizeof text + 16];
    for (size_t length = 0; length < sizeof text - 1; length++) {
        json_string(&json, text);
        text[length] = '"';
        json_string(&json, text);
        text[length] = '\0';
        snprintf(expected, sizeof expected, "\"%s\",\"%s\\\"\"", text, text);
        assert_written(expected);
        text[length] = 'a';
    }
}

TEST(every_ascii_character_reads_back)
{
    char text[128] = {0};
    for (int i = 1; i < 128; i++)
        text[i - 1] = (char)i;
    json_string(&json, text);
    cJSON *tree = json_parse(out.data, out.size, NULL);
    ck_assert_pstr_eq(cJSON_GetStringValue(tree), text);
    cJSON_Delete(tree);
    buffer_free(&out);
    json.needs_comma = false;
}

TEST(a_number_that_json_lacks_is_null)
{
    const double numbers[] = {0.25, -3, 1e21, NAN, INFINITY};
    for (int i = 0; i < 5; i++)
        json_double(&json, numbers[i]);
    assert_written("0.25,-3,1e+21,null,null");
}

TEST(a_tree_is_one_value)
{
    static const char text[] = "{ \"a\": [1, \"\\\"\"] }";
    cJSON *tree = json_parse(text, strlen(text), NULL);
    json_null(&json);
    json_tree(&json, tree);
    cJSON_Delete(tree);
    assert_written("null,{\"a\":[1,\"\\\"\"]}");
}
