// What only a game of sealed choices can show, of the conformance suite and of the defaults.
#include "common/base/json_reader.h"
#include "common/base/memory.h"
#include "common/conformance/game.h"
#include "common/rulesets.h"
#include "tests/unit/support/test.h"

static const struct ruleset *sound;

static void show_action(const void *setup, const void *action, int seat, int viewer,
                        struct json_writer *json)
{
    (void)viewer;
    referee_write_action(&(struct referee){sound, setup}, action, seat, seat, json);
}

static void show_event(const void *setup, const struct event *event, int viewer,
                       struct json_writer *json)
{
    (void)viewer;
    referee_write_event(&(struct referee){sound, setup}, event, VIEWER_ADMIN, json);
}

static void show_event_to_rivals(const void *setup, const struct event *event, int viewer,
                                 struct json_writer *json)
{
    referee_write_event(&(struct referee){sound, setup}, event, viewer >= 0 ? VIEWER_ADMIN : viewer,
                        json);
}

static bool reveal_at_once(const void *setup, void *state, int seat, const void *action,
                           struct effects *effects, struct error *error)
{
    effects->revealed = sound->apply(setup, state, seat, action, effects, error);
    return effects->revealed;
}

static bool forget_the_seal(const void *setup, void *state, int seat, const void *action,
                            struct effects *effects, struct error *error)
{
    bool is_applied = sound->apply(setup, state, seat, action, effects, error);
    effects->sealed = false;
    return is_applied;
}

static const struct {
    struct ruleset change;
    const char *promise;
} leaks[] = {
    {{.by_hand.write_action = show_action}, "sealsHold"},
    {{.by_hand.write_event = show_event}, "sealsHold"},
    {{.by_hand.write_event = show_event_to_rivals}, "sealsHold"},
    {{.by_hand.write_action = show_action, .by_hand.write_event = show_event}, "sealsHold"},
    {{.by_hand.write_event = show_event, .apply = reveal_at_once}, "sealsHold"},
    {{.apply = forget_the_seal}, "historyKeepsSecrets"},
};

TEST_EACH(a_bid_that_shows_before_all_are_in_is_caught, 2 * COUNT_OF(leaks))
{
    const struct ruleset *change = &leaks[row / 2].change;
    struct ruleset leaky = *(sound = rulesets_find("bids"));
    leaky.by_hand.write_action =
        change->by_hand.write_action ? change->by_hand.write_action : sound->by_hand.write_action;
    leaky.by_hand.write_event =
        change->by_hand.write_event ? change->by_hand.write_event : sound->by_hand.write_event;
    leaky.apply = change->apply ? change->apply : sound->apply;
    struct error breach = conformance_breach(&leaky, 2 + row % 2);
    ck_assert_str_eq(breach.code, leaks[row / 2].promise);
}

TEST(a_ruleset_that_is_made_while_the_program_runs_is_found_and_played)
{
    struct ruleset *made = memory_copy(rulesets_find("bids"), sizeof *made);
    made->id = strdup("made");
    ck_assert(rulesets_add(made));
    struct error breach = conformance_breach(rulesets_find("made"), 3);
    ck_assert_str_eq(breach.detail, "");
}

struct table {
    struct rules rules;
    struct referee referee;
    void *state;
    struct buffer text;
};

static struct table *sit_down(void)
{
    static struct table table;
    cJSON *options = cJSON_Parse("{\"cards\": 3}");
    ck_assert(rules_make(&table.rules, rulesets_find("bids"), options, 2, NULL));
    cJSON_Delete(options);
    table.referee = referee_begin(&table.rules);
    table.state = referee_start(&table.referee, &(struct seed){{1}});
    return &table;
}

static union action_space bid_of(struct table *table, int card)
{
    union action_space action;
    table->text.size = 0;
    buffer_printf(&table->text, "{\"action\":\"bid\",\"card\":%d}", card);
    ck_assert(referee_read_action(&table->referee, buffer_bytes(&table->text), &action, NULL));
    return action;
}

static void bid(struct table *table, int seat, int card)
{
    union action_space action = bid_of(table, card);
    ck_assert(ASK(&table->referee, apply, table->state, seat, &action, &(struct effects){0}, NULL));
}

static const char *preview(struct table *table, int seat, int card)
{
    static struct error error;
    union action_space action = bid_of(table, card);
    table->text.size = 0;
    bool is_allowed = referee_preview(&table->referee, table->state, seat, &action,
                                      &(struct json_writer){.out = &table->text}, &error);
    return is_allowed ? buffer_text(&table->text) : error.code;
}

TEST(the_default_preview_tells_neither_a_sealed_bid_nor_the_next_prize)
{
    struct table *table = sit_down();
    ck_assert_str_eq(preview(table, 0, 2),
                     "{\"events\":[{\"type\":\"bid\",\"seat\":0,\"card\":2}]}");
    bid(table, 0, 2);
    ck_assert_str_eq(preview(table, 0, 1), "notYourTurn");
    ck_assert_str_eq(preview(table, 1, 3), "{\"events\":[]}");
    bid(table, 1, 3);
    ck_assert_str_eq(preview(table, 1, 3), "notHeld");
}

static int card_of(const union action_space *action)
{
    return **(const int *const *)action;
}

TEST(by_default_a_timeout_plays_the_last_action_and_a_sample_is_any)
{
    struct table *table = sit_down();
    union action_space action;
    referee_default_action(&table->referee, table->state, 0, &action);
    ck_assert_int_eq(card_of(&action), 3);
    int counts[4] = {0};
    struct quick_rng rng = {1};
    for (int i = 0; i < 3000; i++) {
        referee_sample_action(&table->referee, table->state, 0, &rng, &action);
        counts[card_of(&action)]++;
    }
    for (int card = 1; card <= 3; card++)
        ck_assert_int_lt(abs(counts[card] - 1000), 100);
}

TEST(by_default_only_a_win_is_worth_anything)
{
    struct table *table = sit_down();
    int scores[SEATS_MAX];
    bid(table, 0, 1);
    bid(table, 1, 2);
    referee_evaluate(&table->referee, table->state, scores);
    ck_assert(scores[0] == 0 && scores[1] == 0);
    ASK(&table->referee, resign, table->state, 1, &(struct effects){0});
    referee_evaluate(&table->referee, table->state, scores);
    ck_assert(scores[0] == 1 && scores[1] == 0);
}
