// Copying all that one store holds into another, of either kind.
#pragma once

#include "server/store/whole/inspection.h"

struct copy_outcome {
    int64_t rows;
    bool source_has_server; // so what it writes after the copy began is left behind
};

// Blocks. It reads one moment of `from`, and never changes it. `to` must be empty and have no
// server. It is filled in one transaction, which commits once every table has been read back and
// found the same.
bool store_copy(const char *from, const char *to, struct copy_watch watch,
                struct copy_outcome *outcome, struct error *error);
