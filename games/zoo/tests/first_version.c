#include "common/conformance/game.h"
#include "common/rulesets.h"
#include "tests/unit/support/test.h"

TEST(the_skipped_decisions_of_the_first_zoo_are_caught)
{
    struct error breach = conformance_breach(rulesets_find_version("zoo", 1), 2);
    ck_assert_str_eq(breach.code, "outcomesKeepSecrets");
}
