// turnkeep backup: a copy of the database as it was at one moment.
#include <stdio.h>

#include "server/cli/copy_progress.h"
#include "server/cli/setting_flags.h"
#include "server/runtime/log.h"

static int back_up(const char *location, const char *target)
{
    struct progress_bar bar;
    struct error error;
    bool done = store_back_up(location, target, copy_progress_start(&bar), &error);
    progress_bar_clear(&bar);
    if (done)
        printf("Backed up %s to %s\n", location, target);
    else
        log_line("%s", error.detail);
    return done ? EXIT_DONE : EXIT_FAILED;
}

static int run(const struct arguments *arguments)
{
    struct settings settings;
    int code = setting_flags_read(arguments, &settings)
                   ? back_up(settings.store_db, arguments->operand)
                   : EXIT_WRONG_CALL;
    settings_free(&settings);
    return code;
}

const struct command backup_command = {
    .name = "backup",
    .operand = "OUT",
    .summary = "Copy an SQLite database to the new file OUT, even while the server runs.",
    .flags = {{"db", "FILE", "The default is turnkeep.db. For PostgreSQL, see turnkeep copy."},
              CONFIG_FLAG},
    .run = run,
};
