#include "common/options.h"

#include "common/base/json_reader.h"
#include "common/base/memory.h"
#include "common/referee.h"
#include "tests/unit/support/test.h"

static const struct option_choice paces[] = {{"slow", "Slow"}, {"fast", "Fast"}, {0}};
static const struct option_spec specs[] = {
    {"pace", "Pace", "How fast.", OPTION_CHOICE, .choices = paces},
    {"rounds", "Rounds", "How many.", OPTION_INTEGER, .min = 1, .max = 9, .fallback = 3},
    {0},
};
static const struct ruleset ruleset = {
    .name = "Race", .min_seats = 2, .max_seats = 4, .options = specs};

// The resolved options, or the error's detail.
static const struct {
    const char *given;
    const char *outcome;
} cases[] = {
    {NULL, "{\"pace\":\"slow\",\"rounds\":3}"},
    {"{\"pace\":null}", "{\"pace\":\"slow\",\"rounds\":3}"},
    {"{\"rounds\":9,\"pace\":\"fast\"}", "{\"pace\":\"fast\",\"rounds\":9}"},
    {"{\"rounds\":10}", "\"rounds\" must be a whole number from 1 to 9."},
    {"{\"pace\":\"Fast\"}", "\"pace\" cannot be \"Fast\". Choose from: slow, fast."},
    {"{\"pace\":1}", "\"pace\" must be a string."},
    {"{\"laps\":1}", "\"options\" has no field \"laps\". Its fields are: pace, rounds."},
    {"[]", "\"options\" must be a JSON object."},
};

TEST_EACH(options_are_completed_or_refused, COUNT_OF(cases))
{
    const char *text = cases[row].given;
    cJSON *given = text ? json_parse(text, strlen(text), NULL) : NULL;
    struct buffer resolved = {0};
    struct error error;
    bool valid = options_resolve(&ruleset, given, &resolved, &error);
    ck_assert_str_eq(valid ? buffer_text(&resolved) : error.detail, cases[row].outcome);
    buffer_free(&resolved);
    cJSON_Delete(given);
}

TEST(the_specs_hold_all_that_a_form_needs)
{
    struct buffer out = {0};
    options_write_specs(&ruleset, &(struct json_writer){.out = &out});
    ck_assert_str_eq(buffer_text(&out),
                     "[{\"key\":\"pace\",\"title\":\"Pace\",\"description\":\"How fast.\","
                     "\"type\":\"choice\",\"default\":\"slow\",\"choices\":["
                     "{\"value\":\"slow\",\"title\":\"Slow\"},"
                     "{\"value\":\"fast\",\"title\":\"Fast\"}]},"
                     "{\"key\":\"rounds\",\"title\":\"Rounds\",\"description\":\"How many.\","
                     "\"type\":\"integer\",\"default\":3,\"min\":1,\"max\":9}]");
    buffer_free(&out);
}

TEST_EACH(a_text_is_limited_in_characters_and_empty_by_default, 4)
{
    static const struct option_spec motto[] = {{"motto", "", "", OPTION_TEXT, .max = 3}, {0}};
    static const char *const texts[][2] = {
        {"{}", "{\"motto\":\"\"}"},
        {"{\"motto\":\"été\"}", "{\"motto\":\"été\"}"},
        {"{\"motto\":\"four\"}", "\"motto\" has at most 3 characters."},
        {"{\"motto\":1}", "\"motto\" must be a string."},
    };
    cJSON *given = json_parse(texts[row][0], strlen(texts[row][0]), NULL);
    struct buffer resolved = {0};
    struct error error;
    bool valid = options_resolve(&(struct ruleset){.options = motto}, given, &resolved, &error);
    ck_assert_str_eq(valid ? buffer_text(&resolved) : error.detail, texts[row][1]);
    buffer_free(&resolved);
    cJSON_Delete(given);
}

static const struct option_spec seat_specs[] = {
    {"paces", "", "", OPTION_SEAT_CHOICES, .choices = paces},
    {"laps", "", "", OPTION_INTEGER, .min = 1, .max = 5, .fallback = 1, .step = 2},
    {0},
};

static const char *const seat_cases[][2] = {
    {"{}", "{\"paces\":[\"slow\",\"fast\",\"slow\"],\"laps\":1}"},
    {"{\"paces\":[\"fast\",\"slow\"],\"laps\":3}",
     "{\"paces\":[\"fast\",\"slow\",\"slow\"],\"laps\":3}"},
    {"{\"paces\":[\"fast\"]}", "\"paces\" needs one choice for each seat, and has 1."},
    {"{\"paces\":[\"fast\",1]}", "\"paces\" must be a list of strings."},
    {"{\"paces\":[\"fast\",\"x\"]}", "\"paces\" cannot be \"x\". Choose from: slow, fast."},
    {"{\"laps\":2}", "\"laps\" cannot be 2. It goes from 1 to 5 in steps of 2."},
};

TEST_EACH(an_option_may_be_chosen_for_each_seat_or_go_in_steps, COUNT_OF(seat_cases))
{
    static const struct ruleset relay = {.min_seats = 2, .max_seats = 3, .options = seat_specs};
    cJSON *given = json_parse(seat_cases[row][0], strlen(seat_cases[row][0]), NULL);
    struct buffer resolved = {0};
    struct error error;
    bool valid = options_resolve(&relay, given, &resolved, &error);
    ck_assert_str_eq(valid ? buffer_text(&resolved) : error.detail, seat_cases[row][1]);
    buffer_free(&resolved);
    cJSON_Delete(given);
}

TEST_EACH(a_wrong_seat_count_is_refused_before_the_ruleset_sees_it, 2)
{
    struct rules rules;
    struct error error;
    ck_assert(!rules_make(&rules, &ruleset, NULL, row ? 5 : 1, &error));
    ck_assert_str_eq(error.code, "wrongSeatCount");
    assert_contains(error.detail, "Race needs 2 to 4 seats");
}
