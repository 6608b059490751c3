// A short command on the database, which works beside a running server.
#pragma once

#include "server/cli/command.h"
#include "server/runtime/settings.h"
#include "server/store/admin/audit.h"

struct errand {
    const struct arguments *arguments;
    struct settings settings;
    struct runtime runtime;
    struct store *store;
    struct arena arena;
    struct error error;
    struct audit_note note;
};

// Gives the exit code. If `work` fails, the errand's error is printed.
int errand_run(const struct arguments *arguments, bool (*work)(struct errand *errand));

bool errand_has_database(const struct errand *errand);
bool errand_check_database(struct errand *errand);
// To write. A server cannot start on an SQLite file while this is open.
bool errand_open_store(struct errand *errand);

// For an operation that errand_wait then waits for. `act` is for the audit log, or NULL for a read.
struct then errand_then(struct errand *errand, const char *act);
bool errand_wait(struct errand *errand);
