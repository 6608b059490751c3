#include "tests/unit/support/weight.h"

#include "games/maze/rules/maze.h"
#include "tests/unit/support/test.h"

TEST(the_largest_maze_takes_no_more_than_it_weighs)
{
    enum {
        ACROSS = 45
    };
    struct buffer file = {0};
    buffer_append_text(&file, "{\"cells\":[");
    for (int cell = 0; cell < ACROSS * ACROSS; cell++) {
        int x = cell % ACROSS;
        int y = cell / ACROSS;
        buffer_printf(&file, "%s{\"id\":%d,\"polygon\":[[%d,%d],[%d,%d],[%d,%d],[%d,%d]]}",
                      cell ? "," : "", cell, x, y, x + 1, y, x + 1, y + 1, x, y + 1);
    }
    buffer_append_text(&file, "],\"nodes\":["
                              "{\"at\":[1,1],\"elements\":[{\"type\":\"start\"}]},"
                              "{\"at\":[2,1],\"elements\":[{\"type\":\"start\"}]},"
                              "{\"at\":[9,9],\"elements\":[{\"type\":\"end\"}]}]}");
    check_weight_on(&maze_ruleset, &file);
}
