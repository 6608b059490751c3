#include "common/base/json_reader.h"

#include <stdio.h>

#include "common/base/memory.h"
#include "common/base/random.h"
#include "tests/unit/support/test.h"

// From a block of exactly that size, so that ASan sees a read past the end.
static cJSON *parse_bytes(const char *text, size_t size, struct error *error)
{
    char *copy = memory_copy(text, size);
    cJSON *tree = json_parse(copy, size, error);
    free(copy);
    return tree;
}

static cJSON *parse(const char *text, struct error *error)
{
    return parse_bytes(text, strlen(text), error);
}

static const struct {
    const char *text;
    int line;
    int column;
    const char *problem;
} refusals[] = {
    // What cJSON alone accepts.
    {"{} x", 1, 4, "text follows the value"},
    {"[1][2]", 1, 4, "text follows the value"},
    {"{\"a\":1,\"a\":2}", 1, 8, "this key is repeated"},
    {"{\"a\":1,\"\\u0061\":2}", 1, 8, "this key is repeated"},
    {"{\"a\":{\"b\":1},\n \"b\":[{\"c\":1,\"d\":2,\"c\":3}]}", 2, 20, "this key is repeated"},
    {"{\"a\":{\"b\":1,\"c\":2},\"a\":3}", 1, 20, "this key is repeated"},
    {"\"a\xFF\"", 1, 3, "not UTF-8"},
    {"\"\xC0\xAF\"", 1, 2, "not UTF-8"},
    {"\"\xED\xA0\x80\"", 1, 2, "not UTF-8"},
    {"\"\xE2\x82", 1, 2, "not UTF-8"},
    {"\"a\tb\"", 1, 3, "control character"},
    {"\"a\nb\"", 1, 3, "control character"},
    {"\x01[]", 1, 1, "expected a value"},
    {"[01]", 1, 2, "may not start with 0"},
    {"-01", 1, 1, "may not start with 0"},
    {"[1e999]", 1, 2, "too large"},
    {"-1e999", 1, 1, "too large"},
    {"1.", 1, 3, "digit after the point"},
    {"\"a\\u0000b\"", 1, 3, "may not hold \\u0000"},
    {"\"a\\uZZZZ\"", 1, 3, "four hex digits"},
    // What people type.
    {"", 1, 1, "ends where a value should be"},
    {"{\"a\":", 1, 6, "ends where a value should be"},
    {"{'a':1}", 1, 2, "key in double quotes"},
    {"{\"a\":1,}", 1, 8, "key in double quotes"},
    {"[1,]", 1, 4, "expected a value"},
    {"{\"a\" 1}", 1, 6, "expected ':'"},
    {"{\r\n  \"é€\": 1 2}", 2, 11, "expected ',' or '}'"},
    {"[1}", 1, 3, "expected ',' or ']'"},
    {"\"open", 1, 6, "not closed"},
    {"\"C:\\data\"", 1, 4, "unknown escape"},
    {"\"\\", 1, 2, "unknown escape"},
    {"\"\\u12", 1, 2, "four hex digits"},
    {"\"\\uD83C\"", 1, 2, "half of a surrogate pair"},
    {"\"\\uDFB2\\uD83C\"", 1, 2, "half of a surrogate pair"},
    {"True", 1, 1, "expected a value"},
    {"NaN", 1, 1, "expected a value"},
    {"+1", 1, 1, "expected a value"},
    {"-", 1, 2, "expected a digit"},
    {"1e+", 1, 4, "digit in the exponent"},
    {"\xFF\xFE{", 1, 1, "UTF-16"},
    {"\xEF\xBB\xBF[,]", 1, 2, "expected a value"},
};

TEST_EACH(a_fault_is_refused_with_its_position, COUNT_OF(refusals))
{
    struct error error;
    ck_assert_ptr_null(parse(refusals[row].text, &error));
    ck_assert_int_eq(error.kind, ERROR_MALFORMED_JSON);
    char position[64];
    snprintf(position, sizeof position, "line %d, column %d:", refusals[row].line,
             refusals[row].column);
    assert_contains(error.detail, position);
    assert_contains(error.detail, refusals[row].problem);
}

