#include "common/bots/bot.h"

const char *const bot_levels[] = {[BOT_RANDOM] = "random",
                                  [BOT_EASY] = "easy",
                                  [BOT_HARD] = "hard",
                                  [BOT_EXPERT] = "expert",
                                  NULL};

struct bot_budget bot_usual_budget(enum bot_level level, const struct ruleset *ruleset)
{
    return (struct bot_budget){.nodes = ruleset->bots ? ruleset->bots->usual_nodes[level] : 0};
}

void bot_choose(enum bot_level level, const struct bot_budget *budget, const struct rules *rules,
                const void *state, int seat, struct quick_rng *rng, union action_space *action)
{
    const struct ruleset *ruleset = rules->ruleset;
    if (level != BOT_RANDOM && ruleset->bots)
        ruleset->bots->choose(level, budget, rules->setup, state, seat, rng, action);
    else
        ruleset->sample_action(rules->setup, state, seat, rng, action);
}
