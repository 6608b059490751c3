// What must hold of each level of bot, in every ruleset.
#include "common/base/memory.h"
#include "common/bots/bot.h"
#include "common/rulesets.h"
#include "tests/unit/support/test.h"

enum {
    POSITIONS = 8,
    ACTIONS_BETWEEN_POSITIONS = 7,
    SMALL_BUDGET = 600
};

typedef void position_check(enum bot_level level, const struct referee *referee, void *state,
                            int seat);

static void check_positions(enum bot_level level, const struct ruleset *ruleset,
                            position_check *check)
{
    struct rules rules;
    struct error error;
    int seats = ruleset->min_seats < 2 ? 2 : ruleset->min_seats;
    ck_assert_msg(rules_make(&rules, ruleset, NULL, seats, &error), "%s", error.detail);
    struct referee referee = referee_begin(&rules);
    struct quick_rng rng = {1};
    struct seed seed = quick_seed(&rng);
    void *state = referee_start(&referee, &seed);
    for (int step = 0; step < POSITIONS * ACTIONS_BETWEEN_POSITIONS; step++) {
        seat_set to_move = ASK(&referee, seats_to_move, state);
        if (!to_move)
            break;
        int seat = __builtin_ctz(to_move);
        union action_space action;
        if (step % ACTIONS_BETWEEN_POSITIONS == 0)
            check(level, &referee, state, seat);
        referee_sample_action(&referee, state, seat, &rng, &action);
        ASK(&referee, apply, state, seat, &action, &(struct effects){0}, NULL);
    }
    state_free(ruleset, state);
    ck_assert_msg(referee_end(&referee, &error), "%s", error.detail);
    rules_free(&rules);
}

static void check_every_game(int level, position_check *check)
{
    for (const struct ruleset *const *ruleset = rulesets_all(); *ruleset; ruleset++)
        check_positions((enum bot_level)level, *ruleset, check);
}

// Asserts that the choice is legal, and gives it as JSON.
static struct buffer choose(enum bot_level level, struct bot_budget budget,
                            const struct referee *referee, const void *state, int seat)
{
    union action_space action;
    struct buffer text = {0};
    void *copy = state_copy(referee->ruleset, state);
    bot_choose(level, &budget, referee, state, seat, &(struct quick_rng){2}, &action);
    referee_write_action(referee, &action, seat, seat, &(struct json_writer){.out = &text});
    ck_assert_msg(ASK(referee, apply, copy, seat, &action, &(struct effects){0}, NULL),
                  "%s refused %s", referee->ruleset->id, buffer_text(&text));
    state_free(referee->ruleset, copy);
    return text;
}

static void check_blind(enum bot_level level, const struct referee *referee, void *state, int seat)
{
    struct bot_budget budget = {.nodes = SMALL_BUDGET};
    struct seed seed = seed_from_text("another world");
    struct buffer before = choose(level, budget, referee, state, seat);
    referee_redeal(referee, state, seat_bit(seat), &seed);
    struct buffer after = choose(level, budget, referee, state, seat);
    ck_assert_str_eq(buffer_text(&before), buffer_text(&after));
    buffer_free(&before);
    buffer_free(&after);
}

TEST_EACH(the_choice_is_the_same_when_the_hidden_things_differ, BOT_LEVEL_COUNT)
{
    check_every_game(row, check_blind);
}

static bool stop_at_once(void *context)
{
    (void)context;
    return true;
}

static void check_hurried(enum bot_level level, const struct referee *referee, void *state,
                          int seat)
{
    const struct bot_budget budgets[] = {{.nodes = 0},
                                         {.nodes = INT64_MAX / 2, .should_stop = stop_at_once}};
    for (size_t i = 0; i < COUNT_OF(budgets); i++) {
        struct buffer text = choose(level, budgets[i], referee, state, seat);
        buffer_free(&text);
    }
}

TEST_EACH(with_no_budget_or_no_time_the_choice_is_still_legal, BOT_LEVEL_COUNT)
{
    check_every_game(row, check_hurried);
}
