#include "tests/unit/support/weight.h"

#include <math.h>

#include "games/hexxagon/rules/hexxagon.h"
#include "tests/unit/support/test.h"

// Each corner is a node and a border of its own, from a few characters.
TEST(a_board_of_many_corners_takes_no_more_than_it_weighs)
{
    enum {
        CELLS = 256,
        SIDES = 64
    };
    struct buffer file = {0};
    buffer_append_text(&file, "{\"cells\":[");
    for (int cell = 0; cell < CELLS; cell++) {
        buffer_printf(&file, "%s{\"id\":%d,\"neighbors\":[%d],\"polygon\":[", cell ? "," : "", cell,
                      cell ^ 1);
        for (int corner = 0; corner < SIDES; corner++) {
            double angle = 2 * acos(-1) * corner / SIDES;
            buffer_printf(&file, "%s[%ld,%ld]", corner ? "," : "",
                          cell % 16 * 60L + lround(29 * cos(angle)),
                          cell / 16 * 60L + lround(29 * sin(angle)));
        }
        buffer_append_char(&file, ']');
        if (cell == 0 || cell == 2)
            buffer_printf(&file,
                          ",\"elements\":[{\"type\":\"piece\",\"parameters\":{\"seat\":%d}}]",
                          cell / 2);
        buffer_append_char(&file, '}');
    }
    buffer_append_text(&file, "]}");
    check_weight_on(&hexxagon_ruleset, &file);
}
