// Takes this folder's place in a build without libpq.
#include "server/store/sql/sql_driver.h"

static struct sql *refuse(const char *url, enum sql_role role, struct error *error)
{
    (void)url, (void)role;
    error_format(error, ERROR_STORE_FAILED,
                 "This build of Turnkeep has no PostgreSQL. Install libpq-dev and build it with "
                 "-Dpostgres=enabled, or give a file's path.");
    return NULL;
}

const struct sql_driver postgres_driver = {.open = refuse};

// With no connection, nothing listens.
struct sql_listener *sql_listen(const char *location, void (*wake)(void *context), void *context)
{
    (void)location, (void)wake, (void)context;
    return NULL;
}

void sql_stop_listening(struct sql_listener *listener)
{
    (void)listener;
}
