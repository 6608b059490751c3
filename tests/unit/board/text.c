#include "common/board/text.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "tests/unit/support/test.h"

static const struct {
    const char *typed;
    const char *folded;
} foldings[] = {
    {"\uFB01 CAF\u00C9", "fi caf\u00E9"},
    {"Caf\u00E9\u2122", "caf\u00E9tm"},
    // A black-letter H is made plain as a capital, and only the small one composes with the line.
    {"\u210C\u0331", "\u1E96"},
};

TEST_EACH(folded_text_is_plain_small_and_composed, COUNT_OF(foldings))
{
    char *folded = typed_text_fold(foldings[row].typed);
    ck_assert_str_eq(folded, foldings[row].folded);
    free(folded);
}
