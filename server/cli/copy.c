// turnkeep copy: moves a site between SQLite and PostgreSQL.
#include "server/store/whole/copy.h"

#include <inttypes.h>
#include <stdio.h>

#include "server/cli/command.h"
#include "server/cli/copy_progress.h"
#include "server/runtime/log.h"
#include "server/store/location.h"

static void report(const char *from, const char *to, const struct copy_outcome *outcome)
{
    struct buffer source = {0};
    struct buffer target = {0};
    printf("Copied %" PRId64 " rows from %s to %s, and read them all back.\n", outcome->rows,
           store_describe(from, &source), store_describe(to, &target));
    if (outcome->source_has_server)
        log_line("A server is using %s, so the copy lacks whatever was played since it began. To "
                 "move a site, stop its servers and copy again.",
                 source.data);
    buffer_free(&source);
    buffer_free(&target);
}

static int run(const struct arguments *arguments)
{
    const char *from = arguments_get(arguments, "from");
    const char *to = arguments_get(arguments, "to");
    if (!from || !to || !*from || !*to) {
        log_line("copy needs --from and --to, each a file or a postgres:// URL.");
        return EXIT_WRONG_CALL;
    }
    struct progress_bar bar;
    struct copy_outcome outcome;
    struct error error;
    bool done = store_copy(from, to, copy_progress_start(&bar), &outcome, &error);
    progress_bar_clear(&bar);
    if (done)
        report(from, to, &outcome);
    else
        log_line("%s", error.detail);
    return done ? EXIT_DONE : EXIT_FAILED;
}

const struct command copy_command = {
    .name = "copy",
    .summary = "Copy everything from SQLite to PostgreSQL or back, and check that it arrived.",
    .flags = {{"from", "FILE_OR_URL", "It is not changed. To move a site, stop its servers first."},
              {"to", "FILE_OR_URL",
               "A new file, or an empty database: postgres://USER@HOST/NAME."}},
    .run = run,
};
