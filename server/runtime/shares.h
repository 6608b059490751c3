// The queue of a fair pool. Each patron with work has a share, and the one whose work has had the
// least time goes next. So neither many tasks nor slow ones keep another patron waiting.
#pragma once

#include "server/runtime/dict.h"
#include "server/runtime/task.h"

struct shares {
    struct dict by_name;
    struct list turns; // of shares; among equals, the first goes next
    int running_max;   // for one patron
    // The time that a patron would have had if they had always had work. A newcomer starts from
    // here, so that being away saves nothing up.
    int64_t even_share;
};

void shares_init(struct shares *shares, int running_max);
// Once every task has finished.
void shares_free(struct shares *shares);

void shares_add(struct shares *shares, struct task *task);
// The task to run now, or NULL if none may.
struct task *shares_start_next(struct shares *shares);
// Charges its patron with its `microseconds`.
void shares_finish(struct shares *shares, struct task *task);
// For a full queue: takes out the newest task of whoever has the most waiting. NULL if `newcomer`
// would then have more than they.
struct task *shares_push_out(struct shares *shares, const struct patron *newcomer);
