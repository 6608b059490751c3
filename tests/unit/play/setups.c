#include "common/rulesets.h"
#include "tests/unit/support/test.h"
#include "tests/unit/support/weight.h"

TEST(a_built_in_setup_takes_no_more_than_it_weighs)
{
    for (int i = 0; rulesets_all()[i]; i++)
        check_weight(rulesets_all()[i], NULL);
}
