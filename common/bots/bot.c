#include "common/bots/bot.h"

const char *const bot_levels[] = {[BOT_RANDOM] = "random", NULL};

void bot_choose(enum bot_level level, const struct rules *rules, const void *state, int seat,
                struct quick_rng *rng, union action_space *action)
{
    switch (level) {
    case BOT_RANDOM:
    default:
        rules->ruleset->sample_action(rules->setup, state, seat, rng, action);
        break;
    }
}
