// A rough guard on the general bots, in a few seeded games. docs/bots.md has the real trials.
#pragma once

#include "common/base/json_reader.h"
#include "common/bots/match.h"
#include "common/rulesets.h"
#include "tests/unit/support/test.h"

// The first bot's lead in points, over games in either seat.
static inline int lead_over(const char *game_id, const char *terms, enum bot_level bot,
                            enum bot_level rival, int games)
{
    cJSON *options = json_parse(terms, strlen(terms), NULL);
    struct rules rules;
    struct error error;
    ck_assert(rules_make(&rules, rulesets_find(game_id), options, 2, &error));
    int lead = 0;
    for (int game = 0; game < games; game++) {
        int seat = game % 2;
        struct match match = {.rules = &rules, .effort_percent = 2};
        match.seed = quick_seed(&(struct quick_rng){(uint64_t)game / 2});
        match.levels[seat] = bot;
        match.levels[1 - seat] = rival;
        ck_assert_msg(match_play(&match, &error), "%s", error.detail);
        lead += match.result.scores[seat] - match.result.scores[1 - seat];
    }
    rules_free(&rules);
    cJSON_Delete(options);
    return lead;
}
