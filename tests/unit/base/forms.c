// What no game's own tests reach: text, flags and lists of numbers, and forms' edges.
#include "common/forms.h"

#include "common/base/json_reader.h"
#include "common/base/memory.h"
#include "tests/unit/support/test.h"

struct action {
    int kind;
    char name[8];
    uint8_t is_loud;
    int count;
    uint16_t dice[3];
    uint64_t picks[2];
    int bid;
};

// clang-format off
static const struct term die = {.type = TERM_NUMBER, .min = 1, .max = 300};
static const struct term dice = {.type = TERM_LIST, .min = 1, .max = 3, .each = &die};
static const struct term picks = {.type = TERM_SET, .each = &die, .schema = "Picks"};

static const struct form actions[] = {
    {"say", .fields = HAS({"name", &any_text, AT(name)},
                          {"loud", &any_flag, IS_0_BY_DEFAULT, AT(is_loud)})},
    {"roll", .fields = HAS({"dice", &dice, IS_OPTIONAL, LIST_AT(dice), LENGTH_AT(count)},
                           {"bid", &die, IS_OPTIONAL, AT(bid)})},
    {"pick", .fields = HAS({"picks", &picks, IS_SECRET | IS_COUNTED, AT(picks)})},
    {0},
};

static const struct form events[] = {
    {"said", .fields = HAS({"word", &any_text, .traits = IS_SECRET},
                           {"to", &die, .traits = IS_NULLABLE},
                           {"more", .term = LIST_OF(&any_text)})},
    {0},
};
// clang-format on

static const struct forms forms = {actions, events, .action_size = sizeof(struct action)};
static struct buffer out;

// With ' for ".
static const char *written(void)
{
    for (char *at = buffer_text(&out); (at = strchr(at, '"'));)
        *at = '\'';
    return out.data;
}

// As it is written back, or else the refusal's code.
static const char *echo(const char *quoted, bool with_secrets)
{
    static struct error error;
    struct action action;
    char *text = memory_copy_text(quoted);
    for (char *at = text; (at = strchr(at, '\''));)
        *at = '"';
    cJSON *json = json_parse(text, strlen(text), NULL);
    bool is_sound = forms_parse_action(&forms, NULL, json, &action, &error);
    cJSON_Delete(json);
    free(text);
    out.size = 0;
    if (is_sound)
        forms_write_action(&forms, NULL, &action, with_secrets, &(struct json_writer){.out = &out});
    return is_sound ? written() : error.code;
}

static const char *const echoes[][2] = {
    {"{'action':'say','name':'1234567'}", "{'action':'say','name':'1234567','loud':false}"},
    {"{'loud':true,'name':'a\\n','action':'say'}", "{'action':'say','name':'a\\n','loud':true}"},
    {"{'action':'say','name':'12345678'}", "invalidField"},
    {"{'action':'say','name':'a','loud':1}", "invalidField"},
    {"{'action':'say'}", "missingField"},
    {"{'action':'say','bid':1}", "unknownField"},
    {"{'action':'roll','bid':null}", "{'action':'roll'}"},
    {"{'action':'roll','bid':2,'dice':[300,1,1]}", "{'action':'roll','dice':[300,1,1],'bid':2}"},
    {"{'action':'roll','dice':[1,1,1,1]}", "invalidField"},
    {"{'action':'roll','dice':[]}", "invalidField"},
    {"{'action':'roll','dice':[301]}", "invalidField"},
    {"{'action':'pick','picks':[127,3,64]}", "{'action':'pick','picks':[3,64,127]}"},
    {"{'action':'pick','picks':[3,3]}", "invalidField"},
    {"{'action':'pick','picks':[128]}", "internal"},
};

TEST_EACH(an_action_is_written_back_in_canonical_form_or_refused, COUNT_OF(echoes))
{
    ck_assert_str_eq(echo(echoes[row][0], true), echoes[row][1]);
}

TEST(others_see_only_the_length_of_a_secret_list)
{
    ck_assert_str_eq(echo("{'action':'pick','picks':[9,70]}", false),
                     "{'action':'pick','count':2}");
}

static const char *told(struct event_values *values, bool with_secrets)
{
    struct buffer stored = {0};
    struct event event;
    effects_add_values(&(struct effects){.events = &stored}, 0, 1, values);
    ck_assert(events_next(&(struct decoder){.rest = buffer_bytes(&stored)}, &event));
    out.size = 0;
    forms_write_event(&forms, NULL, event, with_secrets, &(struct json_writer){.out = &out});
    buffer_free(&stored);
    return written();
}

TEST_EACH(an_event_carries_text_and_keeps_it_secret, 2)
{
    struct event_values values = {0};
    event_put_text(&values, "Zoë\n");
    event_put(&values, -1);
    event_put_text(&values, "");
    event_put_text(&values, "not UTF-8: \xFF");
    ck_assert_str_eq(
        told(&values, row),
        row ? "{'type':'said','seat':1,'word':'Zoë\\n','to':null,'more':['','not UTF-8: ?']}"
            : "{'type':'said','seat':1,'to':null,'more':['','not UTF-8: ?']}");
}

TEST_EACH(an_event_whose_text_is_cut_short_is_left_out, 3)
{
    struct event_values values = {0};
    event_put(&values, (const int[]){-1, 2, INT_MAX}[row]);
    event_put(&values, 1);
    ck_assert_str_eq(told(&values, true), "");
}

TEST(the_schemas_say_what_each_viewer_may_see)
{
    forms_write_schemas(&forms, &(struct json_writer){.out = &out});
    const char *schemas = written();
    assert_contains(schemas, "{'title':'say','type':'object','required':['action','name'],");
    assert_contains(schemas, "{'title':'pick','type':'object','required':['action','picks'],");
    assert_contains(schemas, "'LoggedAction':{'anyOf':[{'$ref':'Action'},{'title':'pick',"
                             "'type':'object','required':['action','count'],");
    assert_contains(schemas, "'required':['type','seat','to','more'],");
    assert_contains(schemas, "'Picks':{'type':'array','items':{'type':'integer','minimum':1,"
                             "'maximum':300},'uniqueItems':true}");
}
