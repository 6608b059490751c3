// Where a store is: the path of an SQLite file, or the URL of a PostgreSQL database.
#pragma once

#include <stdbool.h>

#include "common/base/buffer.h"

bool store_is_postgres(const char *location);
// False also for what was meant to name a database on a server, but is no URL of PostgreSQL's.
bool store_is_file(const char *location);
// Appends a name for messages, which has no password in it, and gives the buffer's text.
const char *store_describe(const char *location, struct buffer *out);
