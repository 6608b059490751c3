#include "common/base/json_fields.h"

#include <limits.h>

#include "common/base/json_reader.h"
#include "common/base/memory.h"
#include "tests/unit/support/test.h"

static const char *const colours[] = {"red", "green", NULL};
static struct error error;

// Valid until the next call.
static const cJSON *tree(const char *text)
{
    static cJSON *last;
    cJSON_Delete(last);
    last = json_parse(text, strlen(text), NULL);
    ck_assert_ptr_nonnull(last);
    return last;
}

TEST(keys_are_case_sensitive)
{
    ck_assert_ptr_null(json_get(tree("{\"Name\":1}"), "name"));
    ck_assert_ptr_nonnull(json_get(tree("{\"Name\":1}"), "Name"));
}

TEST(only_an_object_has_fields)
{
    ck_assert_ptr_null(json_get(NULL, "red"));
    ck_assert_ptr_null(json_get(tree("[\"red\"]"), "red"));
    ck_assert(!json_check_object(tree("[]"), "A palette", colours, &error));
    ck_assert_str_eq(error.detail, "A palette must be a JSON object.");
}

TEST(an_unknown_field_is_named_with_the_known_ones)
{
    ck_assert(json_check_object(tree("{\"green\":1}"), "A palette", colours, &error));
    ck_assert(!json_check_object(tree("{\"red\":1,\"Green\":1}"), "A palette", colours, &error));
    ck_assert_int_eq(error.kind, ERROR_UNKNOWN_FIELD);
    ck_assert_str_eq(error.detail, "A palette has no field \"Green\". Its fields are: red, green.");
}

TEST(an_absent_or_null_field_keeps_the_default)
{
    int number = 7;
    const char *text = "default";
    ck_assert(json_read_int(tree("{}"), "n", 0, 1, &number, &error));
    ck_assert(json_read_choice(tree("{\"n\":null}"), "n", colours, &number, &error));
    ck_assert(json_read_string(tree("{\"n\":null}"), "n", &text, &error));
    ck_assert_int_eq(number, 7);
    ck_assert_str_eq(text, "default");
}

TEST(a_required_field_may_not_be_absent_or_null)
{
    int number = 0;
    ck_assert(!json_require_int(tree("{}"), "n", 0, 1, &number, &error));
    ck_assert_int_eq(error.kind, ERROR_MISSING_FIELD);
    ck_assert(!json_require_choice(tree("{\"colour\":null}"), "colour", colours, &number, &error));
    ck_assert_str_eq(error.detail, "\"colour\" is required.");
}

TEST(an_integer_may_stand_at_either_limit)
{
    int number = 0;
    ck_assert(json_read_int(tree("{\"n\":-2147483648}"), "n", INT_MIN, 0, &number, &error));
    ck_assert_int_eq(number, INT_MIN);
    ck_assert(json_read_int(tree("{\"n\":1.0e1}"), "n", 0, 10, &number, &error));
    ck_assert_int_eq(number, 10);
}

static const char *const bad_integers[] = {
    "{\"n\":1.5}",   "{\"n\":11}",    "{\"n\":-1}",   "{\"n\":4294967297}",
    "{\"n\":1e300}", "{\"n\":\"1\"}", "{\"n\":true}", "{\"n\":[1]}",
};

TEST_EACH(an_integer_field_refuses_all_else, COUNT_OF(bad_integers))
{
    int number = 7;
    ck_assert(!json_read_int(tree(bad_integers[row]), "n", 0, 10, &number, &error));
    ck_assert_int_eq(error.kind, ERROR_INVALID_FIELD);
    ck_assert_str_eq(error.detail, "\"n\" must be a whole number from 0 to 10.");
    ck_assert_int_eq(number, 7);
}

TEST(a_field_of_the_wrong_type_is_named)
{
    const cJSON *object = tree("{\"n\":1}");
    const char *text = NULL;
    bool flag = false;
    const cJSON *list = NULL;
    ck_assert(!json_read_string(object, "n", &text, &error));
    ck_assert_str_eq(error.detail, "\"n\" must be a string.");
    ck_assert(!json_read_bool(object, "n", &flag, &error));
    ck_assert_str_eq(error.detail, "\"n\" must be true or false.");
    ck_assert(!json_read_array(object, "n", &list, &error));
    ck_assert_str_eq(error.detail, "\"n\" must be a list.");
}

TEST(a_choice_gives_its_index_or_lists_the_choices)
{
    int index = -1;
    ck_assert(json_read_choice(tree("{\"c\":\"green\"}"), "c", colours, &index, &error));
    ck_assert_int_eq(index, 1);
    ck_assert(!json_read_choice(tree("{\"c\":\"blue\"}"), "c", colours, &index, &error));
    ck_assert_str_eq(error.detail, "\"c\" cannot be \"blue\". Choose from: red, green.");
}
