// For the commands that copy a database: a progress bar, and stopping tidily at Ctrl-C.
#pragma once

#include "server/cli/progress_bar.h"
#include "server/store/whole/inspection.h"

// From here on, SIGINT and SIGTERM stop the copy. A second one ends the process at once.
struct copy_watch copy_progress_start(struct progress_bar *bar);
