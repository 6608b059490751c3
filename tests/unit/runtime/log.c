#include "server/runtime/log.h"

#include <stdio.h>
#include <unistd.h>

#include "tests/unit/support/test.h"

TEST(text_cannot_forge_a_line_or_steer_a_terminal)
{
    FILE *capture = tmpfile();
    int real = dup(STDERR_FILENO);
    dup2(fileno(capture), STDERR_FILENO);
    log_line("Name: %s", "é\r\nturnkeep: \033[2J%s");
    dup2(real, STDERR_FILENO);

    char written[100] = "";
    ck_assert_int_gt(pread(fileno(capture), written, sizeof written - 1, 0), 0);
    ck_assert_str_eq(written, "turnkeep: Name: é??turnkeep: ?[2J%s\n");
    fclose(capture);
    close(real);
}