TEST(a_nul_byte_does_not_end_the_text)
{
    struct error error;
    ck_assert_ptr_null(parse_bytes("{}\0x", 4, &error));
    assert_contains(error.detail, "column 3: text follows");
    ck_assert_ptr_null(parse_bytes("\"a\0b\"", 5, &error));
    assert_contains(error.detail, "column 3: a control character");
}

static const struct {
    const char *text;
    const char *printed;
} documents[] = {
    {"7", "7"},
    {" [ true ,\tfalse,\r\nnull ] ", "[true,false,null]"},
    {"[0,-0.5,1E2,25e-1,1e+1]", "[0,-0.5,100,2.5,10]"},
    {"\xEF\xBB\xBF{}", "{}"},
    {"\"\\u00e9\\uD83C\\uDFB2\\/\"", "\"é🎲/\""},
    {"{\"a\":1,\"A\":{\"a\":2},\"\":3}", "{\"a\":1,\"A\":{\"a\":2},\"\":3}"},
};

TEST_EACH(valid_json_keeps_its_meaning, COUNT_OF(documents))
{
    cJSON *tree = parse(documents[row].text, NULL);
    ck_assert_ptr_nonnull(tree);
    char *printed = cJSON_PrintUnformatted(tree);
    ck_assert_str_eq(printed, documents[row].printed);
    cJSON_free(printed);
    cJSON_Delete(tree);
}

static bool parses_nested(const char *opener, const char *closer, int depth, struct error *error)
{
    struct buffer text = {0};
    for (int i = 0; i < depth; i++)
        buffer_append_text(&text, opener);
    buffer_append_char(&text, '1');
    for (int i = 0; i < depth; i++)
        buffer_append_text(&text, closer);
    cJSON *tree = parse_bytes(text.data, text.size, error);
    bool parsed = tree != NULL;
    cJSON_Delete(tree);
    buffer_free(&text);
    return parsed;
}

TEST(nesting_stops_at_32)
{
    struct error error;
    ck_assert(parses_nested("[", "]", 32, &error));
    ck_assert(parses_nested("{\"a\":", "}", 32, &error));
    ck_assert(!parses_nested("[", "]", 33, &error));
    assert_contains(error.detail, "column 33: nested more than 32 deep");
    ck_assert(!parses_nested("{\"a\":", "}", 33, &error));
    assert_contains(error.detail, "column 161: nested more than 32 deep");
    ck_assert(!parses_nested("[", "]", 100000, &error));
}

TEST(a_number_has_a_longest_length)
{
    char digits[JSON_NUMBER_LENGTH_MAX + 1];
    memset(digits, '1', sizeof digits);
    struct error error;
    cJSON *longest = parse_bytes(digits, JSON_NUMBER_LENGTH_MAX, &error);
    ck_assert(cJSON_IsNumber(longest));
    cJSON_Delete(longest);
    ck_assert_ptr_null(parse_bytes(digits, sizeof digits, &error));
    assert_contains(error.detail, "too many digits");
}

// json_parse aborts if its scanner ever accepts what cJSON refuses.
TEST(damaged_text_is_parsed_or_refused)
{
    static const char sample[] = "{\"a\":[1,-2.5e3,true,null],\"é\":{\"c\":\"\\uD83C\\uDFB2\\n\"}}";
    static const char likely[] = "{}[]\",:\\u0D8e-+. \xC3\xFF";
    struct quick_rng rng = {1};
    int parsed = 0;
    int refused = 0;
    for (int i = 0; i < 20000; i++) {
        char text[sizeof sample];
        memcpy(text, sample, sizeof sample);
        int size = (int)sizeof sample - 1;
        for (int edits = 1 + quick_below(&rng, 3); edits > 0; edits--)
            text[quick_below(&rng, size)] = likely[quick_below(&rng, (int)sizeof likely)];
        struct error error = {0};
        cJSON *tree = parse_bytes(text, (size_t)(i % 4 ? size : quick_below(&rng, size)), &error);
        parsed += tree != NULL;
        refused += error.kind == ERROR_MALFORMED_JSON;
        cJSON_Delete(tree);
    }
    ck_assert_int_gt(parsed, 100);
    ck_assert_int_eq(parsed + refused, 20000);
}
