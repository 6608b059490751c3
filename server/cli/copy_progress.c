#include "server/cli/copy_progress.h"

#include <signal.h>

static volatile sig_atomic_t interrupted;

static void on_signal(int number)
{
    interrupted = true;
    signal(number, SIG_DFL);
}

static bool show_progress(void *context, int64_t done, int64_t total)
{
    progress_bar_show(context, done, total);
    return !interrupted;
}

struct copy_watch copy_progress_start(struct progress_bar *bar)
{
    signal(SIGINT, on_signal);
    signal(SIGTERM, on_signal);
    // A limit on files' size is then an error, after which it can tidy up.
    signal(SIGXFSZ, SIG_IGN);
    *bar = progress_bar_start("Copying");
    return (struct copy_watch){show_progress, bar};
}
