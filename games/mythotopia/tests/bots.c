#include <limits.h>

#include "games/mythotopia/tests/table.h"

TEST(random_games_use_every_action_and_text_and_are_claimed)
{
    struct quick_rng rng = {1};
    struct set kinds = EMPTY_SET;
    struct set played = EMPTY_SET;
    int claimed = 0;
    dealt_table(3, "any");
    for (int game = 0; game < 40; game++) {
        for (deal_again(&rng); table.state.phase != PHASE_OVER;) {
            struct action action = play_at_random(&rng);
            set_add(&kinds, action.kind);
            if (action.kind == ACTION_PLAY_CARD)
                set_add(&played, action.card);
        }
        claimed += table.state.end_reason == END_CLAIMED;
    }
    ck_assert(set_equals(kinds, set_below(ACTION_RETURN_PROVINCES)));
    ck_assert_int_eq(set_count(played), 8);
    ck_assert_int_ge(claimed, 36);
}

struct choice {
    struct state world;
    struct action action;
    int lead;
};

static bool keep_if_best(void *context, const void *action)
{
    struct choice *best = context;
    struct state after = best->world;
    int seat = after.turn;
    int scores[SEATS_MAX];
    table.rules.ruleset->apply(table.setup, &after, seat, action, &(struct effects){0}, NULL);
    table.rules.ruleset->evaluate(table.setup, &after, scores);
    if (scores[seat] - scores[1 - seat] > best->lead) {
        best->lead = scores[seat] - scores[1 - seat];
        best->action = *(const struct action *)action;
    }
    return true;
}

static struct action look_one_action_ahead(struct quick_rng *rng)
{
    struct choice best = {.world = table.state, .lead = INT_MIN};
    struct seed seed = quick_seed(rng);
    int seat = table.state.turn;
    table.rules.ruleset->redeal(table.setup, &best.world, seat_bit(seat), &seed);
    table.rules.ruleset->walk_legal(table.setup, &table.state, seat, ACTION_KIND_ANY, keep_if_best,
                                    &best);
    return best.action;
}

TEST(the_evaluation_leads_a_bot_to_fight_build_draft_and_win)
{
    enum {
        GAMES = 6
    };
    struct quick_rng rng = {2};
    int chosen[ACTION_KIND_COUNT] = {0};
    int wins = 0;
    dealt_table(2, "any");
    for (int game = 0; game < GAMES; game++) {
        struct result result;
        int bot = game % 2;
        for (deal_again(&rng); table.state.phase != PHASE_OVER;) {
            if (table.state.turn != bot) {
                play_at_random(&rng);
                continue;
            }
            struct action action = look_one_action_ahead(&rng);
            chosen[action.kind]++;
            play_action(&action);
        }
        table.rules.ruleset->result(table.setup, &table.state, &result);
        wins += result.winners == seat_bit(bot);
    }
    ck_assert_int_ge(wins, GAMES - 1);
    ck_assert_int_ge(chosen[ACTION_END_WAR], 3 * GAMES);
    ck_assert_int_ge(chosen[ACTION_BUILD], 3 * GAMES);
    ck_assert_int_ge(chosen[ACTION_DRAFT], 2 * GAMES);
}
