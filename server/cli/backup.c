// turnkeep backup: a copy of the database as it was at one moment.
#include <signal.h>
#include <stdio.h>

#include "server/cli/progress_bar.h"
#include "server/cli/setting_flags.h"
#include "server/runtime/log.h"
#include "server/store/inspection.h"

static volatile sig_atomic_t interrupted;

static void on_signal(int number)
{
    (void)number;
    interrupted = true;
}

static bool show_progress(void *context, int64_t done, int64_t total)
{
    progress_bar_show(context, done, total);
    return !interrupted;
}

static int back_up(const char *location, const char *target)
{
    // So that neither Ctrl-C nor a limit on files' size leaves half a copy behind.
    signal(SIGINT, on_signal);
    signal(SIGTERM, on_signal);
    signal(SIGXFSZ, SIG_IGN);
    struct progress_bar bar = progress_bar_start("Copying");
    struct error error;
    bool done = store_back_up(location, target, (struct copy_watch){show_progress, &bar}, &error);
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
    .summary = "Copy the database to the new file OUT, even while the server runs.",
    .flags = {DATABASE_FLAGS},
    .run = run,
};
