// The log seems longer than it is, so that more faults fall in a checkpoint.
#include <sqlite3.h>

enum {
    EXAGGERATION = 8
};

typedef int log_hook(void *context, sqlite3 *db, const char *name, int pages);

// The linker's --wrap gives these their names.
void *hook_real(sqlite3 *db, log_hook *hook, void *context) __asm__("__real_sqlite3_wal_hook");
void *hook_faulty(sqlite3 *db, log_hook *hook, void *context) __asm__("__wrap_sqlite3_wal_hook");

static log_hook *servers_hook;

static int exaggerate(void *context, sqlite3 *db, const char *name, int pages)
{
    return servers_hook(context, db, name, pages * EXAGGERATION);
}

void *hook_faulty(sqlite3 *db, log_hook *hook, void *context)
{
    servers_hook = hook;
    return hook_real(db, exaggerate, context);
}
