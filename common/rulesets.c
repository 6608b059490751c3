#include "common/rulesets.h"

#include "common/games/doomball/doomball.h"
#include "common/games/hexxagon/hexxagon.h"
#include "common/games/maze/maze.h"
#include "common/games/mythotopia/mythotopia.h"
#include "common/games/zoo/zoo.h"

const struct ruleset *const rulesets[] = {
    &mythotopia_ruleset, &maze_ruleset, &hexxagon_ruleset,      &ataxx_ruleset,
    &doomball_ruleset,   &zoo_ruleset,  &zoo_version_1_ruleset, NULL,
};

const struct ruleset *rulesets_find(const char *id)
{
    for (const struct ruleset *const *ruleset = rulesets; *ruleset; ruleset++) {
        if (strcmp((*ruleset)->id, id) == 0)
            return *ruleset;
    }
    return NULL;
}

const struct ruleset *rulesets_find_version(const char *id, int version)
{
    for (const struct ruleset *const *ruleset = rulesets; *ruleset; ruleset++) {
        if (strcmp((*ruleset)->id, id) == 0 && (*ruleset)->version == version)
            return *ruleset;
    }
    return NULL;
}
