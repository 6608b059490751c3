// Self-play's own checks, shown to work on the toy game.
#include "common/bots/match.h"

#include "common/base/memory.h"
#include "tests/unit/conformance/toy.h"
#include "tests/unit/support/test.h"

static void count_action(void *count, const struct referee *referee, int seat, const void *action,
                         struct bytes events)
{
    (void)referee;
    (void)action, (void)events;
    ck_assert_int_eq(seat, *(int *)count % 2);
    ++*(int *)count;
}

static bool play_toy(struct match *match, struct error *error)
{
    struct rules rules;
    ck_assert(rules_make(&rules, &toy_ruleset, NULL, 2, error));
    match->rules = &rules;
    match->seed = seed_from_text("match");
    bool sound = match_play(match, error);
    match->rules = NULL;
    rules_free(&rules);
    return sound;
}

TEST(a_match_is_played_to_its_end_and_observed)
{
    int observed = 0;
    struct match match = {.observe = count_action, .context = &observed};
    struct error error;
    ck_assert(play_toy(&match, &error));
    ck_assert_int_eq(match.steps, 30);
    ck_assert_int_eq(observed, 30);
    ck_assert_str_eq(match.result.reason, "score");
}

static const struct {
    enum toy_fault fault;
    const char *complaint;
} faults[] = {
    {TOY_LOSES_A_CARD, "} broke an invariant: The "},
    {TOY_SAMPLE_IS_ILLEGAL, "} was refused: It is not yours."},
    {TOY_NEVER_ENDS, "The game does not end."},
    {TOY_FAILS, "It ran out of steps."},
};

TEST_EACH(a_match_stops_at_a_fault_and_says_what_it_was, COUNT_OF(faults))
{
    toy_fault = faults[row].fault;
    struct match match = {0};
    struct error error;
    ck_assert(!play_toy(&match, &error));
    assert_contains(error.detail, faults[row].complaint);
    ck_assert_int_gt(match.steps, 0);
}
